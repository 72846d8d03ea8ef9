import { journalLines } from '../../../../verifiers/jobs/journal.js';
import { derivedId } from '../../../model/ids.js';
import type { Fact, FactRow } from '../../../model/job.js';
import type { View } from '../../../runtime/world/view.js';
import type { Entry } from './books.js';
import type { Setting } from './draft.js';

/** The other entries in a job's deliverables that pass `test`. A chain's deliverables are all the files of its periods. */
function unasked(
  { book, period }: Setting,
  asked: readonly Entry[],
  test: (entry: Entry) => boolean,
): Entry[] {
  const [own, files] = [new Set(asked), new Set(asked.map(({ part }) => part.deliverable.document))];
  const isInChain = ({ day }: Entry): boolean => !!period.closes && day >= period.from;
  return book.entries.filter(
    (entry) =>
      entry.day <= period.to &&
      test(entry) &&
      !own.has(entry) &&
      (files.has(entry.part.deliverable.document) || isInChain(entry)),
  );
}

function tolerated({ part }: Entry, id: string, facts: Fact[]): FactRow {
  const { deliverable, table } = part;
  return { id: derivedId('fact', id), document: deliverable.document, table, tolerated: true, facts };
}

/**
 * What people themselves left blank in the period looks just like what the job took away, so it may be filled in:
 * a table's empty cells in these columns, and the other side of a journal's entry that has only one line.
 */
export function blanksLeft(
  setting: Setting,
  asked: readonly Entry[],
  names: readonly string[],
  desk: View,
): FactRow[] {
  const { from, to } = setting.period;
  const isWithin = (date = ''): boolean => date >= from && date <= to;
  // A row may have several dates, and a brief does not say which of them places it.
  const stands = ({ part, day, rows }: Entry): boolean =>
    isWithin(day) || part.columns.some(({ name, type }) => type === 'date' && isWithin(rows[0]?.cells[name]));
  return unasked(setting, asked, stands).flatMap((entry): FactRow[] => {
    const { part, day, segments } = entry;
    const [row] = entry.rows;
    const shown = row && desk.segmentAt({ id: row.segment });
    if (!shown) return [];
    if (part.deliverable.kind === 'journal') {
      const [line, ...more] = journalLines(segments);
      const description = line?.cells.find(({ column }) => column === 1)?.text ?? '';
      const heading: Fact[] = [
        { column: 0, type: 'date', value: day, state: 'given' },
        { column: 1, type: 'text', value: description, state: 'given' },
      ];
      return more.length > 0 ? [] : [tolerated(entry, row.id, heading)];
    }
    const filled = shown.row?.cells.filter(({ text, formula }) => text.trim() || formula) ?? [];
    const facts = part.columns
      .filter(({ name, column }) => names.includes(name) && !filled.some((cell) => cell.column === column))
      .map(({ column, type }): Fact => ({ column, type, value: '', state: 'open' }));
    return facts.length > 0 ? [{ ...tolerated(entry, row.id, facts), row: shown.id }] : [];
  });
}

/** Earlier entries that were taken away to make the job harder may be entered again, since their sources still stand. */
export function gapsLeft(setting: Setting, asked: readonly Entry[]): FactRow[] {
  const { withheld } = setting;
  if (!withheld) return [];
  const isWithheld = ({ segment }: { segment: string }): boolean => withheld.has(segment);
  return unasked(setting, asked, ({ rows }) => rows.some(isWithheld)).flatMap((entry) =>
    entry.rows.filter(isWithheld).map(({ id, cells }) => {
      const dated = entry.part.columns.find(({ name, type }) => type === 'date' && cells[name] === entry.day);
      return tolerated(entry, id, [
        { column: dated?.column ?? 0, type: 'date', value: entry.day, state: 'given' },
      ]);
    }),
  );
}
