import { groupBy, perObject, unique } from '../../../model/collections.js';
import type { Derivation } from '../../../model/derivation.js';
import { moneyFromDecimal } from '../../../model/money.js';
import type { Call } from '../../../model/task.js';
import { LEAST_SUPPORT } from '../../../tasks/derive/guards.js';
import { amount, type Fact, Reference, write } from '../../../tasks/items/item.js';
import { asBefore, less, lineOf, plus, signed } from '../../../tasks/items/places.js';
import { foldWords } from '../../../text/folding.js';
import type { LineItem } from '../records.js';
import type { Paper, Posting } from '../sources/evidence.js';
import { type Nets, netted } from '../sources/ledgers.js';
import { sizeIn, sizeOf } from './amounts.js';

export interface BookedPaper {
  paper: Paper;
  nets: Nets;
  postings: readonly Posting[];
}

/** How one line of an entry follows from the desk. `net` is positive for a debit. */
export type LineFacts = (account: string) => { account: Fact | Reference | string; net?: Derivation };

export function journal(nets: Nets | undefined, currency: string, explain?: LineFacts): Call[] {
  const lines = [...netted(nets ?? [])].map(([code, minor]) => {
    const { account, net } = explain?.(code) ?? { account: code };
    return {
      account,
      [minor > 0 ? 'debit' : 'credit']: amount(Math.abs(minor), currency, signed(minor, net)),
    };
  });
  return lines.length > 0 ? write('post_journal', { lines }) : [];
}

/** The lines of the journals among some writes. */
export function movements(
  writes: readonly Call[],
  currency: string,
): { account?: string; minor: number; net?: Derivation }[] {
  const lines = writes.flatMap(({ tool, arguments: { lines } }) =>
    tool === 'post_journal' && Array.isArray(lines) ? lines : [],
  );
  return lines.map(
    ({ account, debit, credit }: { account: Fact | Reference; debit?: Fact; credit?: Fact }) => {
      const [sign, size] = debit ? [1, debit] : [-1, credit];
      return {
        account: account instanceof Reference ? account.names[0] : account.value,
        minor: sign * (moneyFromDecimal(size?.value ?? '', currency)?.minor ?? 0),
        net: signed(sign, size?.derivation),
      };
    },
  );
}

type Slot = 'debit' | 'credit' | 'tax';

/** An entry's lines fall into slots: its debits, its credits, and its tax. */
const slotsOf = perObject(({ paper, nets }: Omit<BookedPaper, 'postings'>): Map<Slot, string[]> => {
  const slotOf = (account: string): Slot => {
    const net = nets.get(account) ?? 0;
    return Math.abs(net) === sizeOf(paper.record.tax) ? 'tax' : net > 0 ? 'debit' : 'credit';
  };
  return groupBy(nets.keys(), slotOf);
});

const taxSide = (booked: Omit<BookedPaper, 'postings'>): number =>
  Math.sign(booked.nets.get(slotsOf(booked).get('tax')?.[0] ?? '') ?? 0);

/** What a party's earlier entries put in one slot. */
interface SlotUse {
  /** By account, the postings that it had there. */
  rows: Map<string, string[]>;
  /** By the whole wording of a paper's line, and by each word of it, the accounts that such lines went to. */
  byWording: Map<string, string[]>;
  byWord: Map<string, string[]>;
}

/** The papers of one queue share their earlier entries, which may be thousands, so these are gone through once. */
const historyOf = perObject((earlier: readonly BookedPaper[]) => {
  const taxed = earlier.filter((other) => sizeOf(other.paper.record.tax) > 0);
  const slots = {
    debit: useOf('debit', earlier),
    credit: useOf('credit', earlier),
    tax: useOf('tax', earlier),
  };
  return { taxSides: unique(taxed.map(taxSide)).join(), slots };
});

