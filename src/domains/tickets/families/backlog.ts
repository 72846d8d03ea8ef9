import { addMonths, type IsoDate, monthEnd } from '../../../model/dates.js';
import { type AnswerRow, runsOf } from '../../../tasks/jobs/answer-table.js';
import { type Change, cellOf, changesOf, type Ticket, valueIn } from '../sources/tracker.js';
import { ticketFamily } from './job.js';

const FILE = 'backlog.csv';
const COLUMNS = [
  { name: 'Ticket', type: 'text' },
  { name: 'Comments', type: 'number' },
  { name: 'Waiting since', type: 'date' },
] as const;
const TICKETS = 80;
const FEWEST_TICKETS = 12;
const FEWEST_OPEN = 5;
/** A script can do this job, so a half gets few. */
const MOST_JOBS = 2;
/** The desk runs on past the day that is asked about, so that it shows tickets which were closed or reopened since. */
const MONTHS_AFTER = 6;

const CLOSED = /^(closed|resolved|done|solved|completed?|cancell?ed|rejected|declined|deleted|merged)$/i;
const OPEN = /^(open|new|reopened|to ?do|backlog|pending|(on.)?hold|blocked|in (progress|review))$/i;

export const backlog = ticketFamily({
  id: 'tickets-backlog',
  title: 'List the backlog as it stood on an earlier day',
  needs: 'a dozen tickets with the days on which they were resolved or closed',
  *make(tickets, { isAskable, drop }) {
    const askable = tickets.filter(({ opening }) => isAskable(opening));
    for (const run of runsOf(askable, TICKETS, FEWEST_TICKETS).slice(0, MOST_JOBS)) {
      const [from = '', day = ''] = [run[0]?.opened, run.at(-1)?.opened];
      const today = monthEnd(addMonths(day, MONTHS_AFTER));
      const inPeriod = tickets.filter(({ opened }) => from <= opened && opened <= day);
      const rows = inPeriod.flatMap((ticket) => rowOf(ticket, day, today));
      if (rows.filter(({ tolerated }) => !tolerated).length < Math.max(FEWEST_OPEN, rows.length * 0.75)) {
        drop('too few of its tickets are known to have been open');
        continue;
      }
      yield {
        script: 'replays the dated changes',
        file: FILE,
        brief:
          `Reconstruct the backlog as it stood at the end of ${day}, for the tickets of all types opened from ${from} to that day. Add a row to ${FILE} ` +
          'for each that was then open: by its recorded status and resolution it had not been resolved or closed, or had been reopened. ' +
          'Ticket is its key, as its first line writes it. Comments is how many comments and notes with text it had by then. Waiting since is the day of the last of those, ' +
          'or the day when it was opened if it had none.',
        origin: 'derived',
        columns: COLUMNS,
        rows,
        tickets: run,
        day: today,
        concealed: [],
      };
    }
  },
});

function stateAfter(change: Change): 'open' | 'closed' | 'unclear' {
  const value = valueIn(change);
  if (change.record.field.value === 'Resolution')
    return value && !/unresolved|reopened/i.test(value) ? 'closed' : 'open';
  return CLOSED.test(value) ? 'closed' : OPEN.test(value) ? 'open' : 'unclear';
}

/** A status that has no history may have been set on any earlier day, so it must agree with the changes that have one. */
function stateOn(ticket: Ticket, day: IsoDate, today: IsoDate): ReturnType<typeof stateAfter> {
  const [statuses, resolutions] = [changesOf(ticket, 'Status'), changesOf(ticket, 'Resolution')];
  const changes = ticket.changes.filter(
    (change) =>
      (statuses.includes(change) || resolutions.includes(change)) && change.record.date.value <= today,
  );
  const dated = changes.filter(({ record }) => record.basis !== 'final' || record.date.value <= day);
  const [then, last] = [dated.findLast(({ record }) => record.date.value <= day), dated.at(-1)];
  const atLast = last ? stateAfter(last) : 'open';
  const undated = changes.filter(({ record }) => record.basis === 'final');
  const isOdd = (change: Change): boolean =>
    stateAfter(change) !== atLast || /reopened/i.test(valueIn(change));
  const resolution = resolutions.findLast(({ record }) => record.date.value <= day);
  const state = then ? stateAfter(then) : 'open';
  const isTorn = state === 'open' && resolution && stateAfter(resolution) === 'closed';
  return undated.some(isOdd) || isTorn ? 'unclear' : state;
}

function rowOf(ticket: Ticket, day: IsoDate, today: IsoDate): AnswerRow[] {
  const state = stateOn(ticket, day, today);
  const key = { value: ticket.key, key: true } as const;
  if (state === 'closed') return [];
  if (state === 'unclear' || (ticket.opening.knownAt ?? '~') > today)
    return [{ answers: [key], tolerated: true }];
  const shown = ticket.comments.filter(
    ({ record, knownAt = '~' }) => record.date.value <= day && knownAt <= today,
  );
  const written = shown.filter(({ record }) => record.text?.value);
  const last = written.at(-1) ?? ticket.opening;
  // A bare attachment is shown as a comment, and a reader might count it as one.
  const isClear = written.length === shown.length;
  return [
    {
      answers: [
        { ...key, derivation: cellOf(ticket.opening, 'key') },
        {
          value: String(written.length),
          derivation: isClear
            ? { op: 'tally', of: written.map((comment) => cellOf(comment, 'date')) }
            : undefined,
        },
        {
          value: last.record.date.value,
          derivation: last === (shown.at(-1) ?? last) ? cellOf(last, 'date') : undefined,
        },
      ],
    },
  ];
}
