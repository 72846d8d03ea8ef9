import { moneyField, negated } from '../../../../../extract/fields.js';
import {
  type Block,
  type BlockRow,
  cellAt,
  columnFor,
  nameOf,
  valueAt,
} from '../../../../../extract/tables/block.js';
import { cellsOf, share } from '../../../../../extract/tables/grid.js';
import { groupBy, sum, unique } from '../../../../../model/collections.js';
import type { MoneyField } from '../../../../../model/records.js';
import { fold } from '../../../../../text/folding.js';
import type { BankLineRecord } from '../../../records.js';
import { type StatementParts, tally } from '../statement.js';
import type { BankColumns } from './bank-columns.js';

const CARD = /credit card|card ?(?:member|holder)|carte de credit|kreditkarte|mastercard|\bvisa\b/;
const SAYS_OUT =
  /^(?:paid(?! (?:in|by)\b)|bought|spent|purchased|bezahlt|gekauft|paye|achete)\b|(?:^| )(?:expense|ausgabe|depense|uitgave|gasto)$/;
const SAYS_IN =
  /^(?:received|got|sold|collected|erhalten|recu)\b|(?:^| )(?:income|einnahme|recette|inkomst|ingreso)$/;
/** A bare "paid" may be said of a member's dues. These words show that the book's keeper paid. */
const PAYS_ANOTHER = /^(?:bought|spent|purchased|gekauft|achete|to )/;

/** The lines whose words say that the money went out, where most of a book's lines say which way it went. */
function paidOutInWords({ data }: Block): BlockRow[] {
  const saying = (words: RegExp): BlockRow[] =>
    data.filter((row) => cellsOf(row).some(({ text }) => words.test(fold(text))));
  const [out, into] = [saying(SAYS_OUT), new Set(saying(SAYS_IN))];
  const isPlain = out.length + into.size >= data.length * 0.7 && into.size + saying(PAYS_ANOTHER).length > 0;
  return isPlain ? out.filter((row) => !into.has(row)) : [];
}

/** Payment services list a fee beside the amount. It is part of the movement if the balances then tie. */
export function withFees(parts: StatementParts, fees: (MoneyField | undefined)[]): StatementParts {
  const lines = parts.lines.map((line, at) => {
    const fee = Math.abs(fees[at]?.value.minor ?? 0);
    return fee
      ? { ...line, amount: moneyField({ ...line.amount.value, minor: line.amount.value.minor - fee }) }
      : line;
  });
  return tally({ ...parts, lines }).tied > tally(parts).tied ? { ...parts, lines } : parts;
}

/**
 * The rows whose amounts are written as positive although the money went out: those under a title that says
 * so, those whose own words say so, or those without a sign in a book that marks its receipts with a plus.
 */
export function unsignedPayments(block: Block, { amount, pair, side, balance }: BankColumns): Set<BlockRow> {
  if (!pair && (amount?.meaning === 'money_out' || amount?.meaning === 'debit'))
    return new Set(share(amount.cells, (cell) => cell.amount?.negative) > 0.5 ? [] : block.data);
  if (block.stated.positive)
    return new Set(block.stated.positive === 'out' && !pair && !side ? block.data : []);
  if (!amount || pair || side || balance || amount.cells.some((cell) => cell.amount?.side)) return new Set();
  const hasPlus = (row: BlockRow): boolean => /^\D*\+/.test(cellAt(row, amount)?.text ?? '');
  const signed = amount.cells.some((cell) => cell.amount?.negative);
  if (!signed && block.data.some(hasPlus)) return new Set(block.data.filter((row) => !hasPlus(row)));
  if (!signed && block.layout === 'lines' && !block.data.some(({ direction }) => direction))
    return new Set(paidOutInWords(block));
  const out =
    signed && block.layout === 'lines' ? [] : block.data.filter(({ direction }) => direction === 'out');
  const written = sum(out.map((row) => Number(valueAt(row, amount) ?? 0)));
  const negative = share(out, (row) => cellAt(row, amount)?.amount?.negative);
  return new Set(negative < 0.5 || (negative === 0.5 && written > 0) ? out : []);
}

/** Gives a line whose sign no balance shows the one that all other lines of its type have. Returns those left. */
export function signByType(
  block: Block,
  group: [BlockRow, BankLineRecord][],
  unknown: BankLineRecord[],
): Set<BankLineRecord> {
  const left = new Set(unknown);
  const known = group.filter(([, line]) => !left.has(line));
  const types = block.columns.filter(
    ({ type, distinct, cells }) => type === 'text' && distinct > 1 && distinct * 2 <= cells.length,
  );
  for (const column of left.size > 0 ? types : []) {
    const signs = [...groupBy(known, ([row]) => cellAt(row, column)?.text)].map(
      ([text, same]) => [text, unique(same.map(([, line]) => Math.sign(line.amount.value.minor)))] as const,
    );
    if (signs.some(([, found]) => found.length > 1)) continue;
    const signOf = new Map(signs.map(([text, [sign]]) => [text, sign]));
    for (const [row, line] of group) {
      const sign = signOf.get(cellAt(row, column)?.text ?? '');
      if (sign && left.delete(line) && sign < 0) line.amount = negated(line.amount);
    }
  }
  return left;
}

/** Why these amounts are positive for money out, if they are. */
export function reasonToTurn(
  parts: StatementParts,
  { pair, side, amount }: BankColumns,
  wording: string,
): string | undefined {
  const [agreeing, contrary] = [tally(parts).tied, tally(parts, -1).tied];
  const column = pair?.moneyOut ?? amount;
  if (!column || (pair?.moneyOut.meaning === 'money_out' && contrary <= agreeing)) return undefined;
  if (pair?.moneyOut.stated) return undefined;
  if (CARD.test(wording)) {
    const charges = !pair && !side && share(parts.lines, (line) => line.amount.value.minor > 0) > 0.7;
    return charges ? `${nameOf(column)}: positive amounts were read as charges to the card` : undefined;
  }
  // In the firm's own books a debit is money in.
  const ownDebits =
    (pair ?? side) && /cash ?book|petty cash|kassenbuch|de caisse/.test(wording) && agreeing === 0;
  return contrary > agreeing || ownDebits
    ? `${nameOf(column)}: debits were read as money in, as in the firm's own books`
    : undefined;
}

/** Mostly positive amounts with nothing to check them by may be a shop's takings or a card's charges. */
export function signInDoubt(block: Block, { pair, side, balance, amount }: BankColumns): string[] {
  if (side && !side.sides)
    return [
      `${nameOf(side)}: nothing shows which of its marks, such as "${side.cells[0]?.text}", means money out. State that mark as its outMark under files in the recipe.`,
    ];
  if (!amount || pair || side || balance || columnFor(block, 'bank_detail', 'value_date')) return [];
  const shown = block.netOfFees ?? block.stated.positive ?? block.data.some(({ direction }) => direction);
  if (shown || block.layout === 'lines' || amount.meaning !== 'amount') return [];
  const positive = amount.cells.filter((cell) => cell.amount && !cell.amount.negative && !cell.amount.side);
  if (positive.length <= amount.cells.length * 0.75) return [];
  return [
    `${nameOf(amount)}: positive amounts such as "${positive[0]?.text}" were read as money in. If they are charges, state that the column is money_out.`,
  ];
}
