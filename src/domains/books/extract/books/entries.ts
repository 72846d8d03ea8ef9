import { confirm } from '../../../../extract/fields.js';
import { groupBy, sum, unique } from '../../../../model/collections.js';
import { formatMoney } from '../../../../model/money.js';
import type { PostingRecord } from '../../records.js';

export interface LoosePosting {
  posting: PostingRecord;
  /** What the entry-number column says, which may be constant, per batch or per line. */
  number?: string;
}

type Key = (line: LoosePosting) => string | undefined;

const minorOf = ({ posting }: LoosePosting): number => posting.amount.value.minor;
const journalOf = ({ posting }: LoosePosting): string => posting.journal?.value ?? '';
const dayOf = (line: LoosePosting): string => `${journalOf(line)}\n${line.posting.date.value}`;
const paperOf = (line: LoosePosting): string => `${dayOf(line)}\n${line.posting.reference?.value ?? ''}`;
const wordingOf = (line: LoosePosting): string => `${paperOf(line)}\n${line.posting.text?.value ?? ''}`;

function balances(postings: PostingRecord[]): boolean {
  // Where each currency's amounts cancel out, all of them together do.
  if (postings.reduce((total, { amount }) => total + amount.value.minor, 0) !== 0) return false;
  const currency = postings[0]?.amount.value.currency;
  if (postings.every(({ amount }) => amount.value.currency === currency)) return postings.length > 1;
  const byCurrency = groupBy(postings, ({ amount }) => amount.value.currency);
  return [...byCurrency.values()].every((same) => sum(same.map(({ amount }) => amount.value.minor)) === 0);
}

const isBalanced = (lines: LoosePosting[]): boolean => balances(lines.map(({ posting }) => posting));

function runsOf(lines: LoosePosting[], keyOf: Key): LoosePosting[][] {
  const runs: LoosePosting[][] = [];
  let previous: string | undefined;
  for (const line of lines) {
    const key = keyOf(line);
    if (key !== undefined && key !== previous) runs.push([]);
    if (key !== undefined) runs.at(-1)?.push(line);
    previous = key;
  }
  return runs;
}

const groupsOf = (lines: LoosePosting[], keyOf: Key): LoosePosting[][] => [...groupBy(lines, keyOf).values()];

/** Self-charged tax follows its invoice with the same words and balances by itself, on other accounts. */
function continues(entry: LoosePosting[], next: LoosePosting[]): boolean {
  const [last, first] = [entry.at(-1), next[0]];
  if (!last || !first || next.every((line) => minorOf(line) === 0)) return true;
  const accounts = new Set(entry.slice(-50).map(({ posting }) => posting.account.value));
  const described = first.posting.text ?? first.posting.reference;
  return (
    described !== undefined &&
    wordingOf(last) === wordingOf(first) &&
    !next.some(({ posting }) => accounts.has(posting.account.value))
  );
}

/** Cuts wherever the running balance comes back to where it was. Lines that never do are passed over. */
function cutAtZero(lines: LoosePosting[]): LoosePosting[][] {
  const totals = [0];
  for (const line of lines) totals.push((totals.at(-1) ?? 0) + minorOf(line));
  const returnsAt: (number | undefined)[] = [];
  const nextAt = new Map<number, number>();
  for (let at = lines.length; at >= 0; at--) {
    returnsAt[at] = nextAt.get(totals[at] ?? 0);
    nextAt.set(totals[at] ?? 0, at);
  }
  const entries: LoosePosting[][] = [];
  for (let at = 0; at < lines.length; at = returnsAt[at] ?? at + 1) {
    if (returnsAt[at] === undefined) continue;
    const [entry, next] = [entries.at(-1), lines.slice(at, returnsAt[at])];
    if (entry && continues(entry, next)) for (const line of next) entry.push(line);
    else entries.push(next);
  }
  return entries;
}

