import { unique } from '../../../model/collections.js';
import type { Derivation } from '../../../model/derivation.js';
import { type FactRow, factId } from '../../../model/job.js';
import { derivationAlong, documentsRead, type Route } from '../../derive/figures/routes.js';
import type { Figure } from '../../derive/figures/sheets.js';
import { newTable } from '../../jobs/new-table.js';
import { factOf, reachable } from '../figure-facts.js';
import { copyOfTheLast, type EditionJob, repeatsTheLast } from './last-edition.js';
import { hasDatedRows, type NextEdition } from './series.js';

const FILE = 'figures.csv';
const COLUMNS = [
  { name: 'Table', type: 'text' },
  { name: 'Line', type: 'text' },
  { name: 'Column', type: 'text' },
  { name: 'Figure', type: 'number' },
] as const;
const FIGURE = 3;
const FEWEST_FIGURES = 3;

/** The words over a figure's column in the table's first header row. */
export function headerOf({ sheet, column, heading }: Figure): string {
  const header = sheet.rows.find(({ data }) => !data)?.cells.findLast((cell) => cell.column <= column);
  return header?.text.trim() || heading;
}

/**
 * Asks for an edition's figures in a new file, since no part of a report in prose can stay on the desk. The file lists
 * the figures of the tables in which any has a derivation.
 */
export function jobInNewFile(
  edition: NextEdition,
  routes: ReadonlyMap<Figure, Route>,
): EditionJob | undefined {
  const { period, previous, recurs } = edition;
  const own = new Set(edition.own.figures);
  const needs = new Map(
    [...routes].map(([figure, route]) => {
      const read = route.kind === 'terms' ? route.terms.map((term) => term.figure) : [];
      return [figure, route.kind === 'formula' ? undefined : read.filter((other) => own.has(other))];
    }),
  );
  const reached = reachable(needs);
  const graded = new Set(
    [...reached].filter((figure) => figure.number !== 0 && !repeatsTheLast(edition, figure)),
  );
  if (!period || graded.size < FEWEST_FIGURES) return undefined;

  const sheets = new Set([...reached].map(({ sheet }) => sheet));
  // Most of a job must be graded, so a report whose lines people grouped by judgement lists only some of those.
  const underived = edition.own.figures.filter((figure) => sheets.has(figure.sheet) && !reached.has(figure));
  const room = Math.max(0, 2 * graded.size - reached.size - 1);
  const listed = new Set([...reached, ...underived.slice(0, room)]);
  const figures = edition.own.figures.filter((figure) => listed.has(figure));
  const lineOf = ({ label, sheet, row }: Figure): string => label || (sheet.row(row)?.cells[0]?.text ?? '');
  const names = figures.map((figure) => [figure.sheet.name, lineOf(figure), headerOf(figure)]);
  if (unique(names.map((name) => name.join('\t'))).length < names.length) return undefined;
  const table = newTable(FILE, COLUMNS, names);
  const idOf = (figure: Figure): string => table.rows[figures.indexOf(figure)] ?? '';
  const origin = (figure: Figure): Derivation =>
    own.has(figure)
      ? { op: 'result', of: factId({ id: idOf(figure) }, { column: FIGURE }) }
      : { op: 'cell', row: figure.segment, column: figure.column };
  const rows = figures.map((figure): FactRow => {
    const derivation = reached.has(figure) ? derivationAlong(routes.get(figure), origin) : undefined;
    const facts = [factOf(figure, FIGURE, derivation, graded.has(figure))];
    return { id: idOf(figure), document: table.deliverable.document, table: 0, row: idOf(figure), facts };
  });

  const model = previous?.sheets[0]?.book.file.path;
  const what =
    recurs === 'line' ? `the next line of the tables in ${model}` : `the report that follows ${model}`;
  return {
    brief:
      `Work out the figures for ${what}. It covers ${period.from} to ${period.to}. Arrive at them from our records the ` +
      `way the earlier ones were, with the same signs. ${FILE} lists them by table, line and column. Put each in its ` +
      'column Figure, as a plain number.',
    view: { ...table.view, hide: telling(edition), show: [] },
    deliverables: [table.deliverable],
    rows,
    lazy: copyOfTheLast(edition, rows, ({ id }) => figures[table.rows.indexOf(id)]),
    figures,
    sources: unique([...reached].flatMap((figure) => documentsRead(routes.get(figure)))),
  };
}

/** The parts of an edition's own document that could tell its figures. A report's dated rows are records, and stay. */
function telling({ book, recurs, later }: NextEdition): string[] {
  if (recurs === 'line')
    return [
      ...later,
      ...book.segments.filter(({ row, text }) => !row && /\d[.,]\d\d/.test(text)).map(({ id }) => id),
    ];
  const others = book.segments.filter(
    ({ row }) => !(row && hasDatedRows(book.sheet(row.table)) && (row.data || row.index === 0)),
  );
  return others.map(({ id }) => id);
}
