import { unique } from '../../../model/collections.js';
import type { Derivation } from '../../../model/derivation.js';
import { type FactRow, factId } from '../../../model/job.js';
import { type Route, termsDerivation } from '../../derive/figures/routes.js';
import type { Figure } from '../../derive/figures/sheets.js';
import { type NewTable, newTable } from '../../jobs/new-table.js';
import { documentsRead } from '../emptied-sheet.js';
import { factOf, reachable } from '../figure-facts.js';
import type { NextEdition } from './series.js';

export const REPORT_FILE = 'figures.csv';
const COLUMNS = [
  { name: 'Table', type: 'text' },
  { name: 'Line', type: 'text' },
  { name: 'Column', type: 'text' },
  { name: 'Figure', type: 'number' },
] as const;
const FIGURE = 3;
const FEWEST_FIGURES = 3;

export interface NewReport {
  table: NewTable;
  /** One for each of `rows`. */
  figures: Figure[];
  rows: FactRow[];
  sources: string[];
}

/** The column's heading as the document has it, where there is one. */
export function headingOf({ sheet, table, column, heading }: Figure): string {
  const header = sheet.rows.find(({ data }) => !data)?.cells.findLast((cell) => cell.column <= column);
  return header?.text.trim() || heading || (sheet.book.file.tables[table]?.columns[column]?.name ?? '');
}

/**
 * Asks for an edition's figures in a new file, since no part of a report in prose can stay on the desk. The file lists
 * every figure of the tables in which any has a derivation.
 */
export function newReport(
  edition: NextEdition,
  routes: ReadonlyMap<Figure, Route>,
  isIdle: (figure: Figure) => boolean,
): NewReport | undefined {
  const own = new Set(edition.own.figures);
  const needs = new Map(
    [...routes].map(([figure, route]) => {
      const read = route.kind === 'terms' ? route.terms.map((term) => term.figure) : [];
      return [figure, route.kind === 'formula' ? undefined : read.filter((other) => own.has(other))];
    }),
  );
  const reached = reachable(needs);
  const graded = [...reached].filter((figure) => figure.number !== 0 && !isIdle(figure));
  if (graded.length < FEWEST_FIGURES) return undefined;

  const sheets = new Set([...reached].map(({ sheet }) => sheet));
  const figures = edition.own.figures.filter(({ sheet }) => sheets.has(sheet));
  const lineOf = ({ label, sheet, row }: Figure): string => label || (sheet.row(row)?.cells[0]?.text ?? '');
  const names = figures.map((figure) => [figure.sheet.name, lineOf(figure), headingOf(figure)]);
  if (unique(names.map((name) => name.join('\t'))).length < names.length) return undefined;
  const table = newTable(REPORT_FILE, COLUMNS, names);
  const idOf = (figure: Figure): string => table.rows[figures.indexOf(figure)] ?? '';
  const origin = (figure: Figure): Derivation =>
    own.has(figure)
      ? { op: 'result', of: factId({ id: idOf(figure) }, { column: FIGURE }) }
      : { op: 'cell', row: figure.segment, column: figure.column };
  const rows = figures.map((figure): FactRow => {
    const route = reached.has(figure) ? routes.get(figure) : undefined;
    const derivation =
      route?.kind === 'terms'
        ? termsDerivation(route.terms, origin)
        : route?.kind === 'rows'
          ? route.derivation
          : undefined;
    const facts = [factOf(figure, FIGURE, derivation, graded.includes(figure))];
    return { id: idOf(figure), document: table.deliverable.document, table: 0, row: idOf(figure), facts };
  });
  return {
    table,
    figures,
    rows,
    sources: unique([...reached].flatMap((figure) => documentsRead(routes.get(figure)))),
  };
}
