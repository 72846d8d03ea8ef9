import { compareText, groupBy, unique } from '../../../../model/collections.js';
import { earliest, type IsoDate, latest } from '../../../../model/dates.js';
import { NO_CURRENCY } from '../../../../model/money.js';
import { LEAST_SUPPORT } from '../../../../tasks/derive/guards.js';
import type { Evidence } from '../../../../tasks/evidence.js';
import {
  cell,
  Fact,
  flag,
  type Item,
  type MiningContext,
  type Queue,
  windowsOf,
  words,
} from '../../../../tasks/items/index.js';
import { type BookedPaper, deriveEntry, journal, likeLast } from '../../derive/journal.js';
import { isOnPartyAccount } from '../../sources/debts.js';
import { entryOf, isPosting, type Paper, papersIn } from '../../sources/evidence.js';
import { chartsOf, minorOf, netted, spellingsAmong } from '../../sources/ledgers.js';
import { inInbox, titleOf } from '../inbox.js';

const ALREADY_POSTED = 'already_posted';
export const LAST_ACCOUNTS = "a known number is a copy, else the party's last accounts";

export interface Booked extends BookedPaper {
  id: string;
  /** The first and the last day on which the paper or one of its postings became known. */
  from: IsoDate;
  until: IsoDate;
  /** Papers with the same party, side and type are each other's precedents. */
  series: string;
  side: string;
}

/** Invoices and credit notes lie in the inbox, and the ledger ends before the first of them. */
export function* paperQueues(context: MiningContext): Generator<Queue> {
  const { evidence } = context;
  const booked = papersIn(evidence)
    .flatMap((paper) => bookedPaper(paper, evidence))
    .sort((a, b) => compareText(a.until, b.until));
  const bySeries = groupBy(booked, ({ series }) => series);
  const resent = resentCopies(booked, context);
  // A party's first papers are not asked about. They serve as precedents, and the view would otherwise end before any.
  const askable = booked.filter(({ paper, series, from }) => {
    if (!context.mayAsk(paper)) return false;
    const follows = (bySeries.get(series)?.[LEAST_SUPPORT - 1]?.until ?? from) < from;
    if (!follows) context.drop('its party has too few earlier entries to go by');
    return follows;
  });
  for (const [side, sameSide] of groupBy(askable, (one) => one.side))
    for (const { first, last, members } of windowsOf(sameSide, ({ from }) => from)) {
      const isEarlier = ({ until }: Booked): boolean => until < first;
      const again = resent.filter(
        ({ day, of }) => of.side === side && day >= first && day <= last && isEarlier(of),
      );
      const ledger = titleOf(booked.findLast(isEarlier)?.postings[0]?.document, evidence);
      const earlier = new Map(
        unique(members.map(({ series }) => series)).map((series) => [
          series,
          bySeries.get(series)?.filter(isEarlier),
        ]),
      );
      yield {
        origin: 'observed',
        items: [
          ...members.map((one) => journalItem(one, earlier.get(one.series) ?? [], evidence)),
          ...again.flatMap(({ item }) => (context.mayAsk(evidence.document(item.id) ?? {}) ? item : [])),
        ],
        flagReasons: { [ALREADY_POSTED]: 'The ledger already has an entry for this document.' },
        view: { before: first, hide: [], show: chartsOf(evidence) },
        tools: ['post_journal'],
        hardestApart: true,
        brief: ({ counted }) =>
          `It is ${latest(members.map(({ until }) => until))}, and the inbox holds ${counted('document')} for the ledger.\n\n` +
          `Post each invoice and credit note as we would, and no payments. Flag one that has its entry as ${ALREADY_POSTED}. ` +
          `The ledger so far is in ${ledger}.`,
      };
    }
}

/** Copies that came in after their paper was posted, and that nobody posted again. */
function resentCopies(
  booked: readonly Booked[],
  { evidence }: MiningContext,
): { of: Booked; day: IsoDate; item: Item }[] {
  const entriesOf = groupBy(
    booked.length > 0 ? evidence.records('posting').filter(isOnPartyAccount) : [],
    (posting) => `${posting.record.reference?.value}/${minorOf(posting)}`,
  );
  return booked.flatMap((of) => {
    const copies = evidence.copiesOf(of.id).flatMap((id) => evidence.document(id) ?? []);
    const copy = copies.find(({ knownAt = '' }) => knownAt > of.until);
    const owed = of.postings.find(isOnPartyAccount);
    const reference = owed?.record.reference?.value;
    if (!copy?.knownAt || !owed || entriesOf.get(`${reference}/${minorOf(owed)}`)?.length !== 1) return [];
    const item: Item = {
      ...inInbox(of.paper, evidence, copy.id),
      answer: flag(ALREADY_POSTED),
      because: [new Fact(of.paper.record.number?.value ?? '', cell(owed.id, 'reference'))],
      mistakes: { 'posted a second time': journal(of.nets, owed.record.amount.value.currency) },
      baselines: { [LAST_ACCOUNTS]: flag(ALREADY_POSTED) },
    };
    return [{ of, day: copy.knownAt, item }];
  });
}

export function bookedPaper(paper: Paper, evidence: Evidence): Booked[] {
  const links = evidence.linksTo(paper.id, 'books');
  const linked = links.flatMap(({ from }) => evidence.record(from) ?? []).filter(isPosting);
  const postings = unique(linked.flatMap((posting) => entryOf(evidence, posting)));
  const { party, role = '' } = evidence.counterparty(paper.id) ?? {};
  const copies = evidence.copiesOf(paper.document).map((copy) => evidence.document(copy)?.knownAt);
  const postedOn = postings.map(({ knownAt }) => knownAt);
  const [from, until] = [earliest([...copies, ...postedOn]), latest([paper.knownAt, ...postedOn])];
  if (postings.length === 0 || !links.every(({ sure }) => sure) || !party || !from || !until) return [];
  const nets = netted(postings.map((posting) => [posting.record.account.value, minorOf(posting)]));
  const series = `${party.id}/${role}/${paper.record.type}`;
  return [{ id: paper.document, paper, postings, nets, from, until, series, side: role }];
}

export function journalItem(booked: BookedPaper, earlier: readonly BookedPaper[], evidence: Evidence): Item {
  const { paper, nets, postings } = booked;
  const currency = paper.record.total?.value.currency ?? NO_CURRENCY;
  const [derive, spellings] = [deriveEntry(booked, earlier), spellingsAmong(postings)];
  return {
    ...inInbox(paper, evidence),
    answer: journal(nets, currency, (code) => {
      const { account, net } = derive(code);
      return { account: words(spellings(code), account), net };
    }),
    baselines: { [LAST_ACCOUNTS]: journal(likeLast(paper, earlier.at(-1)), currency) },
    concealed: postings.flatMap(({ row }) => row ?? []),
  };
}
