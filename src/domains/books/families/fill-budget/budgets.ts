import { groupBy } from '../../../../model/collections.js';
import { isIsoDate } from '../../../../model/dates.js';
import type { Segment, WorldCell } from '../../../../model/world.js';
import type { World } from '../../../../runtime/world/world.js';
import type { EvidenceDocument } from '../../../../tasks/evidence.js';
import { foldText, foldWords } from '../../../../text/folding.js';
import { MONTH_WORDS } from '../../../../text/months.js';

/** A table of headings against months, either way round. */
export interface Budget {
  document: string;
  rows: string[];
  /** The figure that was typed for a heading and a month (YYYY-MM), as a plain decimal. */
  figure(heading: string, month: string): { value: string; isDated: boolean } | undefined;
}

const NOT_BUDGETS = new Set(['mail', 'ledger', 'bank_statement']);

/** The tables that name two or more of the (folded) headings. */
export function budgetsOf(
  headings: ReadonlySet<string>,
  documents: Iterable<EvidenceDocument>,
  world: World,
): Budget[] {
  if (headings.size === 0) return [];
  return [...documents]
    .filter(({ kind, columns }) => columns.length > 0 && !NOT_BUDGETS.has(kind))
    .flatMap(({ id }) =>
      [...groupBy(world.segmentsOf(id), ({ row }) => row?.table).values()].flatMap((rows) =>
        budgetOf(id, rows, headings),
      ),
    );
}

function budgetOf(document: string, rows: readonly Segment[], headings: ReadonlySet<string>): Budget[] {
  const headingOf = ({ text }: WorldCell): string | undefined =>
    headings.has(foldText(text)) ? foldText(text) : undefined;
  const figures = new Map<string, { value: string; isDated: boolean }>();
  for (const [across, down, keyOf] of [
    [headingOf, monthIn, (heading: string, month: string) => `${heading}/${month}`],
    [monthIn, headingOf, (month: string, heading: string) => `${heading}/${month}`],
  ] as const) {
    const header = rows.find(({ row }) => (row?.cells.filter(across).length ?? 0) >= 2);
    const columns = new Map(header?.row?.cells.map((cell) => [cell.column, across(cell)]));
    for (const { row, knownAt } of header ? rows.slice(rows.indexOf(header) + 1) : []) {
      const label = row?.cells[0] && down(row.cells[0]);
      for (const { column, text, value = text } of label ? (row?.cells ?? []) : []) {
        const title = columns.get(column);
        if (label && title && /^-?\d+(\.\d+)?$/.test(value))
          figures.set(keyOf(title, label), { value, isDated: across === headingOf && knownAt !== undefined });
      }
    }
  }
  const figure: Budget['figure'] = (heading, month) =>
    figures.get(`${heading}/${month}`) ?? figures.get(`${heading}/${month.slice(5)}`);
  return figures.size > 0 ? [{ document, rows: rows.map(({ id }) => id), figure }] : [];
}

/** YYYY-MM, or MM where the year is not given. */
function monthIn({ text, value = text }: WorldCell): string | undefined {
  if (isIsoDate(value) || /^\d{4}-\d\d$/.test(value)) return value.slice(0, 7);
  const [name = '', year, ...rest] = foldWords(text);
  const month = MONTH_WORDS.get(name)?.toString().padStart(2, '0');
  if (!month || rest.length > 0) return undefined;
  if (year === undefined) return month;
  return /^(\d\d){1,2}$/.test(year) ? `${year.padStart(4, '20')}-${month}` : undefined;
}
