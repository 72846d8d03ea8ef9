import { compareText, groupBy, largest, sum, unique } from '../../../../model/collections.js';
import { earliest, type IsoDate, latest } from '../../../../model/dates.js';
import { NO_CURRENCY } from '../../../../model/money.js';
import type { Call } from '../../../../model/task.js';
import { type Evidence, sourceOf } from '../../../../tasks/evidence.js';
import {
  flagged,
  type MiningContext,
  type Wording,
  type WorkItem,
  type Worklist,
} from '../../../../tasks/family.js';
import { sumsNamed } from '../../../../tasks/solvers/mail-words.js';
import { windowsOf } from '../../../../tasks/windows.js';
import { type BookedPaper, type Nets, solveJournal } from '../../solvers/journal.js';
import { entryOf, isPosting, type Paper, type Posting, papersIn } from '../../sources/evidence.js';
import { journalCall, journalRule } from '../../sources/journal-answer.js';
import { isOnPartyAccount } from '../../sources/payments.js';

const ALREADY_POSTED = 'already_posted';
const LARGEST_FIGURE = 'a known number is a copy, else the largest figure booked as last time';

export interface Booked extends BookedPaper {
  id: string;
  found: Paper;
  postings: Posting[];
  /** The first and the last day on which the paper or one of its postings became known. */
  from: IsoDate;
  until: IsoDate;
  /** Papers with the same party, side and type are each other's precedents. */
  series: string;
  side: string;
}

/** Invoices and credit notes lie in the inbox, and the ledger ends before the first of them. */
export function* paperWorklists(context: MiningContext): Generator<Worklist> {
  const { evidence } = context;
  const booked = papersIn(evidence)
    .flatMap((paper) => bookedPaper(paper, evidence))
    .sort((a, b) => compareText(a.until, b.until));
  const bySeries = groupBy(booked, ({ series }) => series);
  const charts = evidence.documents
    .filter(({ kind, knownAt }) => kind === 'chart_of_accounts' && !knownAt)
    .map(({ id }) => id);
  // A party's first paper is not asked about. It serves as a precedent, and the view would otherwise end before any.
  const askable = booked.filter(({ found, series, from }) => {
    if (!context.mayAsk(found)) return false;
    const follows = (bySeries.get(series)?.[0]?.until ?? from) < from;
    if (!follows) context.drop('its party has no earlier entry to go by');
    return follows;
  });
  for (const sameSide of groupBy(askable, ({ side }) => side).values()) {
    const resent = resentCopies(
      booked.filter(({ side }) => side === sameSide[0]?.side),
      context,
    );
    for (const { first, last: lastDay, members } of windowsOf(sameSide, ({ from }) => from)) {
      const again = resent.filter(({ day, paper }) => day >= first && day <= lastDay && paper.until < first);
      const isEarlier = ({ until }: Booked): boolean => until < first;
      const items = members.flatMap(
        (paper) => journalItem(paper, (bySeries.get(paper.series) ?? []).filter(isEarlier), context) ?? [],
      );
      const last = booked.findLast(isEarlier);
      const ledger = evidence.document(last?.postings[0]?.document ?? '');
      const today = latest(members.map(({ until }) => until)) ?? first;
      yield {
        origin: 'observed',
        items: [...items, ...again.flatMap(({ item }) => item() ?? [])],
        flagReasons: { [ALREADY_POSTED]: 'The ledger already has an entry for this document.' },
        view: { before: first, hide: [], show: charts },
        tools: ['post_journal'],
        hardestApart: true,
        bystander: last?.id,
        brief: (wording) => brief(wording, `"${ledger?.path}" (${ledger?.id})`, today),
      };
    }
  }
}

/** Copies that came in after their paper was posted, and that nobody posted again. */
function resentCopies(
  booked: readonly Booked[],
  { evidence, mayAsk }: MiningContext,
): { paper: Booked; day: IsoDate; item(): WorkItem | undefined }[] {
  const entriesOf = groupBy(
    evidence.records('posting').filter(isOnPartyAccount),
    ({ record }) => `${record.reference?.value}/${record.amount.value.minor}`,
  );
  return booked.flatMap((paper) => {
    const copies = evidence.copiesOf(paper.id).flatMap((id) => evidence.document(id) ?? []);
    const copy = copies.find(({ knownAt = '' }) => knownAt > paper.until);
    const owed = paper.postings.find(isOnPartyAccount);
    const { reference, amount } = owed?.record ?? {};
    if (!copy?.knownAt || !owed || !reference) return [];
    if (entriesOf.get(`${reference.value}/${amount?.value.minor}`)?.length !== 1) return [];
    const { id } = copy;
    const currency = paper.paper.total?.value.currency ?? NO_CURRENCY;
    const posting = [journalCall(id, paper.nets, currency)];
    const item = (): WorkItem | undefined =>
      mayAsk(copy)
        ? {
            ...flagged(id, ALREADY_POSTED),
            id,
            facts: { document: id },
            currency,
            inInbox: true,
            subjects: [id],
            case: copy.case,
            mistakes: { 'posted a second time': posting },
            heuristics: {
              "party's last accounts": posting,
              [LARGEST_FIGURE]: flagged(id, ALREADY_POSTED).solution,
            },
            evidence: [id, sourceOf(owed)].map((source) => ({ source, quotes: [reference.value] })),
            concealed: [],
          }
        : undefined;
    return [{ paper, day: copy.knownAt, item }];
  });
}

