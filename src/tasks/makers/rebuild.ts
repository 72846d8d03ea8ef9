import { unique } from '../../model/collections.js';
import { columnLetters, type WorldFile } from '../../model/world.js';
import { editablePath } from '../../runtime/desk/paths.js';
import { deriveFromNeighbours } from '../derive/figures/neighbours.js';
import { amountKey, Book, type Figure, type Sheet } from '../derive/figures/sheets.js';
import type { MiningContext } from '../family.js';
import type { JobDraft, Maker } from '../jobs/maker.js';
import { documentsEchoing } from './echoes.js';
import { emptySheet } from './emptied-sheet.js';
import { PRECISION } from './figure-facts.js';
import { type AskableFile, askableFiles, trainingBooksElsewhere, varietyOf } from './sheet-choice.js';

/** Each job is proven on its whole workbook, so a long one gives fewer. */
const mostJobsOf = ({ file }: Book, { world }: MiningContext): number =>
  world.hasMoreSegments(file.id, 5000) ? 2 : 5;

const hasFigures = (file: WorldFile): boolean =>
  Boolean(editablePath(file)) &&
  file.tables.some(({ columns }) => columns.some(({ type }) => type === 'number'));

const sheetsOf = (book: Book): Sheet[] => [...book.reports(), ...book.latestRows()];

export const rebuild: Maker = {
  id: 'rebuild',
  title: 'Rebuild the sheet',
  divides: 'file',
  needs: 'a sheet or table with totals, a running balance, or columns that follow from the others',
  *make(context) {
    const layouts = new Layouts();
    for (const book of trainingBooksElsewhere(context))
      if (hasFigures(book.file)) for (const sheet of sheetsOf(book)) layouts.add(sheet);
    const answers = new Set<string>();
    for (const askable of askableFiles(context.world.filesUnder('').filter(hasFigures), context)) {
      const book = new Book(askable.file, context.world);
      const drafts = sheetsOf(book).flatMap((sheet) => {
        // Another month or version of a sheet is the same work again.
        if (layouts.has(sheet)) return [];
        const job = askable.isAskable && jobOn(sheet, askable, context);
        if (job || !askable.isAskable) layouts.add(sheet);
        if (!job) return [];
        // A heading may have changed over figures that did not.
        const answer = job.draft.rows
          .flatMap(({ facts }) => facts.map(({ value }) => value).filter(Boolean))
          .join();
        if (answers.has(answer)) return [];
        answers.add(answer);
        return [job];
      });
      yield* drafts
        .sort((a, b) => b.variety - a.variety)
        .slice(0, mostJobsOf(book, context))
        .map(({ draft }) => draft);
    }
  },
};

/** Sheets are of one layout if they have one name and mostly the same columns. */
class Layouts {
  readonly #byName = new Map<string, Set<string>[]>();

  add(sheet: Sheet): void {
    this.#byName.set(sheet.key, [...(this.#byName.get(sheet.key) ?? []), columnsOf(sheet)]);
  }

  has(sheet: Sheet): boolean {
    const own = [...columnsOf(sheet)];
    const isAlike = (other: Set<string>): boolean =>
      2 * own.filter((key) => other.has(key)).length > Math.max(own.length, other.size);
    return this.#byName.get(sheet.key)?.some(isAlike) ?? false;
  }
}

const columnsOf = ({ figures }: Sheet): Set<string> => new Set(figures.map(({ columnKey }) => columnKey));

/** Such as `column D` or `columns B, E to H`. Without it, nothing would tell whether people added up a column of rates. */
function columnsNamed(figures: readonly Figure[]): string {
  const columns = new Set(figures.map(({ column }) => column).sort((a, b) => a - b));
  const spans = [...columns]
    .filter((column) => !columns.has(column - 1))
    .map((first) => {
      let last = first;
      while (columns.has(last + 1)) last++;
      return unique([first, last]).map(columnLetters).join(' to ');
    });
  return `${columns.size > 1 ? 'columns' : 'column'} ${spans.join(', ')}`;
}

function jobOn(
  sheet: Sheet,
  { file, subject, mayAskRows }: AskableFile,
  { world, evidence }: MiningContext,
): { draft: JobDraft; variety: number } | undefined {
  const path = editablePath(file);
  const { routes, decoys, examples } = deriveFromNeighbours(sheet);
  const job = emptySheet(sheet, routes, { pasted: examples });
  if (!path || !job || !mayAskRows(job.emptied) || standsElsewhere(job.emptied, sheet)) return undefined;
  const { emptied, rows, blank, edits } = job;
  const hide = unique([...evidence.copiesOf(file.id), ...documentsEchoing(emptied, world)]).filter(
    (id) => id !== file.id,
  );
  const variety = varietyOf(emptied);
  const place = file.tables.length > 1 ? `The sheet "${sheet.name}" in ${path}` : path;
  const draft: JobDraft = {
    name: [file.id, String(sheet.table)],
    origin: 'observed',
    brief:
      `${place} has lost calculated figures in ${columnsNamed(emptied)}. The plain values that remain are right, and ` +
      'so are any formulas, though these may rest on what is lost. Work out from what is left how the missing figures ' +
      `were calculated, and put them all back in their cells, as values or formulas. Keep the layout. ${PRECISION}`,
    view: { hide, show: [], blank, edits },
    deliverables: [{ path, document: file.id, kind: 'table' }],
    rows,
    subjects: unique(emptied.map(({ segment }) => segment)),
    cases: subject.case ? [subject.case] : [],
    concealed: hide,
    lazy: {},
    baselines: {},
    decoys,
    settings: { rules: variety },
  };
  return { draft, variety };
}

/** Whether one other sheet of the workbook has most of the figures in the same cells, so that they could be copied. */
function standsElsewhere(figures: readonly Figure[], sheet: Sheet): boolean {
  const filled = figures.filter(({ number }) => number !== 0);
  return sheet.book.reports().some((other) => {
    const same = filled.filter(
      ({ row, column, number }) => amountKey(other.at(row, column)?.number ?? 0) === amountKey(number),
    );
    return other !== sheet && 2 * same.length > filled.length;
  });
}
