import { groupBy } from '../../../model/collections.js';
import { editablePath } from '../../../runtime/desk/paths.js';
import { earlierThan } from '../../derive/figures/edition.js';
import type { Route } from '../../derive/figures/routes.js';
import type { Figure, Sheet } from '../../derive/figures/sheets.js';
import { LEAST_SUPPORT } from '../../derive/guards.js';
import { emptySheet } from '../emptied-sheet.js';
import { PRECISION } from '../figure-facts.js';
import { varietyOf } from '../sheet-choice.js';
import { copyOfTheLast, type EditionJob, repeatsTheLast } from './last-edition.js';
import type { NextEdition } from './series.js';

/** One formula filled down a column is no edition's worth of work. */
const LEAST_VARIETY = 2;

/**
 * The typed figures that a reader takes for inputs, whatever they equal. A typed figure looks worked out only in a row
 * or column where two or more typed figures have a route, and these are at least half of those typed there.
 */
function typedInputs({ figures }: Sheet, found: ReadonlyMap<Figure, Route>): Set<Figure> {
  const typed = figures.filter(({ cell, number }) => cell.formula === undefined && number !== 0);
  const inputs = new Set(typed);
  for (const side of ['row', 'column'] as const)
    for (const line of groupBy(typed, (figure) => figure[side]).values()) {
      const derived = line.filter((figure) => found.has(figure));
      if (derived.length >= LEAST_SUPPORT && 2 * derived.length >= line.length)
        for (const figure of derived) inputs.delete(figure);
    }
  return inputs;
}

/** Asks for a workbook's sheet where it stands. Its inputs stay, since nothing else on the desk gives them. */
export function jobInPlace(edition: NextEdition, found: ReadonlyMap<Figure, Route>): EditionJob | undefined {
  const { book, later, laterTables, sheets } = edition;
  const [sheet, path] = [sheets[0], editablePath(book.file)];
  if (!sheet || !path || earlierThan(edition).length < LEAST_SUPPORT) return undefined;
  const isIdle = (figure: Figure): boolean => repeatsTheLast(edition, figure);
  const inputs = typedInputs(sheet, found);
  const routes = new Map(
    [...found].filter(
      ([figure, { kind }]) =>
        kind === 'formula' || (figure.number !== 0 && !isIdle(figure) && !inputs.has(figure)),
    ),
  );
  const job = emptySheet(sheet, routes, { isIdle, gone: laterTables });
  if (!job || varietyOf(job.emptied) < LEAST_VARIETY) return undefined;
  const { rows, blank, emptied, sources } = job;
  const byPlace = new Map(emptied.map((figure) => [`${figure.segment}/${figure.column}`, figure]));
  const worked = new Set(
    emptied.filter((figure) => routes.get(figure)?.kind !== 'formula').map(({ segment }) => segment),
  );
  return {
    // The script is credited with every row whose figures all have a formula of the earlier editions.
    baselines: { "copies the last edition's formulas": rows.filter(({ id }) => !worked.has(id)) },
    brief:
      `The sheet "${sheet.name}" in ${path} is the next edition of one that we prepare regularly, and it is not finished. ` +
      'Its labels and its own inputs are in. Fill in every figure that is still missing, the way our earlier editions ' +
      `arrive at theirs. Work in that sheet, with values or formulas, and keep its layout. ${PRECISION}`,
    view: { hide: later, show: [], blank },
    deliverables: [{ path, document: book.file.id, kind: 'table' }],
    rows,
    lazy: copyOfTheLast(edition, rows, ({ id }, column) => byPlace.get(`${id}/${column}`)),
    figures: emptied,
    sources,
  };
}
