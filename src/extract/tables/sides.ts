import { unique } from '../../model/collections.js';
import { fold } from '../../text/folding.js';
import { type GridCell, share } from './grid.js';

/** In a bank's terms: a debit is money out. */
export type Side = 'debit' | 'credit';
/** The side of each of a column's marks, by `markOf`. */
export type Sides = Map<string, Side>;

const marks = (list: string): Set<string> => new Set(fold(list).split(/,\s+/));
const DEBITS =
  marks(`-, -1, d, dr, db, dbit, dbt, deb, debit, debet, debito, debetas, s, soll, af, out, outgoing,
  outflow, money out, paid out, withdrawal, expense, expenses, expenditure, spend, spent, sent, ausgabe, ausgaben,
  ausgang, belastung, sortie, dépense, dépenses, uit, uitgave, dare, uscita, addebito, debe, cargo, gasto, egreso,
  saída, despesa, ut, uttag, utgift, udgift, meno, otto, wn, obciążenie, wydatek, výdaj, terhelés, kiadás, borç,
  gider, дебет, расход, 支出, 出金`);
const CREDITS =
  marks(`+, +1, c, cr, crdt, crd, cred, credit, credito, kredit, kreditas, h, haben, bij, in, incoming,
  inflow, money in, paid in, deposit, income, revenue, receipt, received, einnahme, einnahmen, eingang, gutschrift,
  entrée, recette, recettes, inkomst, ontvangst, avere, entrata, accredito, haber, abono, ingreso, entrada, receita,
  inn, ind, insättning, inntekt, indtægt, tulo, pano, uznanie, wpływ, příjem, jóváírás, bevétel, alacak, gelir,
  кредит, приход, доход, 収入, 收入, 入金`);
/** Marks that mean a side only beside each other, the debit first. */
const PAIRS =
  'd k, d a, dt kt, dt ct, md d, md dal, wn ma, a e, o i, t j, -1 1, payment receipt, payment deposit, payment income, д к'
    .split(', ')
    .map((pair) => pair.split(' '));

export const markOf = (text: string): string =>
  fold(text.slice(0, 20)).replace(/\.$/, '').replace(/[−–]/, '-');

function knownSide(mark: string): Side | undefined {
  if (DEBITS.has(mark)) return 'debit';
  return CREDITS.has(mark) ? 'credit' : undefined;
}

/** The column's two marks, if it has just two. */
export function twoMarksOf(cells: GridCell[]): [string, string] | undefined {
  const [first, second, third] = unique(cells.map(({ text }) => markOf(text)));
  return first !== undefined && second !== undefined && third === undefined ? [first, second] : undefined;
}

export function sidesWithDebit(cells: GridCell[], debit: string): Sides {
  return new Map(
    cells.map(({ text }) => [markOf(text), markOf(text) === markOf(debit) ? 'debit' : 'credit']),
  );
}

/** A heading such as "D/K" names the column's own two marks. */
export function namesItsMarks(label: string, cells: GridCell[]): boolean {
  const named = label.split(/\s*[/|]\s*/).map(markOf);
  return named.length === 2 && cells.length > 0 && cells.every(({ text }) => named.includes(markOf(text)));
}

/**
 * The sides that a column's marks are known to mean. Under a heading that says direction, one known mark
 * of two settles the other. Under any other, the column must hold both sides and little else.
 */
export function knownSides(cells: GridCell[], headed: boolean): Sides | undefined {
  // A lone minus counts as an empty cell.
  if (cells.length > 0 && cells.every(({ text }) => text === '+'))
    return new Map([
      ['+', 'credit'],
      ['', 'debit'],
    ]);
  const two = twoMarksOf(cells);
  const [debit] = PAIRS.find((pair) => two?.every((mark) => pair.includes(mark))) ?? [];
  if (debit && (headed || debit !== 'a')) return sidesWithDebit(cells, debit);
  const sides: Sides = new Map();
  for (const { text } of cells) {
    const side = knownSide(markOf(text));
    if (side) sides.set(markOf(text), side);
  }
  const known = share(cells, ({ text }) => sides.has(markOf(text)));
  if (!headed) return known >= 0.7 && new Set(sides.values()).size === 2 ? sides : undefined;
  const [only] = sides;
  if (two && only && sides.size === 1 && two.every((mark) => mark.length <= 3))
    return sidesWithDebit(
      cells,
      only[1] === 'debit' ? only[0] : (two.find((mark) => mark !== only[0]) ?? ''),
    );
  return known >= 0.6 ? sides : undefined;
}
