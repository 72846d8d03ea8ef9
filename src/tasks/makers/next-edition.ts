import { unique } from '../../model/collections.js';
import { addDays } from '../../model/dates.js';
import { type FactRow, isScored } from '../../model/job.js';
import { editablePath, tableFormOf } from '../../runtime/desk/paths.js';
import { View } from '../../runtime/world/view.js';
import { earlierThan } from '../derive/figures/edition.js';
import type { EditionForm } from '../derive/figures/edition-forms.js';
import { deriveEdition } from '../derive/figures/editions.js';
import { datedPools, sumForms } from '../derive/figures/period-sums.js';
import type { Route } from '../derive/figures/routes.js';
import { amountKey, type Figure, timeless } from '../derive/figures/sheets.js';
import { sourcesOf } from '../derive/sources.js';
import type { MiningContext } from '../family.js';
import type { JobDraft, Maker } from '../jobs/maker.js';
import { documentsEchoing } from './echoes.js';
import { emptySheet } from './emptied-sheet.js';
import { PRECISION } from './figure-facts.js';
import { headingOf, newReport, REPORT_FILE } from './next-edition/new-report.js';
import { type NextEdition, periodOfFile, Series } from './next-edition/series.js';
import { askableFiles, varietyOf } from './sheet-choice.js';

/** A board's package has many sheets, and each job of it is proven on the whole workbook. */
const MOST_SHEETS_OF_A_FILE = 3;
const LEAST_VARIETY = 2;

export const nextEdition: Maker = {
  id: 'next-edition',
  title: 'Prepare the next edition',
  needs: 'a report, sheet or table that recurs for three or more periods, with the records behind it',
  *make(context) {
    const series = new Series(context.world);
    const sums = periodSums(context);
    const seen = new Set<string>();
    for (const { file, subject, isAskable, mayAskRows } of askableFiles(series.files, context)) {
      const jobs = series.editionsIn(file).flatMap((edition) => {
        // Each version of a growing workbook has the earlier months again.
        const identity = edition.recurs === 'sheet of a workbook' ? identityOf(edition) : undefined;
        if (identity && seen.has(identity)) return [];
        if (identity) seen.add(identity);
        if (!isAskable || !mayAskRows(edition.own.figures)) return [];
        const { routes, decoys } = deriveEdition(edition, sums(edition));
        const isInPlace = tableFormOf(file) === 'xlsx' && edition.recurs !== 'line';
        const job = (isInPlace ? inItsSheet : inANewFile)(edition, routes);
        const variety = varietyOf(job?.figures ?? []);
        return job && (!isInPlace || variety >= LEAST_VARIETY) ? [{ edition, job, decoys, variety }] : [];
      });
      for (const [rank, { edition, job, decoys }] of jobs.sort((a, b) => b.variety - a.variety).entries()) {
        if (edition.recurs === 'sheet of a file' && rank >= MOST_SHEETS_OF_A_FILE) continue;
        const { figures, sources, view, ...stated } = job;
        const desk = deskFor(edition, figures, sources, context);
        const hide = [...desk.hide, ...view.hide];
        const subjects = unique(figures.map(({ segment }) => segment));
        yield {
          ...stated,
          name: [file.id, subjects[0] ?? ''],
          origin: 'observed',
          view: { ...view, ...desk, hide },
          subjects,
          cases: subject.case ? [subject.case] : [],
          concealed: hide,
          baselines: {},
          decoys,
          settings: { recurs: edition.recurs, earlierEditions: earlierThan(edition).length },
        };
      }
    }
  },
};

function identityOf({ sheets: [sheet], own }: NextEdition): string {
  return [sheet?.name, ...unique(own.figures.map(({ heading }) => heading)).slice(0, 5)].join('\t');
}

/** The sums of the estate's dated rows, for editions that people typed. They are read only when one comes up. */
function periodSums({ world, evidence }: MiningContext): (edition: NextEdition) => EditionForm[] {
  let forms: EditionForm[] | undefined;
  const read = (): EditionForm[] => {
    const sources = sourcesOf(new View(world, { hide: [], show: [], inbox: [] }), evidence);
    const tables = world.filesUnder('').flatMap((file) => {
      const isDated = file.tables.some(({ columns }) => columns.some(({ type }) => type === 'date'));
      if (!isDated && !evidence.recordsIn(file.id).some(({ row }) => row)) return [];
      const nameOf = (table: string | number): string =>
        typeof table === 'string' ? table : timeless(file.tables[table]?.name ?? '');
      return sources.tablesOf(file.id).map((table) => ({ ...table, name: nameOf(table.table) }));
    });
    return datedPools(tables).flatMap((pool) =>
      sumForms(pool, (figure) => figure.label || headingOf(figure)),
    );
  };
  return ({ period, own, recurs }) => {
    const isTyped =
      own.figures.length <= MOST_TYPED && own.figures.every(({ cell }) => cell.formula === undefined);
    if (!period || !isTyped || recurs === 'sheet of a workbook') return [];
    forms ??= read();
    return forms;
  };
}
const MOST_TYPED = 120;

