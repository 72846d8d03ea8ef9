import { confirm, moneyField } from '../../../../../../extract/fields.js';
import { groupBy, sum } from '../../../../../../model/collections.js';
import { formatMoney, type Money } from '../../../../../../model/money.js';
import type { PostingRecord } from '../../../../records.js';
import type { Stretch } from './balances.js';
import type { Move } from './booking.js';
import { describe, findIn } from './lines.js';
import type { Entry } from './parse.js';
import { currencyOf, moneyOf, totalOf } from './quantities.js';

const tag = (names: string): RegExp => new RegExp(`(?:^|[\\s,])(?:${names}):\\s*"?([^,"]+)`, 'di');
const PAYEE = /^payee:\s*"?([^"]+)/di;
const REFERENCE = tag('ref|reference|invoice|inv|bill|check|cheque');
const COST_CENTRE = tag('project|department|cost-?cent(?:re|er)');

/** Rounding costs can leave an entry a cent out, which the last rounded amount takes up. */
function amountsOf(moves: Move[]): Map<Move, Money> | undefined {
  const amounts = new Map<Move, Money>();
  for (const same of groupBy(moves, ({ weight }) => weight.commodity).values()) {
    const money = same.flatMap((move) => moneyOf(move.weight) ?? []);
    // Hours or points that balance among themselves, as on a payslip, leave the money whole.
    const isAside =
      !currencyOf(same[0]?.weight.commodity ?? '') && totalOf(same.map(({ weight }) => weight)) === 0n;
    if (isAside) continue;
    if (money.length < same.length) return undefined;
    const rounded = same.findLastIndex(({ weight }) => weight.computed);
    const exact = moneyOf({
      commodity: same[0]?.weight.commodity ?? '',
      units: totalOf(same.map(({ weight }) => weight)),
      computed: true,
    });
    const gap = exact?.minor === 0 ? sum(money.map(({ minor }) => minor)) : 0;
    for (const [position, move] of same.entries()) {
      const own = money[position];
      if (own) amounts.set(move, position === rounded ? { ...own, minor: own.minor - gap } : own);
    }
  }
  return amounts.size > 0 || moves.length === 0 ? amounts : undefined;
}

/** The records of an entry's real postings, or nothing if one of them is not money. */
export function toPostings(
  entry: Entry,
  moves: Move[],
  number: number,
): Map<Move, PostingRecord> | undefined {
  const amounts = amountsOf(moves);
  if (!amounts) return undefined;
  const postings = new Map<Move, PostingRecord>();
  for (const [position, move] of moves.filter((move) => amounts.has(move)).entries()) {
    const { leg, date } = move;
    const [money, comments] = [amounts.get(move), [...leg.comments, ...entry.comments]];
    const { party, text, reference } = entry.kind === 'pad' ? {} : describe(entry.file.text, entry.head);
    // An entry of one empty posting only states a balance.
    if (!money || (moves.length === 1 && money.minor === 0)) continue;
    postings.set(move, {
      type: 'posting',
      at: { start: position === 0 ? entry.head.start : leg.start, end: leg.end },
      entry: number,
      date: { ...date, confirmedBy: [...date.confirmedBy] },
      amount: moneyField(money, leg.amount?.at),
      account: leg.account,
      party: findIn(comments, PAYEE) ?? party,
      text,
      reference: reference ?? findIn(comments, REFERENCE),
      costCentre: findIn(comments, COST_CENTRE),
    });
  }
  return postings;
}

/** Gives postings their stated balances, and confirms the amounts that lead from one to the next. */
export function applyBalances(stretches: Stretch[], postings: Map<Move, PostingRecord>): void {
  const tied = new Set<Move>();
  for (const { moves, last, stated, gap } of stretches) {
    // An assigned amount leads to its balance whatever the others are.
    const ties =
      gap === 0n && moves.every(({ source, quantity }) => source !== 'assigned' || !quantity.units);
    for (const move of ties ? moves : []) if (move.weight === move.quantity) tied.add(move);
    const [posting, balance] = [postings.get(last), moneyOf(stated.quantity)];
    if (posting && balance) posting.balance = moneyField(balance, stated.written.at);
    if (ties) confirm(posting?.balance, 'balance');
  }
  for (const moves of groupBy(postings.keys(), ({ entry }) => entry).values()) {
    // An inferred amount is the sum of the others, so what confirms the one side confirms the other.
    const [inferred, another] = moves.filter(({ source }) => source !== 'written');
    const isWhole =
      inferred &&
      !another &&
      (tied.has(inferred) || moves.every((move) => move === inferred || tied.has(move)));
    for (const move of moves) if (isWhole || tied.has(move)) confirm(postings.get(move)?.amount, 'balance');
  }
}

export function describeGaps(stretches: Stretch[]): string[] {
  const broken = stretches.filter(({ gap, opens }) => gap !== 0n && !opens);
  const [first] = broken;
  const gap = first && moneyOf({ ...first.stated.quantity, units: first.gap, computed: true });
  if (!gap) return [];
  const { leg, date } = first.last;
  return [
    `${broken.length} of ${stretches.length} stated balances do not follow from the postings, such as that of ${leg.account.value} on ${date.value}, which is out by ${formatMoney(gap)}. Check the entries before it.`,
  ];
}
