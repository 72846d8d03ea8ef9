import { sum } from '../../model/collections.js';
import { hasLegalForm } from '../../text/legal-forms.js';
import { assign, type Block, type Column, columnFor } from './block.js';
import { share } from './grid.js';
import { inferMovements } from './movements.js';

const PUBLIC_BODY = /\b(?:trust|council)\b/i;
const TAG = /^(?:#\p{L}[^\s#]*|\p{L}[\p{L}\d_-]*(?::\p{L}[\p{L}\d_-]*)+)$/u;
const MEANS_OF_PAYMENT =
  /^(?:cash|card|cb|cheque|chèque|check|chq|transfer|virement|vir|bacs|paypal|order|debit|dd|so|espèces|prélèvement|bar|überweisung|lastschrift)$/i;

export const isTag = (text: string): boolean => TAG.test(text);
const meanLength = ({ cells }: Column): number => sum(cells.map(({ text }) => text.length)) / cells.length;
const isWords = ({ cells }: Column): boolean => share(cells, ({ text }) => /\p{L}{3}/u.test(text)) >= 0.7;

function inferAccount(block: Block, open: Column[]): void {
  if (block.proof !== 'entries' || columnFor(block, 'account', 'account_name')) return;
  // An entry's lines share its number and its words, and differ in their accounts.
  const changes = ({ cells }: Column): number => share(cells, ({ text }, at) => text !== cells[at - 1]?.text);
  const recurring = open
    .filter(
      ({ type, meaning, cells, distinct }) =>
        type !== 'date' &&
        !meaning &&
        cells.length === block.data.length &&
        distinct > 1 &&
        distinct < cells.length,
    )
    .sort((a, b) => changes(b) - changes(a));
  const account =
    recurring.find(({ cells }) => cells.every(({ text }) => /^\d{3}\w{0,9}$/.test(text))) ??
    recurring.find((column) => isWords(column) && changes(column) >= 0.7);
  assign(account, 'account');
  if (!account) return;
  Object.assign(account, { type: 'text', values: new Map() });
  assign(
    open.find(
      (column) =>
        column.column === account.column + 1 && isWords(column) && column.distinct <= account.distinct,
    ),
    'account_name',
  );
}

/** Tags are what the bookkeeper coded the rows to, and so is a word that recurs on every line of a hand-kept book. */
function inferCategory(block: Block, open: Column[]): void {
  if (columnFor(block, 'category')) return;
  const filled = open.filter(
    ({ meaning, type, cells }) => !meaning && type === 'text' && cells.length >= block.data.length * 0.5,
  );
  const tags = filled.find(({ cells }) => share(cells, ({ text }) => isTag(text)) >= 0.8);
  const narrated = columnFor(block, 'text') !== undefined || filled.length > 1;
  const [coded] = (block.layout === 'lines' && narrated ? filled : [])
    .filter(
      ({ cells, distinct }) =>
        cells.length >= block.data.length * 0.9 &&
        distinct > 1 &&
        distinct <= Math.max(cells.length * 0.5, 2) &&
        share(cells, ({ text }) => text.length > 1 && !MEANS_OF_PAYMENT.test(text)) > 0.5,
    )
    .filter(({ label }) => !label)
    .sort((a, b) => b.distinct - a.distinct);
  const category = tags ?? coded;
  if (category) category.meaning = 'category';
}

/** Who signed or approved recurs as a category does, but the same names stand among the parties. */
function namesPeople(block: Block, { cells }: Column): boolean {
  const capitalised = (text: string): string[] => text.match(/\p{Lu}\p{Ll}{2,}/gu) ?? [];
  const names = new Set(
    columnFor(block, 'party')?.cells.flatMap(({ text }) => capitalised(text).slice(0, 1)),
  );
  return share(cells, ({ text }) => capitalised(text).some((word) => names.has(word))) >= 0.6;
}

function inferWords(block: Block, open: Column[]): void {
  const words = (): Column[] =>
    open.filter(
      (column) =>
        !column.meaning &&
        column.type === 'text' &&
        isWords(column) &&
        column.cells.length >= block.data.length * 0.7 &&
        (column.distinct > 1 || block.data.length < 3),
    );
  const named = (column: Column): number =>
    share(column.cells, ({ text }) => hasLegalForm(text) || PUBLIC_BODY.test(text));
  const firms = words().filter((column) => named(column) >= 0.25 && meanLength(column) < 45);
  const signed = share(columnFor(block, 'amount')?.cells ?? [], ({ amount }) => amount?.negative) >= 0.3;
  const narrativeOnly = words().length === 1 && (signed || columnFor(block, 'balance', 'debit'));
  if (!columnFor(block, 'party') && !narrativeOnly)
    assign(firms.sort((a, b) => named(b) - named(a))[0], 'party');
  const recurring = (column: Column): boolean =>
    column.distinct >= 3 && column.distinct * 2 <= column.cells.length;
  // Of two recurring columns one may be the department, and content cannot tell which.
  const [coded, rival] = words().filter((column) => recurring(column) && !namesPeople(block, column));
  if (
    !rival &&
    columnFor(block, 'party') &&
    !columnFor(block, 'category', 'account', 'account_name', 'balance')
  )
    assign(coded, 'category');
  const variety = (column: Column): number => column.distinct * meanLength(column);
  const free = words().filter((column) => !columnFor(block, 'party') || !recurring(column));
  if (!columnFor(block, 'text')) assign(free.sort((a, b) => variety(b) - variety(a))[0], 'text');
}

/** Gives columns the meaning that their content shows, where headings are unknown, missing or wrong. Needs `values`. */
export function inferMeanings(block: Block): void {
  const open = block.columns.filter(({ meaning, cells }) => !meaning && cells.length > 0);
  if (!columnFor(block, 'date', 'logged', 'document_date', 'paid_on', 'value_date')) {
    // Some books write each day's date once.
    const dated = (least: number): Column | undefined =>
      open.find(({ type, cells }) => type === 'date' && cells.length >= block.data.length * least);
    const date = dated(0.9) ?? (open[0] === dated(0.3) ? open[0] : undefined);
    if (!date) return;
    assign(date, 'date');
  }
  block.proof = inferMovements(block);
  inferAccount(block, open);
  inferCategory(block, open);
  inferWords(block, open);
}
