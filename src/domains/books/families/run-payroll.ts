import { compareText, sum } from '../../../model/collections.js';
import { earliest } from '../../../model/dates.js';
import { derivedId } from '../../../model/ids.js';
import { formatMoney, type Money } from '../../../model/money.js';
import type { Call } from '../../../model/task.js';
import {
  type Family,
  flagged,
  type MiningContext,
  type Wording,
  type WorkItem,
  type Worklist,
} from '../../../tasks/family.js';
import { solveNetPay } from '../solvers/net-pay.js';
import { journalCall, journalRule } from '../sources/journal-answer.js';
import { netted } from '../sources/ledgers.js';
import { PAYMENTS } from '../tools/pay.js';
import { accountsOf, type Booked, type PayRun, payRuns, usualAccounts } from './run-payroll/runs.js';
import { type Employee, inventStaff } from './run-payroll/staff.js';

const NOT_EMPLOYED = 'not_employed';
/** In minor units. A smaller sum cannot be shared out among a staff. */
const SMALLEST_RUN = 100_000;

export const runPayroll: Family = {
  id: 'run-payroll',
  title: 'Payroll to bank',
  needs:
    'a bank statement with pay runs of five or more people; for the journal, a ledger that posts each as one sum',
  offByDefault: true,
  *mine(context) {
    const runs = payRuns(context.evidence);
    for (const [at, run] of runs.entries()) {
      if (!context.mayAsk(run.line)) continue;
      const earlier = runs.slice(Math.max(0, at - 12), at).filter(({ month }) => month.name < run.month.name);
      if (runs[at - 1]?.month.name === run.month.name) context.drop('its month has an earlier run');
      else if (earlier.length === 0) context.drop('there is no earlier run to go by');
      else if (-run.line.record.amount.value.minor < SMALLEST_RUN)
        context.drop('it is too small for a staff');
      else yield* worklistOf(run, earlier, context);
    }
  },
};

function* worklistOf(run: PayRun, earlier: readonly PayRun[], context: MiningContext): Generator<Worklist> {
  const { line, row, month } = run;
  const total: Money = { ...line.record.amount.value, minor: -line.record.amount.value.minor };
  const staff = inventStaff(row, month, total);
  const solved = staff.map(({ record, payslip, notes }) =>
    solveNetPay([record, payslip, ...notes].join('\n'), month),
  );
  const ties = (transfers: (number | undefined)[]): boolean =>
    staff.every(({ transfer }, at) => transfer === transfers[at]) &&
    sum(transfers.map((one = 0) => one)) === total.minor;
  if (!context.witnessed(solved, ties)) return;

  const posts =
    run.booked &&
    context.witnessed(usualAccounts(earlier), (usual) => usual === (run.booked && accountsOf(run.booked)));
  const booked = posts ? run.booked : undefined;
  const precedent = earlier.findLast((other) => other.booked)?.booked?.entry.id;
  const lastTotal = -(earlier.at(-1)?.line.record.amount.value.minor ?? 0);
  const shared = {
    currency: total.currency,
    subjects: [row],
    case: line.case,
    evidence: [(booked && precedent) ?? earlier.at(-1)?.row ?? ''].map((source) => ({ source, quotes: [] })),
    concealed: [row, ...(run.booked?.entry.rows ?? [])],
  };
  const items = [
    ...staff.map((employee) => transferItem(employee, row, total)),
    ...(booked ? [journalItem(booked, staff, row, total, lastTotal)] : []),
  ].map((item) => ({ ...item, ...shared }));
  const notes = staff.flatMap((employee) => employee.notes);
  const shuffled = notes.sort((a, b) => compareText(derivedId('note', row, a), derivedId('note', row, b)));
  yield {
    origin: 'derived',
    items,
    view: {
      before: earliest([line.knownAt, run.booked?.entry.date]),
      hide: [],
      show: booked?.ledger.charts ?? [],
    },
    tools: booked ? ['pay', 'post_journal'] : ['pay'],
    queueSize: items.length,
    flagReasons: { [NOT_EMPLOYED]: 'They were not employed on any day of the month.' },
    bystander: earlier.at(-1)?.row,
    brief: (wording) => brief(wording, run, booked, shuffled),
  };
}

