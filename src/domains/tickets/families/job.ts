import { unique } from '../../../model/collections.js';
import { addDays, type IsoDate } from '../../../model/dates.js';
import type { WorldColumn } from '../../../model/world.js';
import type { Family, MiningContext } from '../../../tasks/family.js';
import { type AnswerRow, answerTable } from '../../../tasks/jobs/answer-table.js';
import { type JobDraft, jobFamily } from '../../../tasks/jobs/maker.js';
import { type Ticket, trackersIn } from '../sources/tracker.js';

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
  /** What a script does that solves it, if one does. */
  script?: string;
}

interface TicketMaker extends Pick<Family, 'id' | 'title' | 'needs'> {
  make(tickets: readonly Ticket[], context: MiningContext): Iterable<TicketJob>;
}

/** A family that works on each of an estate's trackers in turn. */
export function ticketFamily(maker: TicketMaker): Family {
  return jobFamily({
    ...maker,
    *make(context) {
      for (const { folder, tickets } of trackersIn(context.evidence)) {
        const where =
          folder === undefined ? '' : `This is about the tickets in the folder "${folder || '.'}". `;
        for (const job of maker.make(tickets, context)) yield draftOf({ ...job, brief: where + job.brief });
      }
    },
  });
}

function draftOf(job: TicketJob): JobDraft {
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
    baselines: job.script ? { [job.script]: table.rows } : {},
    decoys: job.decoys ?? { tried: 0, explained: 0 },
  };
}
