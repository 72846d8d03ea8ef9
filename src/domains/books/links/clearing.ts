import { ofType } from '../../../link/input.js';
import { wordsOf } from '../../../link/parties/names.js';
import { groupBy, sum } from '../../../model/collections.js';
import type { PostingRecord } from '../records.js';
import { isPersonal } from '../records.js';
import { type BookIndex, type JournalEntry, type Posting, textOf } from './book-index.js';
import { subsetsWithSum } from './pays/subset-sum.js';

interface Lettered {
  id: string;
  /** The posting or, if only a later version of the book has its clearing code, its copy there. */
  coded: Posting;
  entry: JournalEntry;
  minor: number;
}

/** What one payment settles. Amounts are positive, but negative for a netted credit. */
export interface Clearing {
  payment: Lettered;
  items: { item: Lettered; amount: number }[];
}

/** Reads the bookkeeper's clearing codes. A group counts only if it nets to zero and can be read one way. */
export function readClearings(index: BookIndex): Clearing[] {
  let left = index.entries.flatMap((entry) =>
    entry.postings.flatMap((posting) => {
      const { id } = posting;
      const coded = ofType([posting, ...index.copiesOf(id)], 'posting').find(({ record }) => record.clearing);
      const minor = posting.record.amount.value.minor;
      return coded && minor !== 0 && isOnPartyAccount(coded.record) ? [{ id, coded, entry, minor }] : [];
    }),
  );
  const account = ({ coded: { record } }: Lettered): string =>
    `${record.account.value} ${record.clearing?.value}`;
  const party = (posting: Lettered): string => {
    const { partyCode, party } = posting.coded.record;
    return `${account(posting)} ${(partyCode ?? party)?.value}`;
  };
  const book = (posting: Lettered): string => `${posting.entry.postings[0]?.document.n} ${party(posting)}`;
  const clearings: Clearing[] = [];
  // Codes start again with each party and each year, but a group may also run on into the next file.
  for (const keyOf of [book, party, account]) {
    const groups = [...groupBy(left, keyOf).values()];
    const nets = (group: Lettered[]): boolean => sum(group.map(({ minor }) => minor)) === 0;
    for (const group of groups.filter(nets)) {
      const payments = group.filter(({ entry }) => entry.movesCash);
      clearings.push(
        ...decompose(
          payments,
          group.filter(({ entry }) => !entry.movesCash),
        ),
      );
    }
    left = groups.filter((group) => !nets(group)).flat();
  }
  return clearings;
}

function isOnPartyAccount({ accountClass, party, partyCode }: PostingRecord): boolean {
  return (
    isPersonal(accountClass) ||
    accountClass === undefined ||
    (accountClass === 'other' && Boolean(party ?? partyCode))
  );
}

function decompose(payments: Lettered[], items: Lettered[]): Clearing[] {
  const [only] = items;
  if (!only || payments.length === 0) return [];
  if (payments.length === 1) return payments.map((payment) => settle(payment, items));
  if (items.length === 1) {
    if (payments.some(({ minor }) => minor * only.minor > 0)) return [];
    return payments.map((payment) => ({ payment, items: [{ item: only, amount: Math.abs(payment.minor) }] }));
  }
  return decomposeMany(payments, items);
}

const MOST_IN_GROUP = 40;

/** Takes out payments that have one possible set of items until none is left, and gives nothing if that fails. */
function decomposeMany(payments: Lettered[], items: Lettered[]): Clearing[] {
  if (payments.length + items.length > MOST_IN_GROUP) return [];
  const clearings: Clearing[] = [];
  let [waiting, open] = [payments, items];
  while (waiting.length > 0) {
    let found: Clearing | undefined;
    for (const payment of waiting) {
      const settled = onlyChoice(payment, open, waiting);
      found = settled && settle(payment, settled);
      if (found) break;
    }
    if (!found) return [];
    const { payment, items: settled } = found;
    clearings.push(found);
    waiting = waiting.filter((other) => other !== payment);
    open = open.filter((other) => !settled.some(({ item }) => item === other));
  }
  return open.length === 0 ? clearings : [];
}

function onlyChoice(payment: Lettered, open: Lettered[], waiting: Lettered[]): Lettered[] | undefined {
  const equal = open.filter(({ minor }) => minor === -payment.minor);
  const numbers = (posting: Lettered): string[] =>
    wordsOf(textOf(posting.coded.record)).filter((word) => /^\d{3,}$/.test(word));
  const cited = equal.filter((item) =>
    numbers(item).some(
      (number) =>
        numbers(payment).includes(number) &&
        open.every((other) => other === item || !numbers(other).includes(number)),
    ),
  );
  if (cited.length === 1) return cited;
  if (waiting.some((other) => other !== payment && other.minor === payment.minor)) return undefined;
  const [choice, rival] = subsetsWithSum(open, ({ minor }) => minor, -payment.minor) ?? [];
  return rival ? undefined : choice;
}

function settle(payment: Lettered, items: Lettered[]): Clearing {
  return { payment, items: items.map((item) => ({ item, amount: -Math.sign(payment.minor) * item.minor })) };
}
