import { ALLOCATIONS } from '../../../domains/books/tools/allocate.js';
import { INVOICE_LINES } from '../../../domains/books/tools/create-invoice.js';
import { JOURNAL } from '../../../domains/books/tools/post-journal.js';
import { OPEN_ITEMS } from '../../../domains/books/tools/set-balance.js';
import { CHANGES } from '../../../domains/workbooks/tools/set-cell.js';
import type { Entry, Expectation, Rule, Value } from '../../../model/checks.js';
import { groupBy, sum, unique } from '../../../model/collections.js';
import { foldText } from '../../../text/folding.js';
import { SetAside } from './work.js';

/** Books in which only the net counts, so that lines may be split or merged, and the field that is netted by. */
const NETTED_BY: Readonly<Record<string, string>> = {
  [ALLOCATIONS]: 'invoice',
  [JOURNAL]: 'account',
  [OPEN_ITEMS]: 'invoice',
  [INVOICE_LINES]: 'price',
};
const NAMES = new Set(['payee', 'customer']);
const IDS = new Set(['invoice', 'attachment', 'document', 'row']);
const CODES = new Set(['cell', 'reason', 'due']);

/** The document and its visible copies, itself first. */
export type CopiesOf = (id: string) => string[];

/** Rules that these entries pass, and so does any other way to write the same thing. */
export function rulesOf(entries: readonly Entry[], tolerated: readonly Entry[], copiesOf: CopiesOf): Rule[] {
  const expect = (name: string, value: Value): Expectation => {
    if (typeof value === 'number' || CODES.has(name) || /^-?\d+(\.\d+)?$/.test(value))
      return { match: 'exact', anyOf: [value] };
    if (IDS.has(name)) return { match: 'exact', anyOf: copiesOf(value) };
    return { match: NAMES.has(name) ? 'name' : 'text', anyOf: [value] };
  };
  const row = (fields: Entry['fields']): Record<string, Expectation> =>
    Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, expect(name, value)]));

  return [...groupBy(entries, ({ book }) => book)].map(([book, own]): Rule => {
    const by = NETTED_BY[book];
    if (by) return { type: 'sums', book, by, expected: netted(own, by, (value) => expect(by, value)) };
    const expected = own.map(({ fields }) => row(fields));
    if (book !== CHANGES) return { type: 'rows', book, expected };
    const cells = own.flatMap(({ fields }) => (fields.cell ? `${fields.table}!${fields.cell}` : []));
    if (unique(cells).length < cells.length) throw new SetAside('one cell was given two values');
    // Any value may stand in a cell that does not matter. A new row is known only by what it holds.
    const loose = tolerated.map(({ fields: { value: _, ...place } }) => row(place));
    return { type: 'changes', book, expected, tolerated: loose };
  });
}

function netted(
  entries: readonly Entry[],
  by: string,
  expect: (value: Value) => Expectation,
): { key: Expectation; amount: number }[] {
  const lines = [...groupBy(entries, ({ fields }) => foldText(String(fields[by]))).values()]
    .map((same) => ({
      key: expect(same[0]?.fields[by] ?? ''),
      amount: sum(same.map(({ fields }) => Number(fields.amount))),
    }))
    .filter(({ amount }) => amount !== 0);
  if (lines.length === 0) throw new SetAside('the changes to one item cancel out');
  return lines;
}
