import { compareText } from '../../model/collections.js';
import { latest } from '../../model/dates.js';
import { comparableCurrencies, formatMoney } from '../../model/money.js';
import type {
  BankLineRecord,
  DateField,
  MoneyField,
  StatementRecord,
  TextField,
} from '../../model/records.js';
import { type Book, confirm } from './fields.js';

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
  ordered: BankLineRecord[];
  stretches: Stretch[];
  tied: number;
}

/** A stretch through two currencies has no gap that could be stated, and never ties. */
function tallyInOrder(
  ordered: BankLineRecord[],
  { opening, closing }: StatementParts,
  direction: number,
): Tally {
  const stretches: Stretch[] = [];
  let from = opening;
  let lines: BankLineRecord[] = [];
  const reach = (to: MoneyField): void => {
    if (from) {
      const amounts = lines.map(({ amount }) => amount.value);
      const reached = amounts.reduce((total, { minor }) => total + minor * direction, from.value.minor);
      const same = [from.value, ...amounts].every(({ currency }) =>
        comparableCurrencies(currency, to.value.currency),
      );
      stretches.push({ from, to, lines, gap: same ? to.value.minor - reached : Number.NaN });
    }
    [from, lines] = [to, []];
  };
  for (const line of ordered) {
    lines.push(line);
    if (line.balance) reach(line.balance);
  }
  if (closing) reach(closing);
  return {
    ordered,
    stretches,
    tied: stretches.filter(({ gap, lines }) => gap === 0 && lines.length > 0).length,
  };
}

/**
 * Follows the balances in the order that fits best. Banks list lines oldest or newest first, and some keep
 * each day's lines the other way round. `direction` is -1 where the balance is a debt, as on a card.
 */
export function tally(parts: StatementParts, direction: 1 | -1 = 1): Tally {
  const { lines } = parts;
  const byDate = (a: BankLineRecord, b: BankLineRecord): number => compareText(a.date.value, b.date.value);
  const [first, last] = [lines[0], lines.at(-1)];
  const orders =
    first && last && byDate(first, last) > 0 ? [lines.toReversed(), lines] : [lines, lines.toReversed()];
  return [...orders, ...orders.map((order) => order.toSorted(byDate))]
    .map((order) => tallyInOrder(order, parts, direction))
    .reduce((best, next) => (next.tied > best.tied ? next : best));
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
  const { ordered, stretches } = tally(parts, direction);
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
    closing: parts.closing ?? structuredClone(ordered.at(-1)?.balance),
    ...(stretches.length > 0 && { ties: broken.length === 0 }),
  };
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
