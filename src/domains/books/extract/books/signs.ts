import { negated } from '../../../../extract/fields.js';
import { ordersInTime } from '../../../../extract/tables/running-balance.js';
import { compareText, sum } from '../../../../model/collections.js';
import type { BankLineRecord } from '../../records.js';
import type { StatementParts } from './statement.js';

function signsIn(lines: BankLineRecord[], { opening }: StatementParts): Map<BankLineRecord, number> {
  const signs = new Map<BankLineRecord, number>();
  for (const [at, line] of lines.entries()) {
    const before = at === 0 ? opening : lines[at - 1]?.balance;
    const change = before && line.balance && line.balance.value.minor - before.value.minor;
    if (change !== undefined && Math.abs(change) === line.amount.value.minor)
      signs.set(line, Math.sign(change));
  }
  return signs;
}

/** Gives unsigned amounts the sign that the balances show. Returns the lines whose sign they do not show. */
export function signFromBalances(parts: StatementParts): BankLineRecord[] {
  const { lines, opening, closing } = parts;
  const orders = ordersInTime(lines, ({ date }) => date.value);
  const daysTurned = orders[0]?.toReversed().sort((a, b) => compareText(a.date.value, b.date.value)) ?? [];
  const signs = [...orders, daysTurned]
    .map((order) => signsIn(order, parts))
    .reduce((best, next) => (next.size > best.size ? next : best));
  const change = opening && closing && closing.value.minor - opening.value.minor;
  if (change !== undefined && Math.abs(change) === sum(lines.map(({ amount }) => amount.value.minor))) {
    for (const line of lines) signs.set(line, Math.sign(change));
  }
  for (const [line, sign] of signs) if (sign < 0) line.amount = negated(line.amount);
  return lines.filter((line) => !signs.has(line));
}
