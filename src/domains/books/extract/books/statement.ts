import { type Book, confirm } from '../../../../extract/fields.js';
import { followBalances, type Step } from '../../../../extract/tables/running-balance.js';
import { latest } from '../../../../model/dates.js';
import { comparableCurrencies, formatMoney } from '../../../../model/money.js';
import type { DateField, MoneyField, TextField } from '../../../../model/records.js';
import type { BankLineRecord, StatementRecord } from '../../records.js';

export interface StatementParts {
  /** As they stand in the file: oldest or newest first. */
  lines: BankLineRecord[];
  account?: TextField;
  date?: DateField;
  opening?: MoneyField;
  closing?: MoneyField;
}

/** The lines between two stated balances. */
interface Stretch {
  from: MoneyField;
  to: MoneyField;
  lines: BankLineRecord[];
  /** What the balance is, less what the lines lead to. */
  gap: number;
}

export interface Tally {
  stretches: Stretch[];
  /** How many lines lead from one balance to the next. */
  tied: number;
  /** The balance after the last line. */
  last?: MoneyField;
}

interface LineStep extends Step {
  line?: BankLineRecord;
  stated?: MoneyField;
}

/** Follows the balances. `direction` is -1 where the balance is a debt, as on a card. */
export function tally({ lines, opening, closing }: StatementParts, direction: 1 | -1 = 1): Tally {
  const bound = (stated: MoneyField | undefined): LineStep | undefined =>
    stated && { day: '', amount: 0, balance: stated.value.minor, stated };
  const steps = lines.map(
    (line): LineStep => ({
      day: line.date.value,
      amount: line.amount.value.minor * direction,
      balance: line.balance?.value.minor,
      stated: line.balance,
      line,
    }),
  );
  const run = followBalances(steps, bound(opening), bound(closing));
  const stretches = run.stretches.flatMap(({ from: { stated: from }, to: { stated: to }, steps, gap }) => {
    if (!from || !to) return [];
    const lines = steps.flatMap(({ line }) => line ?? []);
    // A stretch through two currencies has no gap that could be stated, and never ties.
    const same = [from, ...lines.map(({ amount }) => amount)].every(({ value }) =>
      comparableCurrencies(value.currency, to.value.currency),
    );
    return { from, to, lines, gap: same ? gap : Number.NaN };
  });
  return { stretches, tied: run.tied, last: run.last?.stated };
}

function describeGap({ from, to, lines, gap }: Stretch, others: number): string {
  const day = lines.at(-1)?.date.value;
  const reached = formatMoney({ ...to.value, minor: to.value.minor - gap });
  const cause = Number.isNaN(gap)
    ? 'the balances and lines are in different currencies'
    : `the lines lead from ${formatMoney(from.value)} to ${reached}${day ? ` on ${day}` : ''}, but the balance stated is ${formatMoney(to.value)}`;
  const more = others > 0 ? ` ${others} more of its balances also differ.` : '';
  return `The statement does not tie: ${cause}.${more} Check it for missing, repeated or changed lines.`;
}

/** The statement's record and its lines. Amounts between two balances that tie are confirmed by them. */
export function toStatement(parts: StatementParts, direction: 1 | -1 = 1): Omit<Book, 'kind'> {
  const { last, stretches } = tally(parts, direction);
  for (const { from, to, lines, gap } of stretches) {
    if (gap !== 0) continue;
    for (const field of [from, to, ...lines.map(({ amount }) => amount)]) confirm(field, 'balance');
  }
  const broken = stretches.filter(({ gap }) => gap !== 0);
  const lastDay = latest(parts.lines.map(({ date }) => date.value));
  const statement: StatementRecord = {
    type: 'statement',
    account: parts.account,
    date: parts.date ?? structuredClone(parts.lines.findLast(({ date }) => date.value === lastDay)?.date),
    opening: parts.opening,
    closing: parts.closing ?? structuredClone(last),
    ...(stretches.length > 0 && { ties: broken.length === 0 }),
  };
  const isRounding = broken.length > 1 && broken.every(({ gap }) => Math.abs(gap) === 1);
  if (isRounding) {
    const warning = `${broken.length} of its balances differ from their lines by one in the last digit, as rounding gives. Those lines are not confirmed.`;
    return { records: [statement, ...parts.lines], warnings: [warning] };
  }
  const warnings = broken[0] ? [describeGap(broken[0], broken.length - 1)] : [];
  return { records: [statement, ...parts.lines], warnings };
}

/** Several accounts or periods in one file. */
export function toStatements(all: StatementParts[], warnings: string[], direction: 1 | -1 = 1): Book {
  const statements = all.map((parts) => toStatement(parts, direction));
  return {
    kind: 'bank_statement',
    records: statements.flatMap(({ records }) => records),
    warnings: [...warnings, ...statements.flatMap((statement) => statement.warnings)],
  };
}
