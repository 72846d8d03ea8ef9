import { unique } from '../../model/collections.js';
import { addDays } from '../../model/dates.js';
import { tableFormOf } from '../../runtime/desk/paths.js';
import { View } from '../../runtime/world/view.js';
import { periodOfFile } from '../../text/periods.js';
import { earlierThan } from '../derive/figures/edition.js';
import type { EditionForm } from '../derive/figures/edition-forms.js';
import { deriveEdition } from '../derive/figures/editions.js';
import { datedPools, sumForms } from '../derive/figures/period-sums.js';
import { timeless } from '../derive/figures/sheets.js';
import { sourcesOf } from '../derive/sources.js';
import type { MiningContext } from '../family.js';
import type { JobDraft, Maker } from '../jobs/maker.js';
import { documentsEchoing } from './echoes.js';
import { jobInPlace } from './next-edition/in-place.js';
import { type EditionJob, repeatsTheLast } from './next-edition/last-edition.js';
import { headerOf, jobInNewFile } from './next-edition/new-report.js';
import { monthlyEditions, type NextEdition, Series } from './next-edition/series.js';
import { askableFiles, trainingBooksElsewhere, varietyOf } from './sheet-choice.js';

/** A board's package has many sheets, and each job of it is proven on the whole workbook. */
const MOST_SHEETS_OF_A_FILE = 3;
/** A longer table without formulas is an export, and not a report that someone added up. */
const MOST_TYPED_FIGURES = 120;

export const nextEdition: Maker = {
  id: 'next-edition',
  title: 'Prepare the next edition',
  divides: 'file',
  needs: 'a report, sheet or table that recurs for three or more periods, with the records behind it',
  *make(context) {
    const series = new Series(context.world);
    const sums = periodSums(context);
    const seen = new Set<string>();
    // Each version of a growing workbook has the earlier months again.
    const isFirstSight = ({ recurs, sheets, own }: NextEdition): boolean => {
      const identity = [
        sheets[0]?.name,
        ...unique(own.figures.map(({ heading }) => heading)).slice(0, 5),
      ].join('\t');
      return recurs !== 'sheet of a workbook' || (!seen.has(identity) && Boolean(seen.add(identity)));
    };
    for (const book of trainingBooksElsewhere(context)) monthlyEditions(book).forEach(isFirstSight);
    for (const { file, subject, isAskable, mayAskRows } of askableFiles(series.files, context)) {
      const editions = series.editionsIn(file, isAskable).filter(isFirstSight);
      const jobs = editions.flatMap((edition) => {
        if (!isAskable || !mayAskRows(edition.own.figures)) return [];
        const { routes, decoys } = deriveEdition(edition, sums(edition));
        const isInPlace = tableFormOf(file) === 'xlsx' && edition.recurs !== 'line';
        const job = isInPlace ? jobInPlace(edition, routes) : jobInNewFile(edition, routes);
        if (!job) context.drop('too few figures of its edition follow from the desk');
        return job ? [{ edition, job, decoys, variety: varietyOf(job.figures) }] : [];
      });
      for (const [rank, { edition, job, decoys }] of jobs.sort((a, b) => b.variety - a.variety).entries()) {
        if (edition.recurs === 'sheet of a file' && rank >= MOST_SHEETS_OF_A_FILE) continue;
        const { brief, deliverables, rows, lazy, figures, baselines = {} } = job;
        const view = deskFor(edition, job, context);
        const subjects = unique(figures.map(({ segment }) => segment));
        yield {
          ...{ brief, deliverables, rows, lazy, baselines, view, subjects, decoys },
          name: [file.id, subjects[0] ?? ''],
          origin: 'observed',
          cases: subject.case ? [subject.case] : [],
          concealed: view.hide,
          settings: { recurs: edition.recurs, earlierEditions: earlierThan(edition).length },
        };
      }
    }
  },
};

/** The sums of the estate's dated rows, for editions that people typed. They are read only when one comes up. */
function periodSums({ world, evidence }: MiningContext): (edition: NextEdition) => EditionForm[] {
  let forms: EditionForm[] | undefined;
  const read = (): EditionForm[] => {
    const sources = sourcesOf(new View(world, { hide: [], show: [], inbox: [] }), evidence);
    const tables = world.filesUnder('').flatMap((file) => {
      const isDated = file.tables.some(({ columns }) => columns.some(({ type }) => type === 'date'));
      if (!isDated && !evidence.listsRecords(file.id)) return [];
      const nameOf = (table: string | number): string =>
        typeof table === 'string' ? table : timeless(file.tables[table]?.name ?? '');
      return sources.tablesOf(file.id).map((table) => ({ ...table, name: nameOf(table.table) }));
    });
    return datedPools(tables).flatMap((pool) => sumForms(pool, (figure) => figure.label || headerOf(figure)));
  };
  return ({ period, own: { figures }, book }) => {
    if (!period || figures.length > MOST_TYPED_FIGURES || world.segmentsWithFormulas(book.file.id).length > 0)
      return [];
    forms ??= read();
    return forms;
  };
}

/** The desk on the morning after the period, without whatever repeats the figures. */
function deskFor(
  edition: NextEdition,
  { view, figures, sources }: EditionJob,
  { world, evidence }: MiningContext,
): JobDraft['view'] {
  const { book, period } = edition;
  const earlier = earlierThan(edition).flatMap(({ sheets }) => sheets.map((sheet) => sheet.book.file.id));
  const needed = new Set([book.file.id, ...earlier, ...sources]);
  const fresh = figures.filter((figure) => !repeatsTheLast(edition, figure));
  const echoes = new Set(
    [...evidence.copiesOf(book.file.id), ...documentsEchoing(fresh, world)].filter((id) => !needed.has(id)),
  );
  const hide = [...view.hide, ...echoes];
  if (!period) return { ...view, hide };
  const undated = evidence.documents
    .filter(({ knownAt, path }) => !knownAt && (periodOfFile(path)?.to ?? '') < period.to)
    .map(({ id }) => id);
  const beside = edition.beside.figures.map(({ sheet }) => sheet.book.file.id).filter((id) => needed.has(id));
  const show = unique([book.file.id, ...earlier, ...beside, ...undated]).filter((id) => !echoes.has(id));
  return { ...view, before: addDays(period.to, 1), hide, show };
}