function isOnePaper(lines: LoosePosting[]): boolean {
  const [first] = lines;
  const reference = lines.find(({ posting }) => posting.reference)?.posting.reference?.value;
  return lines.every(
    (line) =>
      line.posting.date.value === first?.posting.date.value &&
      journalOf(line) === journalOf(first) &&
      (line.posting.reference?.value ?? reference) === reference,
  );
}

/** From the surest evidence to the weakest. Each way gets the lines that are still loose. */
function waysToGroup(numbered: boolean): ((lines: LoosePosting[]) => LoosePosting[][])[] {
  const cut = (groups: LoosePosting[][]): LoosePosting[][] => groups.filter(isBalanced).flatMap(cutAtZero);
  const byNumber = (keyOf: Key) => (lines: LoosePosting[]) =>
    groupsOf(lines, (line) => (numbered && line.number ? keyOf(line) : undefined))
      .filter(isBalanced)
      .flatMap((group) => (isOnePaper(group) ? [group] : cutAtZero(group)));
  return [
    byNumber((line) => `${journalOf(line)}\n${line.number}`),
    byNumber((line) => line.number),
    (lines) => cut(runsOf(lines, paperOf)),
    (lines) => cut(groupsOf(lines, (line) => line.posting.reference && paperOf(line))),
    (lines) => cut(runsOf(lines, dayOf)),
    (lines) => cut(groupsOf(lines, wordingOf)),
    (lines) => cut(groupsOf(lines, dayOf)),
    // A bank or cash journal may have one contra line for a whole month.
    (lines) => cut(runsOf(lines, (line) => journalOf(line) || undefined)),
    (lines) => runsOf(lines, dayOf).flatMap(cutAtZero).filter(isBalanced),
  ];
}

/** Sets each posting's `entry`, and gives the share of the lines that stand in balanced entries. */
export function groupEntries(lines: LoosePosting[]): number {
  const firstNumber = lines.find(({ number }) => number !== undefined)?.number;
  const numbered = lines.some(({ number = firstNumber }) => number !== firstNumber);
  const entryOf = new Map<LoosePosting, LoosePosting[]>();
  const place = (entries: LoosePosting[][]): void => {
    for (const entry of entries) for (const line of entry) entryOf.set(line, entry);
  };
  let left = lines;
  const loose = (): LoosePosting[] => {
    left = left.filter((line) => !entryOf.has(line));
    return left;
  };
  for (const [position, way] of waysToGroup(numbered).entries()) {
    // Where the numbers have proved true, an entry that does not balance is broken, not part of another.
    if (position === 2 && entryOf.size > lines.length * 0.8)
      place(groupsOf(loose(), (line) => line.number && `${journalOf(line)}\n${line.number}`));
    place(way(loose()));
  }
  place(
    runsOf(loose(), (line) => (numbered && line.number ? `${dayOf(line)}\n${line.number}` : paperOf(line))),
  );
  const numbers = new Map(
    unique(lines.map((line) => entryOf.get(line))).map((entry, number) => [entry, number]),
  );
  for (const line of lines) line.posting.entry = numbers.get(entryOf.get(line)) ?? 0;
  return (
    sum([...numbers.keys()].map((entry) => (entry && isBalanced(entry) ? entry.length : 0))) /
    (lines.length || 1)
  );
}

/** Confirms the amounts of the entries that balance, and reports those that do not. */
export function checkEntries(postings: PostingRecord[]): string[] {
  const entries = [...groupBy(postings, ({ entry }) => entry).values()];
  const broken: PostingRecord[][] = [];
  for (const entry of entries) {
    if (balances(entry)) for (const { amount } of entry) confirm(amount, 'sums');
    else if (entry.some(({ amount }) => amount.value.minor !== 0)) broken.push(entry);
  }
  const [example] = broken;
  const first = example?.[0];
  if (!example || !first) return [];
  const gap = formatMoney({
    ...first.amount.value,
    minor: sum(example.map(({ amount }) => amount.value.minor)),
  });
  return [
    `${broken.length} of ${entries.length} entries do not balance, such as the one of ${first.date.value} on account ${first.account.value}, which is out by ${gap}. Export the whole journal, with every line of each entry.`,
  ];
}
