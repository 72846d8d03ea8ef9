import { unique } from '../../../model/collections.js';
import { addDays, latest } from '../../../model/dates.js';
import type { Edit } from '../../../model/job.js';
import type { Origin } from '../../../model/task.js';
import type { WorldColumn } from '../../../model/world.js';
import type { MiningContext } from '../../../tasks/family.js';
import { type AnswerRow, answerTable, runsOf } from '../../../tasks/jobs/answer-table.js';
import type { JobDraft } from '../../../tasks/jobs/maker.js';
import { subjectOf } from '../../../tasks/sides.js';
import { type Correction, correctionsOf } from '../sources/corrections.js';
import { type Meeting, type Series, seriesIn } from '../sources/meetings.js';

/** A run of one body's meetings. */
export interface Period {
  series: Series;
  meetings: Meeting[];
  /** The meetings whose minutes a later one of the run corrects. What a correction may touch is not graded. */
  corrected: ReadonlyMap<Meeting, Correction[]>;
  /** Words for a brief that say which meetings are meant. */
  named: string;
}

const FEWEST_MEETINGS = 4;
const FEWEST_ROWS = 4;

/** Deals the meetings that this half may ask about into runs of about `length`. */
export function* periodsOf(
  { world, evidence, isAskable }: MiningContext,
  length: number,
  isUsable: (meeting: Meeting) => boolean = () => true,
): Iterable<Period> {
  for (const series of seriesIn(world, evidence)) {
    const own = series.meetings.filter(
      (one) => isAskable(subjectOf(one.document, evidence)) && isUsable(one),
    );
    for (const meetings of runsOf(own, length, FEWEST_MEETINGS)) {
      const where = series.folder && ` (in the folder "${series.folder}")`;
      const named = `the minutes of the meetings held from ${meetings[0]?.date} to ${meetings.at(-1)?.date}${where}`;
      yield { series, meetings, corrected: correctionsOf(meetings, series.meetings), named };
    }
  }
}

interface Register {
  file: string;
  brief: string;
  columns: readonly Omit<WorldColumn, 'column'>[];
  rows: readonly AnswerRow[];
  /** What is taken off the minutes, since it would show an answer. */
  edits?: readonly Edit[];
  /** `observed`, where people wrote the answers down too. */
  origin?: Origin;
}

/**
 * A job that compiles a table from a period's minutes, if it has enough rows to grade. What the answers take no
 * account of, such as a translation or a second set of minutes for one day, is kept off the desk.
 */
export function registerJob(
  { series, meetings }: Period,
  { file, brief, columns, rows, edits = [], origin = 'derived' }: Register,
  { world, evidence, drop }: MiningContext,
): JobDraft[] {
  if (rows.filter(({ answers }) => answers.some(({ derivation }) => derivation)).length < FEWEST_ROWS) {
    if (rows.length > 0) drop('its period has too few rows that the minutes settle');
    return [];
  }
  const documents = meetings.map(({ document }) => document);
  const earlier = series.meetings.filter(({ date }) => date < (meetings[0]?.date ?? ''));
  const shown = new Set([...earlier, ...meetings].map(({ document }) => document.id));
  const last = latest(documents.map(({ knownAt }) => knownAt));
  const before = last && addDays(last, 1);
  // They are hidden segment by segment, since a harder setting brings whole documents back as distractors.
  const others = unique(series.neighbours).flatMap((id) =>
    shown.has(id) ? [] : world.segmentsOf(id, before),
  );
  const { view, ...table } = answerTable(file, columns, rows);
  const subjects = documents.map(({ id }) => id);
  return [
    {
      ...table,
      name: subjects,
      origin,
      brief,
      view: {
        before,
        hide: others.map(({ id }) => id),
        show: [],
        files: view.files,
        edits: [...view.edits, ...edits],
      },
      subjects,
      cases: unique(documents.flatMap((document) => subjectOf(document, evidence).case ?? [])),
      concealed: [],
      lazy: {},
      baselines: {},
      // The minutes are read without the answer in hand, so there is no search to give decoys to.
      decoys: { tried: 0, explained: 0 },
    },
  ];
}
