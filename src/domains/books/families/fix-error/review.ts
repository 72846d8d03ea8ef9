import { groupBy, unique } from '../../../../model/collections.js';
import { daysBetween } from '../../../../model/dates.js';
import { formatMoney } from '../../../../model/money.js';
import type { Call } from '../../../../model/task.js';
import type { MiningContext, WorkItem } from '../../../../tasks/family.js';
import { type BookedPaper, type Nets, solveJournal } from '../../solvers/journal.js';
import { type Booking, bookingsOf } from '../../sources/corrections.js';
import { journalCall, journalRule } from '../../sources/journal-answer.js';
import { type Ledger, type Month, monthOf, netted, opposite, sameNets } from '../../sources/ledgers.js';
import { CONFIRMED, POSTED_TO } from '../../tools/review.js';

/** An entry that nobody corrected counts as right only if the books continue for this many days. */
const FOLLOW_UP_DAYS = 30;
const MOST_PRECEDENTS = 24;

export interface Reviewed {
  booking: Booking;
  /** What its correction moved. Empty for an entry that was right. */
  repair: Nets;
  item: WorkItem;
}

export interface Review {
  month: Month;
  reviewed: Reviewed[];
  /** Corrections of the month's entries that were made before it ended. */
  hide: string[];
}

export const REVIEW_RULES =
  'An entry is right if it agrees with its document, and uses the accounts and the treatment of tax that we have ' +
  'used for that party before, allowing for corrections; where a party has gone to more than one account, what was ' +
  'supplied decides. Confirm an entry that is right. Correct one that is wrong, by one journal for the difference ' +
  'or by reversing it and posting it afresh. If a document was posted twice, the first entry stands and the second ' +
  'is reversed.';

/** Each month's entries for invoices and credit notes, as they stood when it ended. */
export function* reviewsOf(ledger: Ledger, context: MiningContext): Generator<Review> {
  const bookings = bookingsOf(ledger, context.evidence);
  const bySeries = groupBy(bookings, ({ series }) => series);
  for (const [name, members] of groupBy(bookings, ({ entry }) => entry.date.slice(0, 7))) {
    const month = monthOf(`${name}-01`);
    const reviewed = members
      .filter(({ entry }) => context.mayAsk({ case: entry.postings[0]?.case, knownAt: entry.date }))
      .flatMap((booking) => review(booking, bySeries.get(booking.series) ?? [], ledger, context) ?? []);
    const early = reviewed
      .flatMap(({ booking }) => booking.corrections)
      .filter(({ date }) => date < month.next);
    yield { month, reviewed, hide: early.flatMap(({ rows }) => rows) };
  }
}

function review(
  booking: Booking,
  series: readonly Booking[],
  ledger: Ledger,
  context: MiningContext,
): Reviewed | undefined {
  const { entry, paper, corrections } = booking;
  const month = monthOf(entry.date);
  const repair = netted(corrections.flatMap(({ nets }) => [...nets]));
  const obstacle = obstacleTo(booking, repair, ledger);
  if (obstacle) {
    context.drop(obstacle);
    return undefined;
  }
  const before = series.slice(0, series.indexOf(booking));
  const earlier = before.filter((other) => other.entry.date < month.first).slice(-MOST_PRECEDENTS);
  const precedents = earlier.flatMap((other) => asCorrected(other, month));
  const first = before.find((other) => other.paper === paper);
  const repairTo = (right: Nets | undefined): Nets | undefined =>
    right && netted([...right, ...opposite(entry.nets)]);
  const answer = repairTo(first ? new Map() : solveJournal(paper.record, precedents));
  if (!context.witnessed(answer, (found) => sameNets(found, repair))) return undefined;

  const { id, currency } = entry;
  const confirm: Call = { tool: 'confirm_entry', arguments: { item: id } };
  const reverse: Call = { tool: 'reverse', arguments: { item: id } };
  const doing = (nets: Nets | undefined): Call[] => [nets?.size ? journalCall(id, nets, currency) : confirm];
  const right = netted([...entry.nets, ...repair]);
  const repost = right.size > 0 ? [journalCall(id, right, currency)] : [];
  const looksRepeated = before.some((other) => sameNets(other.entry.nets, entry.nets));
  const item: WorkItem = {
    id,
    facts: factsOf(booking),
    currency,
    subjects: [id],
    case: entry.postings[0]?.case,
    party: context.evidence.counterparty(paper.id)?.party,
    rules: [{ type: 'fields', book: CONFIRMED, expected: { confirmed: { match: 'exact', anyOf: ['yes'] } } }],
    solution: doing(repair),
    mistakes: { 'a right entry reversed': [reverse] },
    heuristics: {
      "a repeated number is a double, else the party's last accounts": doing(
        repairTo(first ? new Map() : solveJournal(paper.record, precedents.slice(-1))),
      ),
      'confirm everything': [confirm],
      'reverse every repeated amount': doing(looksRepeated ? opposite(entry.nets) : undefined),
      "party's last accounts": doing(repairTo(solveJournal(paper.record, precedents.slice(-1)))),
    },
    evidence: [
      paper.document,
      id,
      ...(first ? [first] : earlier.slice(-1)).map((other) => other.entry.id),
    ].map((source) => ({ source, quotes: [] })),
    concealed: corrections.flatMap(({ rows }) => rows),
  };
  if (repair.size === 0) return { booking, repair, item };
  const fault: Partial<WorkItem> = {
    exception: true,
    rules: [journalRule(repair, ledger)],
    mistakes: {
      'a wrong entry confirmed': [confirm],
      ...(right.size > 0 && {
        'reversed and not posted afresh': [reverse],
        'posted afresh and not reversed': repost,
      }),
    },
    alternatives: { 'reversed and posted afresh': [reverse, ...repost] },
  };
  return { booking, repair, item: { ...item, ...fault } };
}

function obstacleTo({ entry, paper, inDoubt }: Booking, repair: Nets, ledger: Ledger): string | undefined {
  if (inDoubt) return 'a later correction may or may not be its own';
  if (!paper.knownAt || paper.knownAt >= monthOf(entry.date).next) return 'its document came after the month';
  if (repair.size === 0 && daysBetween(entry.date, ledger.lastDay) < FOLLOW_UP_DAYS)
    return 'the books end too soon to show that it was never corrected';
  return undefined;
}

/** An earlier entry as the reviewer finds it: with the corrections made by then, and not at all if reversed. */
function asCorrected({ entry, paper, corrections }: Booking, { next }: Month): BookedPaper[] {
  const made = corrections.filter(({ date }) => date < next);
  const nets = netted([entry, ...made].flatMap((part) => [...part.nets]));
  return nets.size > 0 ? [{ paper: paper.record, nets }] : [];
}

function factsOf({ entry: { date, reference, postings, nets, currency } }: Booking): Record<string, string> {
  const party = unique(postings.flatMap(({ record }) => record.party?.value ?? [])).join(', ');
  const lines = [...nets].map(([account, minor]) => [POSTED_TO + account, formatMoney({ minor, currency })]);
  return { date, ...(reference && { reference }), ...(party && { party }), ...Object.fromEntries(lines) };
}
