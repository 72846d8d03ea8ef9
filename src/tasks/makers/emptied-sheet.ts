import { areaAt, type Place, placeName } from '../../model/areas.js';
import { groupBy, unique } from '../../model/collections.js';
import type { Derivation } from '../../model/derivation.js';
import { type Edit, type Fact, type FactRow, factId, isScored } from '../../model/job.js';
import type { Blank } from '../../model/task.js';
import { Dependants } from '../derive/figures/dependants.js';
import { derivationAlong, documentsRead, type Route } from '../derive/figures/routes.js';
import type { Figure, Sheet } from '../derive/figures/sheets.js';
import { factOf, reachable } from './figure-facts.js';

export interface EmptiedSheet {
  /** The figures that the agent must work out. */
  emptied: Figure[];
  rows: FactRow[];
  blank: Blank[];
  edits: Edit[];
  /** The other documents that the derivations read. */
  sources: string[];
}

export interface Emptying {
  /** Figures that stay as plain values, without their formulas. */
  pasted?: ReadonlySet<Figure>;
  /** A row whose figures are all guessed this easily earns nothing. */
  isIdle?(figure: Figure): boolean;
  /** The tables that the view hides. */
  gone?: ReadonlySet<number>;
}

const FEWEST_ROWS = 5;
/** More figures than this are bulk, which a loop disposes of. */
const MOST_FIGURES = 1500;

/**
 * Empties the figures of a sheet that have a route, and states them as facts. The rest stays as the job's inputs.
 * Formulas that rest on an emptied figure stay too, without their results. It gives nothing if too little is left to do.
 */
export function emptySheet(
  sheet: Sheet,
  routes: ReadonlyMap<Figure, Route>,
  options: Emptying = {},
): EmptiedSheet | undefined {
  const { pasted = new Set(), gone = new Set(), isIdle } = options;
  if (routes.size < FEWEST_ROWS || routes.size > MOST_FIGURES) return undefined;
  const { needs, dependants } = settled(sheet, routes, pasted, gone);
  const document = sheet.book.file.id;
  const origin = (figure: Figure): Derivation =>
    needs.has(figure)
      ? { op: 'result', of: factId({ id: figure.segment }, figure) }
      : { op: 'cell', row: figure.segment, column: figure.column };
  const derivationOf = (figure: Figure): Derivation | undefined => {
    const route = routes.get(figure);
    if (route?.kind !== 'formula') return derivationAlong(route, origin);
    const given = (needs.get(figure) ?? []).map((other) => ({
      table: other.table,
      cell: placeName(other),
      value: origin(other),
    }));
    return {
      op: 'recalculate',
      document,
      table: sheet.table,
      cell: placeName(figure),
      formula: figure.cell.formula ?? '',
      given,
    };
  };

  const emptied = sheet.figures.filter((figure) => needs.has(figure));
  const byRow = groupBy(emptied, ({ row }) => row);
  const columns = unique(emptied.map(({ column }) => column));
  const rows = sheet.rows.flatMap(({ id, index, cells }): FactRow[] => {
    // An empty cell and a nought say the same, so neither is graded.
    const figures = byRow.get(index) ?? [];
    const counts = figures.some((figure) => !isNought(figure) && !isIdle?.(figure));
    const facts = figures.map((figure) => {
      const fact = factOf(figure, figure.column, derivationOf(figure), counts && !isNought(figure));
      return isNought(figure) ? { ...fact, value: '' } : fact;
    });
    // Nothing marks the cells that people left empty, so a figure in one of them costs nothing.
    const free = columns
      .filter((column) => !cells.some((cell) => cell.column === column))
      .map((column): Fact => ({ column, type: 'number', value: '', state: 'open' }));
    const all = [...facts, ...free];
    return all.length > 0 ? [{ id, document, table: sheet.table, row: id, facts: all }] : [];
  });
  if (rows.filter(isScored).length < FEWEST_ROWS) return undefined;

  const edits = [...groupBy(pasted, ({ segment }) => segment)].map(
    ([id, figures]): Edit => ({
      op: 'change',
      document,
      id,
      cells: figures.map(({ cell: { column, text, value, type } }) => ({ column, text, value, type })),
    }),
  );
  const sources = emptied.flatMap((figure) => documentsRead(routes.get(figure)));
  const blank = [...blanksOver(emptied, document), ...blanksOver(dependants.cells, document, true)];
  return { emptied, rows, edits, blank, sources: unique(sources) };
}

const isNought = ({ number }: Figure): boolean => Math.abs(number) < 1e-6;

/** Gives back, round by round, the figures that could not be reached with all the others gone. */
function settled(
  sheet: Sheet,
  routes: ReadonlyMap<Figure, Route>,
  pasted: ReadonlySet<Figure>,
  gone: ReadonlySet<number>,
) {
  const emptied = new Set(routes.keys());
  for (;;) {
    const dependants = new Dependants(sheet.book, emptied, pasted, gone);
    const needsOf = (figure: Figure): Figure[] | undefined => {
      const route = routes.get(figure);
      if (route?.kind === 'formula') return dependants.neededBy(figure);
      const read = route?.kind === 'terms' ? route.terms.map((term) => term.figure) : [];
      const missing = read.filter((other) => other.sheet.book === sheet.book && dependants.has(other));
      return missing.every((other) => emptied.has(other)) ? missing : undefined;
    };
    const needs = new Map([...emptied].map((figure) => [figure, needsOf(figure)]));
    const reached = reachable(needs);
    const stuck = [...emptied].filter((figure) => !reached.has(figure));
    if (stuck.length === 0) return { needs, dependants };
    // Where a typed figure and a formula follow from each other, the typed one was the input.
    const typed = stuck.filter(({ cell }) => cell.formula === undefined);
    for (const figure of typed.length > 0 ? typed : stuck) emptied.delete(figure);
  }
}

/** Runs of cells down a column become one area, since a view tests each of its areas against every row. */
function blanksOver(places: readonly Place[], document: string, keepFormulas?: true): Blank[] {
  const blanks: Blank[] = [];
  for (const place of places.toSorted((a, b) => a.table - b.table || a.column - b.column || a.row - b.row)) {
    const last = blanks.at(-1);
    if (last?.table === place.table && last.left === place.column && last.bottom === place.row - 1)
      last.bottom++;
    else blanks.push({ ...areaAt(place), document, keepFormulas });
  }
  return blanks;
}
