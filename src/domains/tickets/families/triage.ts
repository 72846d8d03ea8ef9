import { groupBy, unique } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import { type Candidate, fewDecoysPass, unrivalled } from '../../../tasks/derive/guards.js';
import { runsOf, varied } from '../../../tasks/jobs/answer-table.js';
import { foldWords } from '../../../text/folding.js';
import { type Change, segmentsOf, type Ticket, valueIn, valuesOf } from '../sources/tracker.js';
import { ticketFamily } from './job.js';

const FILE = 'triage.csv';
/** The fields that say what a ticket is about. A priority or an assignee is somebody's judgement. */
const FIELDS = ['Component', 'Group', 'Label'];
const TICKETS = 100;
const MOST_RUNS = 20;
const FEWEST_ROWS = 4;
const FEWEST_PRECEDENTS = 5;
const AGREEMENT = 0.85;
const MOST_MISSED = 0.1;
/** Only so many of the latest tickets are read as precedents. */
const MOST_PRECEDENTS = 2500;

interface Precedent {
  ticket: Ticket;
  change: Change;
}

export const triage = ticketFamily({
  id: 'tickets-triage',
  title: 'Sort new tickets as earlier ones were sorted',
  needs: 'tickets with a component, group or label that follows from words in their titles',
  *make(tickets, context) {
    for (const field of FIELDS) {
      const sorted = tickets.flatMap((ticket): Precedent[] => {
        const [change, another] = valuesOf(ticket, field);
        return change && !another ? [{ ticket, change }] : [];
      });
      const askable = sorted.filter(({ ticket }) => !ticket.hasTwin && context.isAskable(ticket.opening));
      for (const run of runsOf(askable, TICKETS, FEWEST_ROWS).slice(-MOST_RUNS)) {
        const day = run.at(-1)?.ticket.opened ?? '';
        const earlier = precedentsOn(day, sorted, run);
        const byWord = groupBy(
          earlier.flatMap((precedent) => wordsOf(precedent.ticket).map((word) => ({ word, ...precedent }))),
          ({ word }) => word,
        );
        const led = run.map((own) => ({ ...own, lead: leadOf(own.ticket, byWord) }));
        // Every other value of the field is a decoy, so each lead that people did not follow explains one.
        const decoys = {
          tried: run.length * (unique(earlier.map(({ change }) => valueIn(change))).length - 1),
          explained: led.filter(({ lead, change }) => lead && lead.value !== valueIn(change)).length,
        };
        const rows = varied(
          led.flatMap(({ ticket, change, lead }) =>
            context.witnessed(lead, ({ value }) => value === valueIn(change))
              ? [
                  {
                    ticket,
                    given: [ticket.key, ticket.title],
                    answers: [{ value: lead.value, derivation: lead.derivation() }],
                  },
                ]
              : [],
          ),
        );
        // Among so many words some agree by chance, so the rule as a whole must hold for these tickets too.
        const holds = decoys.explained <= led.filter(({ lead }) => lead).length * MOST_MISSED;
        if (rows.length < FEWEST_ROWS || !holds || !fewDecoysPass(decoys)) continue;
        yield {
          file: FILE,
          brief:
            `The tickets in ${FILE} have not been triaged. Give each the one ${field} that tickets like it have been given here, ` +
            'written as the tracker writes it.',
          columns: ['Ticket', 'Title', field].map((name) => ({ name, type: 'text' })),
          rows,
          tickets: rows.map(({ ticket }) => ticket),
          day,
          concealed: segmentsOf(run.flatMap(({ ticket }) => [...ticket.comments, ...ticket.changes])),
          decoys,
        };
      }
    }
  },
});

const wordsOf = ({ title }: Ticket): string[] => unique(foldWords(title).filter((word) => word.length > 2));

function precedentsOn(day: IsoDate, sorted: readonly Precedent[], asked: readonly Precedent[]): Precedent[] {
  const own = new Set(asked);
  const isKnown = ({ ticket, change }: Precedent): boolean =>
    [ticket.opening, change].every(({ knownAt = '~' }) => knownAt <= day);
  return sorted.filter((one) => !own.has(one) && isKnown(one)).slice(-MOST_PRECEDENTS);
}

/** The value that a word of the title has nearly always led to, unless another word mostly leads elsewhere. */
function leadOf(ticket: Ticket, byWord: ReadonlyMap<string, readonly Precedent[]>): Candidate | undefined {
  const candidates = wordsOf(ticket).flatMap((word): Candidate[] => {
    const all = byWord.get(word) ?? [];
    const [most] = [...groupBy(all, ({ change }) => valueIn(change))].sort(
      (a, b) => b[1].length - a[1].length,
    );
    if (!most) return [];
    const [value, agreeing] = most;
    const isStrong = agreeing.length >= FEWEST_PRECEDENTS && agreeing.length >= all.length * AGREEMENT;
    return [
      {
        value,
        support: { right: agreeing.length, wrong: all.length - agreeing.length },
        // A weak word ranks as the simpler form, which makes it a rival as soon as it is right half of the time.
        complexity: Number(isStrong),
        needs: AGREEMENT,
        convinces: () => isStrong,
        derivation: () => ({
          op: 'precedent',
          rows: agreeing.slice(-7).map(({ change }) => change.id),
          matched: agreeing.slice(-7).map((precedent) => precedent.ticket.opening.id),
          column: 'after',
          where: [{ column: 'title', is: 'words', value: word }],
        }),
      },
    ];
  });
  return unrivalled(candidates);
}
