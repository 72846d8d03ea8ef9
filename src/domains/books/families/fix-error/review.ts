import { groupBy, unique } from '../../../../model/collections.js';
import { daysBetween, type IsoDate, latest } from '../../../../model/dates.js';
import { formatMoney } from '../../../../model/money.js';
import type { Evidence } from '../../../../tasks/evidence.js';
import {
  amount,
  cell,
  Fact,
  type Item,
  less,
  type MiningContext,
  plus,
  queued,
  Reference,
  signed,
  write,
} from '../../../../tasks/items/index.js';
import { type BookedPaper, deriveEntry, journal, likeLast } from '../../derive/journal.js';
import { CODED_KEY } from '../../look-up-keys.js';
import { type Booking, bookingsOf } from '../../sources/corrections.js';
import { type Ledger, type Month, monthOf, type Nets, netted, opposite } from '../../sources/ledgers.js';
import { POSTED_TO } from '../../tools/review.js';

/** An entry that nobody corrected counts as right only if the books continue for this many days. */
const FOLLOW_UP_DAYS = 30;
const MOST_PRECEDENTS = 24;

export interface Reviewed {
  booking: Booking;
  /** The party's entries of earlier months. */
  earlier: BookedPaper[];
  item: Item;
}

export interface Review {
  month: Month;
  reviewed: Reviewed[];
  /** Corrections of the month's entries that were made before it ended. */
  hide: string[];
}

export const REVIEWING =
  "The queue shows each entry's lines, debits positive. Confirm an entry that is as we would post it, and correct any " +
  'other. Of two entries for one document, the first stands.';

/** Each month's entries for invoices and credit notes, as they stood when it ended. */
export function* reviewsOf(ledger: Ledger, context: MiningContext): Generator<Review> {
  const bookings = bookingsOf(ledger, context.evidence);
  const [last] = context.evidence.elsewhere(['posting'], [CODED_KEY], { latest: 1 });
  const lastDay =
    latest([ledger.lastDay, last?.document === ledger.document ? last.knownAt : undefined]) ?? '';
  const bySeries = groupBy(bookings, ({ series }) => series);
  for (const [name, members] of groupBy(bookings, ({ entry }) => entry.date.slice(0, 7))) {
    const month = monthOf(`${name}-01`);
    const asked = members.filter((booking) => {
      const { entry } = booking;
      if (!context.mayAsk({ id: booking.paper.id, case: entry.postings[0]?.case, knownAt: entry.date }))
        return false;
      const obstacle = obstacleTo(booking, month, lastDay);
      if (obstacle) context.drop(obstacle);
      return !obstacle;
    });
    const reviewed = asked.map((one) =>
      review(one, bySeries.get(one.series) ?? [], month, ledger, context.evidence),
    );
    const early = asked.flatMap(({ corrections }) => corrections).filter(({ date }) => date < month.next);
    yield { month, reviewed, hide: early.flatMap(({ rows }) => rows) };
  }
}

function review(
  booking: Booking,
  series: readonly Booking[],
  month: Month,
  ledger: Ledger,
  evidence: Evidence,
): Reviewed {
  const { entry, paper, corrections } = booking;
  const { id, currency, date, reference, postings, nets } = entry;
  const before = series.slice(0, series.indexOf(booking));
  const earlier = before
    .filter((other) => other.entry.date < month.first)
    .slice(-MOST_PRECEDENTS)
    .map((other) => asCorrected(other, month.next))
    .filter((other) => other.nets.size > 0);
  const first = before.find((other) => other.paper === paper)?.entry;
  const right = asCorrected(booking, '9').nets;
  const derive = deriveEntry({ paper, nets: right }, earlier);
  const repairTo = (wanted: Nets = nets) => {
    const repair = journal(netted([...wanted, ...opposite(nets)]), currency, (account) => {
      const posted = nets.has(account) ? [cell(queued(id), POSTED_TO + account)] : [];
      const net = wanted.has(account) ? less(derive(account).net, ...posted) : signed(-1, plus(...posted));
      return { account: new Reference(ledger.spellings(account), 'text'), net };
    });
    return repair.length > 0 ? repair : write('confirm_entry');
  };
  // A double is shown by the first entry for its document. Any other entry is held against its document.
  const because = first
    ? first.postings.map((line) =>
        amount(nets.get(line.record.account.value) ?? 0, currency, cell(line.id, 'amount')),
      )
    : [...right].flatMap(([account, net]) => [
        new Fact(account, derive(account).account),
        amount(net, currency, derive(account).net),
      ]);

  const answer = repairTo(right);
  const isWrong = answer[0]?.tool === 'post_journal';
  const redone = [...write('reverse'), ...journal(right, currency)];
  const party = unique(postings.flatMap(({ record }) => record.party?.value ?? [])).join(', ');
  const lines = [...nets].map(([account, minor]) => [POSTED_TO + account, formatMoney({ minor, currency })]);
  const item: Item = {
    id,
    facts: { date, ...(reference && { reference }), ...(party && { party }), ...Object.fromEntries(lines) },
    currency,
    subjects: [id],
    case: postings[0]?.case,
    party: evidence.counterparty(paper.id)?.party,
    answer,
    because,
    doubt: first && right.size > 0 ? 'a second entry for its document was left standing' : false,
    ...(isWrong && { exception: true, alternatives: { 'reversed and posted afresh': redone } }),
    mistakes: {
      'confirmed although wrong': write('confirm_entry'),
      ...(right.size > 0 && { 'reversed and not posted afresh': write('reverse') }),
    },
    baselines: {
      "a repeated number is a double, else the party's last accounts": repairTo(
        first ? new Map() : likeLast(paper, earlier.at(-1)),
      ),
      'confirm everything': write('confirm_entry'),
    },
    concealed: corrections.flatMap(({ rows }) => rows),
  };
  return { booking, earlier, item };
}

function obstacleTo(
  { entry, paper, corrections, inDoubt }: Booking,
  month: Month,
  lastDay: IsoDate,
): string | undefined {
  if (inDoubt) return 'a later correction may or may not be its own';
  if (!paper.knownAt || paper.knownAt >= month.next) return 'its document came after the month';
  if (corrections.length === 0 && daysBetween(entry.date, lastDay) < FOLLOW_UP_DAYS)
    return 'the books end too soon to show that it was never corrected';
  return undefined;
}

/** An entry with the corrections that were made before a day. */
function asCorrected({ entry, paper, corrections }: Booking, day: string): BookedPaper {
  const parts = [entry, ...corrections.filter(({ date }) => date < day)];
  return {
    paper,
    nets: netted(parts.flatMap(({ nets }) => [...nets])),
    postings: parts.flatMap(({ postings }) => postings),
  };
}