export function bookedPaper(found: Paper, evidence: Evidence): Booked[] {
  const links = evidence.linksTo(found.id, 'books');
  const linked = links.flatMap(({ from }) => evidence.record(from) ?? []).filter(isPosting);
  const postings = unique(linked.flatMap((posting) => entryOf(evidence, posting)));
  const counterparty = evidence.counterparty(found.id);
  const copies = evidence.copiesOf(found.document).map((copy) => evidence.document(copy)?.knownAt);
  const postedOn = postings.map(({ knownAt }) => knownAt);
  const [from, until] = [earliest([...copies, ...postedOn]), latest([found.knownAt, ...postedOn])];
  if (postings.length === 0 || !links.every(({ sure }) => sure) || !counterparty || !from || !until)
    return [];
  const byAccount = [...groupBy(postings, ({ record }) => record.account.value)];
  const netted = byAccount.map(
    ([account, lines]) => [account, sum(lines.map(({ record }) => record.amount.value.minor))] as const,
  );
  const nets: Nets = new Map(netted.filter(([, net]) => net !== 0));
  const series = `${counterparty.party.id}/${counterparty.role}/${found.record.type}`;
  return [
    {
      id: found.document,
      found,
      paper: found.record,
      postings,
      nets,
      from,
      until,
      series,
      side: counterparty.role,
    },
  ];
}

export function journalItem(
  booked: Booked,
  precedents: Booked[],
  context: MiningContext,
): WorkItem | undefined {
  const { id, found, paper, nets, postings } = booked;
  const previous = precedents.at(-1);
  if (!previous) {
    context.drop('its party has no earlier entry to go by');
    return undefined;
  }
  const agrees = (answer: Nets): boolean =>
    answer.size === nets.size && [...answer].every(([account, net]) => nets.get(account) === net);
  if (!context.witnessed(solveJournal(paper, precedents), agrees)) return undefined;

  const currency = paper.total?.value.currency ?? NO_CURRENCY;
  const posting = (entry: Nets | undefined): Call[] =>
    entry ? [journalCall(id, new Map([...entry].sort(([a], [b]) => compareText(a, b))), currency)] : [];
  const spellings = (account: string): string[] => {
    const name = postings.find(({ record }) => record.account.value === account)?.record.accountName?.value;
    return name && name !== account ? [account, `${account} ${name}`] : [account];
  };
  return {
    id,
    facts: { document: id },
    currency,
    inInbox: true,
    subjects: [id],
    case: found.case,
    party: context.evidence.counterparty(found.id)?.party,
    rules: [journalRule(nets, { spellings })],
    solution: posting(nets),
    heuristics: {
      "party's last accounts": posting(solveJournal(paper, [previous])),
      [LARGEST_FIGURE]: posting(scaled(previous, largest(sumsNamed(context.world.textOf(id)), 0))),
      'copy the last entry': posting(previous.nets),
    },
    evidence: [
      { source: id, quotes: [] },
      ...previous.postings.map((line) => ({ source: sourceOf(line), quotes: [] })),
    ],
    concealed: postings.flatMap(({ row }) => row ?? []),
  };
}

/** An earlier entry's rate of tax and its biggest account, for another total. */
function scaled({ paper, nets }: BookedPaper, gross: number): Nets | undefined {
  const [total, tax] = [Math.abs(paper.total?.value.minor ?? 0), Math.abs(paper.tax?.value.minor ?? 0)];
  const lines = [...nets].sort(([, a], [, b]) => Math.abs(b) - Math.abs(a));
  const taxLine = lines.findLast(([, net]) => Math.abs(net) === tax);
  const [control, body] = lines.filter((line) => line !== taxLine);
  if (!control || !body || !gross || total <= tax) return undefined;
  const percent = Math.round((200 * tax) / (total - tax)) / 2;
  const owed = Math.sign(control[1]) * gross;
  const taxed = taxLine ? Math.sign(owed) * Math.round((gross * percent) / (100 + percent)) : 0;
  const entry: Nets = new Map([
    [control[0], owed],
    [body[0], taxed - owed],
  ]);
  return taxLine && taxed ? entry.set(taxLine[0], -taxed) : entry;
}

function brief(wording: Wording, ledger: string, today: IsoDate): string {
  const papers = wording.counted('document');
  const opening = wording.oneOf(
    `It is ${today}, and the inbox holds ${papers} that are not in the ledger yet.`,
    `As of ${today} we have ${papers} waiting to be posted. Please get them into the ledger.`,
    `Today is ${today}. I want the books complete, so please post the ${papers} in the inbox.`,
  );
  return (
    `${opening}\n\nPost one journal entry for each invoice or credit note, with the accounts and the treatment of tax ` +
    'that we have used for that party before. Where a party has gone to more than one account, what was supplied ' +
    `decides, line by line. Do not post payments. Flag a copy of a document that already has its entry as ${ALREADY_POSTED}. The ledger so far is in ${ledger}.`
  );
}