type Answered = Omit<WorkItem, 'subjects' | 'evidence' | 'concealed'>;

function transferItem(employee: Employee, run: string, { currency }: Money): Answered {
  const { name, record, payslip, lastTransfer, transfer, expenses } = employee;
  const id = derivedId('item', 'pay', run, name);
  const paying = (minor: number | undefined): Call[] =>
    minor
      ? [{ tool: 'pay', arguments: { item: id, payee: name, amount: formatMoney({ minor, currency }) } }]
      : [];
  const [salary = 0, deductions = 0] = [record, payslip].map((paper) =>
    Number(/\d+(\.\d+)?/.exec(paper)?.[0].replace('.', '')),
  );
  const shown = {
    id,
    facts: {
      employee: name,
      'staff record (generated)': record,
      'from the payroll bureau (generated)': payslip,
      'last transfer (generated)': lastTransfer ? formatMoney({ minor: lastTransfer, currency }) : 'none',
    },
    heuristics: {
      'copy last month': paying(lastTransfer),
      'salary less deductions': paying(salary - deductions),
    },
  };
  if (transfer === 0)
    return {
      ...shown,
      ...flagged(id, NOT_EMPLOYED),
      mistakes: { 'a leaver paid again': paying(lastTransfer) },
    };
  return {
    ...shown,
    rules: [
      {
        type: 'fields',
        book: PAYMENTS,
        expected: {
          payee: { match: 'name', anyOf: [name, name.split(' ').at(-1) ?? name] },
          amount: { match: 'exact', anyOf: [transfer] },
        },
      },
    ],
    solution: paying(transfer),
    mistakes: {
      ...(lastTransfer && lastTransfer !== transfer && { "last month's transfer": paying(lastTransfer) }),
      ...(expenses > 0 && { 'expenses left out': paying(transfer - expenses) }),
    },
  };
}

function journalItem(
  booked: Booked,
  staff: readonly Employee[],
  run: string,
  total: Money,
  lastTotal: number,
): Answered {
  const id = derivedId('item', 'payroll journal', run);
  const { bank, wages, expenses: account = wages, ledger } = booked;
  const netsOf = (paid: number, expenses: number): Map<string, number> =>
    netted([
      [wages, paid - expenses],
      [account, expenses],
      [bank, -paid],
    ]);
  const posting = (paid: number, expenses = 0): Call[] => [
    journalCall(id, netsOf(paid, expenses), total.currency),
  ];
  const expenses = sum(staff.map((employee) => employee.expenses));
  return {
    id,
    facts: { journal: 'the whole run' },
    rules: [journalRule(netsOf(total.minor, expenses), ledger)],
    solution: posting(total.minor, expenses),
    mistakes: account === wages ? {} : { 'expenses posted as pay': posting(total.minor) },
    heuristics: { 'copy last month': posting(lastTotal) },
  };
}

function brief(
  wording: Wording,
  { month }: PayRun,
  booked: Booked | undefined,
  notes: readonly string[],
): string {
  const opening = wording.oneOf(
    `The bureau's figures for ${month.name} are in. Please get the pay run ready.`,
    `It is pay day for ${month.name}, and a good deal has changed since last month. Please prepare the transfers.`,
    `Please run the payroll for ${month.name}. Everyone on the bureau's list is in the queue.`,
  );
  const expenses = booked?.expenses
    ? `, except that expenses go to account ${booked.expenses}`
    : ', expenses included';
  return [
    opening,
    'The employees, their figures, the rules and the notes below are generated. They describe no real person.',
    'Make one transfer to each employee, under the name in the queue and with no account: salary and overtime, less ' +
      "the bureau's deductions, plus approved expenses, less this month's repayment of any advance, which is never " +
      'more than is owed. Someone who joins or leaves is paid for the calendar days employed, first and last included, ' +
      `rounded to the nearest cent or penny. Flag anyone who was not employed at all this month as ${NOT_EMPLOYED}.`,
    ...(booked
      ? [
          `Post what leaves the bank as one journal, to the accounts that earlier pay runs went to in ${booked.ledger.title}${expenses}.`,
        ]
      : []),
    `Notes on file (generated):\n${notes.map((note) => `- ${note}`).join('\n')}`,
  ].join('\n\n');
}
