import { sum } from '../../../../model/collections.js';
import { addDays } from '../../../../model/dates.js';
import type { Derivation } from '../../../../model/derivation.js';
import { derivedId } from '../../../../model/ids.js';
import { decimalsOf, formatMoney, type Money } from '../../../../model/money.js';
import { BRIEF, constant, less, plus, queued, rounded, times } from '../../../../tasks/items/index.js';
import { seeded } from '../../../../tasks/seeded.js';
import type { Month } from '../../sources/ledgers.js';

// Nothing here comes from a real person. The one real input is the run's total, which the pack shows anyway.

const EVENTS = [
  'none',
  'later rise',
  'rise',
  'joins',
  'leaves',
  'overtime',
  'claims',
  'claims',
  'advance',
] as const;
type Event = (typeof EVENTS)[number] | 'has left';
/** Salaries add up to this much of the run, which leaves room for deductions. */
const GROSS_SHARE = 1.45;

export interface Employee {
  /** The id of their item. */
  id: string;
  name: string;
  /** The generated papers, as the queue shows them. */
  record: string;
  payslip: string;
  notes: string[];
  lastTransfer?: number;
  /** Zero for one who is no longer employed. */
  transfer: number;
  /** How the transfer follows from the papers or, where there is none, the words that say so. */
  transferFrom?: Derivation;
  expenses: number;
  expensesFrom: Derivation[];
}

interface Draft extends Pick<Employee, 'id' | 'name' | 'record' | 'notes' | 'expenses' | 'expensesFrom'> {
  event: Event;
  salary: number;
  earned: number;
  recovered: number;
  /** What is earned, less what is recovered. */
  dueFrom?: Derivation;
  overtime?: string;
}

/** An invented staff whose transfers for the month add up to `total`. */
export function inventStaff(seed: string, month: Month, total: Money): Employee[] {
  const random = seeded(seed);
  const money = (minor: number): string => formatMoney({ ...total, minor });
  const events: Event[] = [...EVENTS, 'has left'];
  const weights = events.map(() => 80 + random(50));
  const unit = (total.minor * GROSS_SHARE) / sum(weights.slice(0, EVENTS.length));
  const numbers = new Set<number>();
  while (numbers.size < events.length) numbers.add(100 + random(900));
  const drafts = events.map((event, at) => {
    const salary = 100 * Math.round(((weights[at] ?? 0) * unit) / 100);
    return draft(event, `Employee E${[...numbers][at]}`, salary, {
      seed,
      month,
      random,
      money,
      places: decimalsOf(total.currency),
    });
  });

  const earned = sum(drafts.map((one) => one.earned));
  const toDeduct = earned + sum(drafts.map((one) => one.expenses - one.recovered)) - total.minor;
  const shareOf = (pay: number): number => Math.round(pay * (toDeduct / earned));
  // One flat rate would give each gross away, with no note read.
  const drift = (): number => ((random(2) ? 1 : -1) * (100 + random(500))) / 10_000;
  const varied = drafts.map((one) => Math.round(shareOf(one.earned) * (1 + drift())));
  const rest = toDeduct - sum(varied);
  return drafts.map(({ event, salary, earned: own, recovered, overtime, dueFrom, ...papers }, at) => {
    const deductions = (varied[at] ?? 0) + (event === 'overtime' ? rest : 0);
    return {
      ...papers,
      payslip: `Deductions ${money(deductions || shareOf(salary))}.${overtime ?? ''}`,
      lastTransfer: event === 'joins' ? undefined : salary - shareOf(salary),
      transfer: own - deductions + papers.expenses - recovered,
      transferFrom: own
        ? less(plus(dueFrom, ...papers.expensesFrom), quoted(queued(papers.id), money(deductions)))
        : dueFrom,
    };
  });
}

const quoted = (segment: string, text: string, label?: string): Derivation => ({
  op: 'quote',
  segment,
  text,
  as: 'number',
  label,
});

interface DraftContext {
  seed: string;
  places: number;
  month: Month;
  random(bound: number): number;
  money(minor: number): string;
}

function draft(
  event: Event,
  name: string,
  salary: number,
  { seed, month, random, money, places }: DraftContext,
): Draft {
  const days = Number(month.last.slice(8));
  const day = 9 + random(13);
  const date = addDays(month.first, day - 1);
  const part = (least: number, most: number): number =>
    Math.round((salary * (least + random(most - least))) / 1000);
  const started = event === 'joins' ? date : addDays(month.first, -60 - random(1500));
  const record = `Monthly salary ${money(salary)}. Started ${started}.`;
  const id = derivedId('item', 'pay', seed, name);
  const [pay, noted] = [
    quoted(queued(id), money(salary)),
    (minor: number) => quoted(BRIEF, money(minor), name),
  ];
  const forDays = (worked: number): Partial<Draft> => ({
    earned: Math.round((salary * worked) / days),
    dueFrom: rounded({ op: 'divide', of: [times(pay, constant(worked)) ?? pay, constant(days)] }, places),
  });
  const plain: Draft = {
    id,
    event,
    name,
    record,
    salary,
    earned: salary,
    dueFrom: pay,
    recovered: 0,
    expenses: 0,
    expensesFrom: [],
    notes: [],
  };
  const noting = (...notes: string[]): Draft => ({
    ...plain,
    notes: notes.map((note) => `${name} ${note}.`),
  });
  switch (event) {
    case 'none':
      return noting(`claimed expenses of ${money(part(10, 60))}: refused`);
    case 'rise':
    case 'later rise': {
      const raised = salary + 100 * Math.ceil(part(20, 70) / 100);
      const from = event === 'rise' ? month.first : month.next;
      return {
        ...noting(`goes up to ${money(raised)} from ${from}`),
        ...(event === 'rise' && { earned: raised, dueFrom: noted(raised) }),
      };
    }
    case 'joins':
      return { ...plain, ...forDays(days - day + 1) };
    case 'leaves':
      return { ...noting(`gave notice, last day ${date}`), ...forDays(day) };
    case 'has left': {
      const text = `last day ${addDays(month.first, -1)}`;
      return {
        ...noting(`gave notice, ${text}`),
        earned: 0,
        dueFrom: { op: 'quote', segment: BRIEF, text, as: 'text', label: name },
      };
    }
    case 'overtime': {
      const [hours, rate] = [2 + random(12), part(8, 11)];
      return {
        ...plain,
        earned: salary + hours * rate,
        dueFrom: plus(
          pay,
          times(quoted(queued(id), String(hours), 'Overtime'), quoted(queued(id), money(rate))),
        ),
        overtime: ` Overtime ${hours} hours at ${money(rate)}.`,
      };
    }
    case 'claims': {
      const claims = ['approved', random(2) ? 'approved' : 'not yet approved'].map((status) => ({
        status,
        minor: part(10, 70) + random(90),
      }));
      return {
        ...noting(...claims.map(({ status, minor }) => `claimed expenses of ${money(minor)}: ${status}`)),
        expenses: sum(claims.map(({ status, minor }) => (status === 'approved' ? minor : 0))),
        expensesFrom: claims.flatMap(({ status, minor }) => (status === 'approved' ? noted(minor) : [])),
      };
    }
    case 'advance': {
      const [left, instalment] = [part(30, 160), part(60, 110)];
      const note = `still owes ${money(left)} of an advance, repaid at ${money(instalment)} a month`;
      return {
        ...noting(note),
        recovered: Math.min(left, instalment),
        dueFrom: less(pay, noted(Math.min(left, instalment))),
      };
    }
  }
}
