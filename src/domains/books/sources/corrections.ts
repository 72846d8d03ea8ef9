import { compareText, groupBy, unique } from '../../../model/collections.js';
import { addDays, daysBetween } from '../../../model/dates.js';
import type { Evidence } from '../../../tasks/evidence.js';
import { foldText, foldWords } from '../../../text/folding.js';
import { lineKey } from '../look-up-keys.js';
import { isOnPartyAccount } from './debts.js';
import { entryOf, isPaper, type Paper, papersIn } from './evidence.js';
import { isOnBank, type Ledger, type LedgerEntry, ledgerEntry, minorOf, netted } from './ledgers.js';

const LONGEST_DELAY_DAYS = 180;

/** The entry for an invoice or a credit note, with what was later done about it. */
export interface Booking {
  entry: LedgerEntry;
  paper: Paper;
  /** Papers with the same party, side and type are each other's precedents. */
  series: string;
  corrections: LedgerEntry[];
  /** A later entry undoes this one or a lookalike, and does not say which. */
  inDoubt?: true;
}

/**
 * Oldest first. A correction has no paper, moves no cash, and takes back a line of an entry that has a paper: so
 * neither a credit note nor the scheduled reversal of an accrual passes for one.
 */
export function bookingsOf(ledger: Ledger, evidence: Evidence): Booking[] {
  const entries = withOpposites(ledger, evidence);
  const bills = papersIn(evidence).filter(({ record }) => ['invoice', 'credit_note'].includes(record.type));
  const byNumber = groupBy(bills, ({ record }) => record.number && foldText(record.number.value));
  const bookings: Booking[] = [];
  const byLine = new Map<string, Booking[]>();
  const byPaper = new Map<Paper, Booking[]>();
  for (const entry of entries.filter(({ postings }) => !postings.some(isOnBank))) {
    const paper = paperOf(entry, byNumber, evidence);
    const undone = unique(linesOf(entry, -1).flatMap((line) => byLine.get(line)?.slice(-20) ?? [])).filter(
      (earlier) => daysBetween(earlier.entry.date, entry.date) <= LONGEST_DELAY_DAYS,
    );
    const cancelled = paper && byPaper.get(paper)?.find(isCancelled);
    if (cancelled) {
      cancelled.corrections.push(entry);
      continue;
    }
    if (!paper || undone.some((earlier) => earlier.paper === paper)) {
      attribute(entry, undone);
      continue;
    }
    const { party, role } = evidence.counterparty(paper.id) ?? {};
    if (!party) continue;
    const booking = { entry, paper, series: `${party.id}/${role}/${paper.record.type}`, corrections: [] };
    bookings.push(booking);
    byPaper.set(paper, [...(byPaper.get(paper) ?? []), booking]);
    for (const line of linesOf(entry, 1))
      byLine.set(line, [...(byLine.get(line)?.slice(-20) ?? []), booking]);
  }
  return bookings;
}

/**
 * A correction may name no party, and so lie in another part of a large half. This adds the entries there that take
 * back a line of the ledger's, and then the look-alikes that those might correct instead.
 */
function withOpposites({ document, entries }: Ledger, evidence: Evidence): LedgerEntry[] {
  const found = new Map<string, LedgerEntry>();
  const opposites = ({ date, postings }: LedgerEntry): LedgerEntry[] => {
    if (postings.some(isOnBank)) return [];
    const keys = postings.map((line) => lineKey(line.record.account.value, -minorOf(line)));
    const days = { since: addDays(date, -LONGEST_DELAY_DAYS), before: addDays(date, LONGEST_DELAY_DAYS + 1) };
    return evidence
      .elsewhere(['posting'], keys, days)
      .flatMap((line) => (line.document === document ? ledgerEntry([...entryOf(evidence, line)]) : []))
      .filter((entry) => !found.has(entry.id) && found.set(entry.id, entry));
  };
  entries.flatMap(opposites).forEach(opposites);
  return [...entries, ...found.values()].sort((a, b) => compareText(a.date, b.date));
}

/** Reversed in full, with no other entry for its paper standing: the next one for that paper takes its place. */
function isCancelled({ entry, corrections }: Booking, _at: number, all: readonly Booking[]): boolean {
  return all.length === 1 && netted([entry, ...corrections].flatMap(({ nets }) => [...nets])).size === 0;
}

function linesOf({ postings }: LedgerEntry, sign: number): string[] {
  return postings
    .filter((posting) => !isOnPartyAccount(posting))
    .map((posting) => `${posting.record.account.value} ${sign * minorOf(posting)}`);
}

/** The linker gives a paper one entry, so a second one is found by the number that it carries. */
function paperOf(entry: LedgerEntry, byNumber: Map<string, Paper[]>, evidence: Evidence): Paper | undefined {
  const owed = entry.postings.find(isOnPartyAccount);
  if (!owed) return undefined;
  const party = evidence.counterparty(owed.id)?.party;
  const numbered = (byNumber.get(foldText(entry.reference ?? '')) ?? []).filter(
    ({ id }) => party !== undefined && evidence.counterparty(id)?.party === party,
  );
  if (numbered.length === 1) return numbered[0];
  return evidence
    .linksFrom(owed.id, 'books')
    .flatMap(({ to, sure }) => (sure && evidence.record(to)) || [])
    .find(isPaper);
}

function attribute(correction: LedgerEntry, undone: Booking[]): void {
  const texts = correction.postings.flatMap(({ record }) => [record.reference?.value, record.text?.value]);
  const words = ` ${foldWords(texts.join(' ')).join(' ')} `;
  const quoted = undone.filter(
    ({ entry }) => entry.reference && words.includes(` ${foldWords(entry.reference).join(' ')} `),
  );
  const candidates = quoted.length > 0 ? quoted : undone;
  // Where a paper was posted twice, the second entry is the wrong one.
  if (unique(candidates.map(({ paper }) => paper)).length === 1)
    candidates.at(-1)?.corrections.push(correction);
  else for (const booking of candidates) booking.inDoubt = true;
}
