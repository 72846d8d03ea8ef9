import { groupBy, sum } from '../../../src/model/collections.js';
import { addDays, daysBetween } from '../../../src/model/dates.js';
import type { StatementLine } from '../business/bank.js';
import { byDate, dayOf, monthOf, workday } from '../business/calendar.js';
import type { Entry } from '../business/ledger.js';
import { paperOf, type Trade } from '../business/trade.js';
import { COMPANY } from './company.js';

const LONGEST_CLEARING_DAYS = 5;
const MOST_IN_TRANSIT = 3;

/** Money sent or announced on a month's last working day is booked then, and reaches the bank in the next. */
function bookedEarly(ledger: Entry[], lines: Map<string, StatementLine>, trade: Trade): Entry[] {
  const inTransit = new Map<number, number>();
  return ledger.map((entry) => {
    const line = lines.get(entry.bankLine ?? '');
    const month = monthOf(entry.date);
    if (!line?.party || line.method !== 'transfer' || month === 1) return entry;
    let date = addDays(dayOf(month, 1), -1);
    while (workday(date) !== date) date = addDays(date, -1);
    const count = inTransit.get(month) ?? 0;
    const fits =
      count < MOST_IN_TRANSIT &&
      daysBetween(date, line.date) <= LONGEST_CLEARING_DAYS &&
      line.allocations.every(({ paper }) => paperOf(trade, paper).date < date);
    if (!fits) return entry;
    inTransit.set(month, count + 1);
    return { ...entry, date };
  });
}

/** Once a month, a day's transfers to suppliers are booked as one sum out of the bank. */
function bookedAsRuns(ledger: Entry[], lines: Map<string, StatementLine>): Entry[] {
  const days = groupBy(ledger, ({ bankLine = '', date }) => {
    const line = lines.get(bankLine);
    return line?.purpose === 'payment' && line.method === 'transfer' && line.date === date ? date : undefined;
  });
  const busy = [...days.values()].filter(({ length }) => length === 2 || length === 3);
  const runs = [...groupBy(busy, ([first]) => first?.date.slice(0, 7)).values()].flatMap((month) =>
    month.slice(-1),
  );
  const isBank = ({ account }: Entry['lines'][number]): boolean => account === COMPANY.control.bank;
  return ledger.flatMap((entry) => {
    const run = runs.find((entries) => entries.includes(entry));
    if (!run) return [entry];
    if (run[0] !== entry) return [];
    const postings = run.flatMap((member) => member.lines);
    const amount = sum(postings.filter(isBank).map((posting) => posting.amount));
    return {
      journal: 'bank',
      date: entry.date,
      reference: entry.reference,
      bankLines: run.flatMap(({ bankLine }) => bankLine ?? []),
      lines: [
        { account: COMPANY.control.bank, amount, text: 'Supplier payments' },
        ...postings.filter((posting) => !isBank(posting)),
      ],
    };
  });
}

/** Gives the ledger's bank account the differences from the statement that a reconciliation explains. */
export function withCashBookHabits(ledger: Entry[], statement: StatementLine[], trade: Trade): Entry[] {
  const lines = new Map(statement.map((line) => [line.id, line]));
  return bookedAsRuns(bookedEarly(ledger, lines, trade), lines).sort(byDate);
}