type Stated = Pick<JobDraft, 'brief' | 'view' | 'deliverables' | 'rows' | 'lazy'> & {
  figures: Figure[];
  sources: string[];
};

function lastValue({ own, previous }: NextEdition, figure: Figure): Figure | undefined {
  return previous?.own.named(own.nameOf(figure));
}

function repeats(edition: NextEdition): (figure: Figure) => boolean {
  return (figure) => {
    const last = lastValue(edition, figure);
    return (
      last !== undefined &&
      Math.abs(last.number - figure.number) < 0.005 * Math.min(1, Math.abs(figure.number))
    );
  };
}

function copyOfTheLast(
  edition: NextEdition,
  rows: readonly FactRow[],
  figureAt: (row: FactRow, column: number) => Figure | undefined,
): JobDraft['lazy'] {
  const copied = rows.filter(isScored).map((row) => ({
    ...row,
    facts: row.facts.map(({ column, type }) => {
      const figure = figureAt(row, column);
      return {
        column,
        type,
        state: 'open' as const,
        value: figure ? (lastValue(edition, figure)?.value ?? '0') : '',
      };
    }),
  }));
  return { 'copies the last edition': copied };
}

function inItsSheet(edition: NextEdition, found: ReadonlyMap<Figure, Route>): Stated | undefined {
  const { book, later, laterTables, sheets } = edition;
  const [sheet, path] = [sheets[0], editablePath(book.file)];
  if (!sheet || !path || sheets.length > 1) return undefined;
  const isIdle = repeats(edition);
  const routes = new Map(
    [...found].filter(
      ([figure, { kind }]) => kind === 'formula' || (!isIdle(figure) && amountKey(figure.number) !== 0),
    ),
  );
  const job = emptySheet(sheet, routes, { isIdle, gone: laterTables });
  if (!job) return undefined;
  const { rows, blank, emptied, sources } = job;
  const byPlace = new Map(emptied.map((figure) => [`${figure.segment}/${figure.column}`, figure]));
  return {
    brief:
      `The sheet "${sheet.name}" in ${path} is the next edition of one that we prepare regularly, and it is only begun. ` +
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

function inANewFile(edition: NextEdition, routes: ReadonlyMap<Figure, Route>): Stated | undefined {
  const { book, period, previous, recurs, later } = edition;
  const job = newReport(edition, routes, repeats(edition));
  const model = previous?.sheets[0]?.book.file.path;
  if (!job || !period) return undefined;
  const { table, rows, figures, sources } = job;
  // A report's own dated rows are records, and stay. All else in it may tell its figures.
  const isRecord = (id: string): boolean =>
    sources.includes(book.file.id) &&
    book.segments.some(
      (segment) =>
        segment.id === id &&
        segment.line &&
        segment.knownAt &&
        !edition.sheets.some((sheet) => sheet.table === segment.row?.table),
    );
  const prose = book.segments.filter(({ row, text }) => !row && /\d[.,]\d/.test(text)).map(({ id }) => id);
  const whole = sources.includes(book.file.id)
    ? book.segments.map(({ id }) => id).filter((id) => !isRecord(id))
    : [book.file.id];
  const what =
    recurs === 'line' ? `the next line of the tables in ${model}` : `the report that follows ${model}`;
  return {
    brief:
      `Work out the figures for ${what}. It covers ${period.from} to ${period.to}. Arrive at them from our records the way ` +
      `the earlier ones were, with the same signs. Put each in the column Figure of ${REPORT_FILE}, which lists them by ` +
      'table, line and column, as a plain number.',
    view: { ...table.view, hide: recurs === 'line' ? [...later, ...prose] : whole, show: [] },
    deliverables: [table.deliverable],
    rows,
    lazy: copyOfTheLast(edition, rows, (row) => figures[rows.findIndex(({ id }) => id === row.id)]),
    figures,
    sources,
  };
}

/** The desk on the morning after the period, without whatever repeats the figures. */
function deskFor(
  edition: NextEdition,
  figures: readonly Figure[],
  sources: readonly string[],
  { world, evidence }: MiningContext,
) {
  const { book, period } = edition;
  const earlier = earlierThan(edition, 1000).flatMap(({ sheets }) =>
    sheets.map((sheet) => sheet.book.file.id),
  );
  const needed = new Set([book.file.id, ...earlier, ...sources]);
  const fresh = figures.filter((figure) => !repeats(edition)(figure));
  const hide = unique([...evidence.copiesOf(book.file.id), ...documentsEchoing(fresh, world)]).filter(
    (id) => !needed.has(id),
  );
  if (!period) return { hide, show: [] };
  // What has no day is on the desk unless its name puts it later.
  const undated = evidence.documents
    .filter((other) => !other.knownAt && (periodOfFile(other)?.to ?? '') < period.to)
    .map(({ id }) => id);
  const beside = edition.beside.figures.map(({ sheet }) => sheet.book.file.id).filter((id) => needed.has(id));
  const show = unique([book.file.id, ...earlier, ...beside, ...undated]).filter((id) => !hide.includes(id));
  return { before: addDays(period.to, 1), hide, show };
}
