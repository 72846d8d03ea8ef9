import { type Content, type Table, textAt } from '../../model/content.js';
import { fold } from '../../text/folding.js';
import { cellsOf, type GridRow } from './grid.js';

export type Direction = 'in' | 'out';

const LONGEST_TITLE = 120;
const LINES_ABOVE = 3;
const REACH = 2000;

function shortLines(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && line.length <= LONGEST_TITLE && !line.includes('\t'));
}

/** What stands over a table, the nearest first: its title rows, its name, its headings and the document's own. */
export function titlesOf(content: Content, position: number, rows: GridRow[]): string[] {
  const tables = content.tables ?? [];
  const table: Table | undefined = tables[position];
  const own = rows.map((row) =>
    cellsOf(row)
      .map(({ text }) => text)
      .join('  '),
  );
  if (!table) return own.reverse();
  const named = [...(table.context ?? []), ...(table.name ? [table.name] : [])].map((at) =>
    textAt(content, at),
  );
  if (named.length > 0) return [...named, ...own].reverse();
  const from = Math.max(tables[position - 1]?.end ?? 0, table.start - REACH);
  const above = shortLines(content.text.slice(from, table.start)).slice(-LINES_ABOVE);
  const opening = shortLines(content.text.slice(0, Math.min(tables[0]?.start ?? 0, REACH))).slice(
    0,
    LINES_ABOVE,
  );
  return [...new Set([...opening, ...above]), ...own].reverse();
}

const words = (list: string): RegExp =>
  new RegExp(`(?<!\\p{L})(?:${list.trim().split(/,\s+/).join('|')})(?!\\p{L})`, 'u');
const IN = words(`revenues?, income, incomings?, money in, paid in, deposits, lodgements, takings, inflows?,
  (?:payments|donations|money|dues|grants|amounts) received, einnahmen, einzahlungen, recettes, encaissements,
  inkomsten, ontvangsten, ingresos, entrate, receitas, intakter, inkomster, inntekter, indtaegter, tulot, przychody,
  prijmy, bevetelek, derbyniadau, incwm`);
const OUT =
  words(`expenditures?, expenses?, outgoings?, money out, paid out, payments(?! received), disbursements,
  withdrawals, outflows?, spending, costs, purchases, cheques, ausgaben, auszahlungen, depenses, decaissements,
  uitgaven, gastos, egresos, uscite, spese, despesas, utgifter, kostnader, udgifter, menot, wydatki, vydaje,
  kiadasok, taliadau, gwariant`);
/** Alone, these may be what the organisation was given for its own spending. */
const IN_BESIDE_OUT = words('receipts, sales, credits, donations, contributions');
const NOT_YET =
  words(`budgets?, budgeted, forecasts?, plan, planned, proposed, projected, projections?, expected,
  estimated?, estimates, upcoming, outstanding, unpaid, payable, receivable, schedule, pricing, price list`);
const OF_ACCOUNT = words('account, statement, card, konto, compte');
const MOST_WORDS = 8;

/** The title speaks of money that has yet to move. */
export const isPlan = (title: string): boolean => NOT_YET.test(fold(title));

/** Which way the money under a title went. `besideOut` is whether another part of the book lists money out. */
export function directionOf(title: string, besideOut: boolean): Direction | undefined {
  const text = fold(title.slice(0, LONGEST_TITLE));
  if ((text.match(/\p{L}+/gu)?.length ?? 0) > MOST_WORDS || isPlan(text) || OF_ACCOUNT.test(text))
    return undefined;
  const [into, maybeInto, out] = [IN.test(text), IN_BESIDE_OUT.test(text), OUT.test(text)];
  if (out) return into || maybeInto ? undefined : 'out';
  return (into && !/income tax/.test(text)) || (maybeInto && besideOut) ? 'in' : undefined;
}
