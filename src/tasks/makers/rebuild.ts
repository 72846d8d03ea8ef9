import { unique } from '../../model/collections.js';
import { editablePath } from '../../runtime/desk/paths.js';
import { deriveFromNeighbours } from '../derive/figures/neighbours.js';
import { amountKey, Book, type Figure, type Sheet } from '../derive/figures/sheets.js';
import type { MiningContext } from '../family.js';
import type { JobDraft, Maker } from '../jobs/maker.js';
import { documentsEchoing } from './echoes.js';
import { emptySheet } from './emptied-sheet.js';
import { PRECISION } from './figure-facts.js';
import { type AskableFile, askableFiles, varietyOf } from './sheet-choice.js';

const MOST_SHEETS_OF_A_FILE = 4;

export const rebuild: Maker = {
  id: 'rebuild',
  title: 'Rebuild the sheet',
  needs: 'a sheet or table with totals, a running balance, or columns that follow from the others',
  *make(context) {
    const files = context.world
      .filesUnder('')
      .filter(({ tables }) => tables.some(({ columns }) => columns.some(({ type }) => type === 'number')));
    const layouts = new Set<string>();
    for (const askable of askableFiles(files.filter(editablePath), context)) {
      const drafts = new Book(askable.file, context.world).reports().flatMap((sheet) => {
        // Another month or version of a sheet is the same work again.
        const layout = layoutOf(sheet);
        if (layouts.has(layout)) return [];
        const job = askable.isAskable && jobOn(sheet, askable, context);
        if (job || !askable.isAskable) layouts.add(layout);
        return job || [];
      });
      yield* drafts
        .sort((a, b) => b.variety - a.variety)
        .slice(0, MOST_SHEETS_OF_A_FILE)
        .map(({ draft }) => draft);
    }
  },
};

function layoutOf({ key, figures }: Sheet): string {
  return [key, ...unique(figures.map(({ columnKey }) => columnKey)).sort()].join('\t');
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
      `${place} has lost most of its calculated figures. Its inputs are intact, and the figures that remain are right. ` +
      'Work out from what is left how the missing ones were calculated, and put them all back in their cells, as values ' +
      `or formulas. Keep the layout. ${PRECISION}`,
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