function useOf(slot: Slot, earlier: readonly BookedPaper[]): SlotUse {
  const use: SlotUse = { rows: new Map(), byWording: new Map(), byWord: new Map() };
  const listOf = (lists: Map<string, string[]>, key: string): string[] =>
    lists.get(key) ?? lists.set(key, []).get(key) ?? [];
  for (const booked of earlier) {
    const { paper, nets, postings } = booked;
    const accounts = slotsOf(booked).get(slot) ?? [];
    for (const account of accounts) {
      const [rows, row] = [
        listOf(use.rows, account),
        postings.findLast(({ record }) => record.account.value === account),
      ];
      if (row) rows.push(row.id);
    }
    for (const line of paper.record.lines) {
      const [to, rival] = accounts.filter(
        (other) => accounts.length === 1 || Math.abs(nets.get(other) ?? 0) === sizeOf(line.amount),
      );
      const words = wordsOf(line);
      if (to === undefined || rival !== undefined || words.length === 0) continue;
      listOf(use.byWording, words.join()).push(to);
      for (const word of new Set(words)) listOf(use.byWord, word).push(to);
    }
  }
  return use;
}

/**
 * How an entry follows from its paper and the party's earlier entries. A slot that has always had one account takes
 * the paper's total, tax or net amount. One that has had several takes the paper's lines, each by its wording.
 */
export function deriveEntry(
  booked: Omit<BookedPaper, 'postings'>,
  earlier: readonly BookedPaper[],
): (account: string) => { account?: Derivation; net?: Derivation } {
  const { paper, nets } = booked;
  const side = taxSide(booked);
  const { taxSides, slots } = historyOf(earlier);
  if (sizeOf(paper.record.tax) > 0 && taxSides !== String(side)) return () => ({});
  const [total, tax] = [sizeIn(paper, 'total'), sizeIn(paper, 'tax')];
  return (account) => {
    const sign = Math.sign(nets.get(account) ?? 0);
    const [slot = 'tax'] = [...slotsOf(booked)].find(([, own]) => own.includes(account)) ?? [];
    const { rows } = slots[slot];
    const whole = slot === 'tax' ? tax : sign === side ? less(total, tax) : total;
    const isUsual = [...rows.keys()].every((other) => other === account);
    const size = isUsual ? whole : linesTo(account, paper, slots[slot]);
    return { account: asBefore(rows.get(account) ?? [], 'account'), net: signed(sign, size) };
  };
}

/** Without numbers and short words, which match by chance. */
const wordsOf = perObject(({ description }: LineItem): string[] =>
  foldWords(description?.value ?? '').filter((word) => word.length > 3 && !/\d/.test(word)),
);

const distinct = perObject(unique<string>);

/** The sum of a paper's lines that went to the account before: by their whole wording, or else by each telling word. */
function linesTo(account: string, paper: Paper, { byWording, byWord }: SlotUse): Derivation | undefined {
  const own = paper.record.lines.flatMap((record, at) => {
    const words = wordsOf(record);
    const same = byWording.get(words.join());
    const voters = words
      .map((word) => byWord.get(word) ?? [])
      .filter((sharing) => sharing.length >= LEAST_SUPPORT && distinct(sharing).length === 1);
    const goesThere = unique((same ? [same] : voters).flatMap(distinct)).join() === account;
    return goesThere ? [sizeIn({ id: lineOf(paper.id, at), record }, 'amount')] : [];
  });
  return plus(...own);
}

/** A baseline: the paper's amounts on the accounts of the party's last entry. */
export function likeLast({ record }: Paper, last: BookedPaper | undefined): Nets | undefined {
  if (!last) return undefined;
  const [slots, side, total] = [slotsOf(last), taxSide(last), sizeOf(record.total)];
  const tax = side * sizeOf(record.tax);
  return netted([
    [slots.get('debit')?.[0] ?? '', total - Math.max(0, tax)],
    [slots.get('credit')?.[0] ?? '', -total - Math.min(0, tax)],
    [slots.get('tax')?.[0] ?? '', tax],
  ]);
}
