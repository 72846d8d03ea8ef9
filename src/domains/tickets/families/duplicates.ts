import { unique } from '../../../model/collections.js';
import { likeness, weighted } from '../../../tasks/derive/likeness.js';
import { foldWords } from '../../../text/folding.js';
import { changesOf, segmentsOf, type Ticket, valueIn } from '../sources/tracker.js';
import { ticketFamily } from './job.js';

const FILE = 'duplicate.csv';
const COLUMNS = [
  { name: 'Ticket', type: 'text' },
  { name: 'Repeats', type: 'text' },
] as const;
const FEWEST_EARLIER = 20;
/** Each pair is compared with the whole tracker, so only the latest are tried. */
const MOST_PAIRS = 60;
/** The original must be at least so like the new ticket, and so many times more than any other. */
const LEAST_LIKENESS = 0.15;
const CLEAR_LEAD = 1.3;
const SAYS_DUPLICATE =
  /(?<!not (?:an? )?)\b(?:dup(?:e|licate)? of|duplicates|merged into(?: request| ticket)?)\s+((?:[\w./-]*#|[A-Z][A-Z\d]+-)\d+)/gi;

export const duplicates = ticketFamily({
  id: 'tickets-duplicates',
  title: 'Find the earlier ticket that a new one repeats',
  needs: 'tickets that people marked as duplicates of earlier ones',
  *make(tickets, context) {
    const pairs = duplicatePairs(tickets).filter(
      ({ repeat, original }) => !repeat.hasTwin && !original.hasTwin && context.isAskable(repeat.opening),
    );
    if (pairs.length === 0) return;
    const titles = weighted(tickets.map(({ title }) => foldWords(title)));
    const wholes = weighted(
      tickets.map(({ title, opening }) => foldWords(`${title} ${opening.record.text?.value ?? ''}`)),
    );
    for (const { repeat, original } of pairs.slice(-MOST_PAIRS)) {
      const own = tickets.indexOf(repeat);
      const alike = (at: number): number =>
        [titles, wholes].reduce(
          (total, all) => total + likeness(all[own] ?? new Map(), all[at] ?? new Map()) / 2,
          0,
        );
      const ranked = tickets
        .flatMap((ticket, at) =>
          at !== own && ticket.opened <= repeat.opened ? { ticket, alike: alike(at) } : [],
        )
        .sort((a, b) => b.alike - a.alike);
      const [best, next] = ranked;
      const isClear =
        ranked.length >= FEWEST_EARLIER &&
        best &&
        best.alike >= Math.max(LEAST_LIKENESS, (next?.alike ?? 0) * CLEAR_LEAD);
      const shared = foldWords(repeat.title).filter((word) => foldWords(original.title).includes(word));
      const namesIt = `${repeat.title} ${repeat.opening.record.text?.value}`.includes(original.key);
      if (namesIt) context.drop('the ticket names its original');
      if (
        namesIt ||
        !context.witnessed(
          isClear && shared.length > 0 ? best : undefined,
          ({ ticket }) => ticket === original,
        )
      )
        continue;
      const where = [{ column: 'title', is: 'words' as const, value: unique(shared).join(' ') }];
      const telling = tickets.flatMap(({ comments, changes }) =>
        [...comments, ...changes].filter(
          ({ document, record, knownAt = '' }) =>
            knownAt >= repeat.opened &&
            (document === repeat.opening.document ||
              (knownAt === repeat.opened && record.key.value === original.key)),
        ),
      );
      yield {
        file: FILE,
        brief:
          `The ticket ${repeat.key} has just come in, and it repeats one that is already in the tracker, open or closed. ` +
          `Find that one. Put its key under Repeats in ${FILE}, written as that ticket's first line writes it.`,
        columns: COLUMNS,
        rows: [
          {
            given: [repeat.key],
            answers: [
              {
                value: original.key,
                derivation: { op: 'precedent', rows: [original.opening.id], column: 'key', where },
              },
            ],
          },
        ],
        tickets: [repeat],
        day: repeat.opened,
        concealed: segmentsOf(telling),
      };
    }
  },
});

/**
 * What people marked as duplicates, by a link or in a comment. The later ticket is the repeat, whichever they closed.
 * One that repeats several, or whose original has an earlier duplicate, has more than one right answer.
 */
function duplicatePairs(tickets: readonly Ticket[]): { repeat: Ticket; original: Ticket }[] {
  const places = new Map(tickets.map(({ key }, at) => [key, at]));
  const partners = tickets.map(() => new Set<number>());
  for (const [at, ticket] of tickets.entries()) {
    const linked = changesOf(ticket, 'Link').filter(({ record }) =>
      /duplicate/i.test(record.relation?.value ?? ''),
    );
    const said = ticket.comments.flatMap(({ record }) => [
      ...(record.text?.value ?? '').matchAll(SAYS_DUPLICATE),
    ]);
    for (const key of [...linked.map(valueIn), ...said.map((match) => match[1] ?? '')]) {
      const other = places.get(key) ?? places.get(key.replace(/^#/, ticket.key.replace(/\d+$/, '')));
      if (other === undefined || other === at) continue;
      partners[at]?.add(other);
      partners[other]?.add(at);
    }
  }
  return tickets.flatMap((repeat, at) => {
    const earlier = (of: number): number[] => [...(partners[of] ?? [])].filter((other) => other < at);
    const [first = -1, second] = earlier(at);
    const original = tickets[first];
    return original && second === undefined && earlier(first).length === 0 ? [{ repeat, original }] : [];
  });
}
