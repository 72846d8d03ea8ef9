import { unique } from '../../../model/collections.js';
import { addDays, type IsoDate } from '../../../model/dates.js';
import type { WorldColumn } from '../../../model/world.js';
import { type AnswerRow, answerTable } from '../../../tasks/jobs/answer-table.js';
import type { JobDraft } from '../../../tasks/jobs/maker.js';
import type { Ticket } from '../sources/tracker.js';

interface TicketJob extends Partial<Pick<JobDraft, 'origin' | 'decoys'>> {
  file: string;
  brief: string;
  columns: readonly Omit<WorldColumn, 'column'>[];
  rows: readonly AnswerRow[];
  /** The tickets that it is about. */
  tickets: readonly Ticket[];
  /** The last day of which the desk knows. */
  day: IsoDate;
  /** The comments and changes that show an answer. */
  concealed: readonly string[];
}

export function ticketJob(job: TicketJob): JobDraft {
  const { file, brief, columns, rows, tickets, day, concealed, origin = 'observed' } = job;
  const { view, ...table } = answerTable(file, columns, rows);
  const subjects = tickets.map(({ opening }) => opening.document);
  return {
    ...table,
    name: [brief, ...subjects],
    origin,
    brief,
    view: { ...view, before: addDays(day, 1), hide: [...concealed], show: [] },
    subjects,
    cases: unique(tickets.flatMap(({ opening }) => opening.case ?? [])),
    concealed: [...concealed],
    lazy: {},
    baselines: {},
    decoys: job.decoys ?? { tried: 0, explained: 0 },
  };
}
