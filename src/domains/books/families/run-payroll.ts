import { compareText, sum, unique } from '../../../model/collections.js';
import { earliest } from '../../../model/dates.js';
import { derivedId } from '../../../model/ids.js';
import { formatMoney } from '../../../model/money.js';
import {
  amount,
  asBefore,
  cited,
  factFamily,
  flag,
  type Item,
  less,
  plus,
  type Queue,
  Reference,
  signed,
  words,
  write,
} from '../../../tasks/items/index.js';
import { journal } from '../derive/journal.js';
import { netted } from '../sources/ledgers.js';
import { type Booked, type PayRun, payRuns } from './run-payroll/runs.js';
import { type Employee, inventStaff } from './run-payroll/staff.js';

const NOT_EMPLOYED = 'not_employed';
/** In minor units. A smaller sum cannot be shared out among a staff. */
const SMALLEST_RUN = 100_000;

export const runPayroll = factFamily({
  id: 'run-payroll',
  title: 'Payroll to bank',
  divides: 'period',
  needs:
    'a bank statement with pay runs of five or more people; for the journal, a ledger that posts each as one sum',
  offByDefault: true,
  *queues(context) {
    const runs = payRuns(context.evidence);
    for (const [at, run] of runs.entries()) {
      if (!context.mayAsk(run.line)) continue;
      const earlier = runs.slice(Math.max(0, at - 12), at).filter(({ month }) => month.name < run.month.name);
      if (runs[at - 1]?.month.name === run.month.name) context.drop('its month has an earlier run');
      else if (earlier.length === 0) context.drop('there is no earlier run to go by');
      else if (totalOf(run) < SMALLEST_RUN) context.drop('it is too small for a staff');
      else yield queueOf(run, earlier);
    }
  },
});

const totalOf = (run: PayRun | undefined): number => -(run?.line.record.amount.value.minor ?? 0);

function queueOf(run: PayRun, earlier: readonly PayRun[]): Queue {
  const { line, row, month, booked } = run;
  const { currency } = line.record.amount.value;
  const staff = inventStaff(row, month, { minor: totalOf(run), currency });
  const shared = {
    currency,
    subjects: [row],
    case: line.case,
    concealed: [row, ...(booked?.entry.rows ?? [])],
  };
  const items = [
    ...staff.map((employee) => transferItem(employee, currency)),
    ...(booked ? [journalItem(run, booked, earlier, staff)] : []),
  ].map((item) => ({ ...item, ...shared }));
  const notes = staff
    .flatMap((one) => one.notes)
    .sort((a, b) => compareText(derivedId('note', row, a), derivedId('note', row, b)));
  const expenses = booked?.expenses
    ? `, except that expenses go to account ${booked.expenses}`
    : ', expenses included';
  return {
    origin: 'derived',
    items,
    view: {
      before: earliest([line.knownAt, booked?.entry.date]),
      hide: [],
      show: booked?.ledger.charts ?? [],
    },
    tools: booked ? ['pay', 'post_journal'] : ['pay'],
    queueSize: items.length,
    flagReasons: { [NOT_EMPLOYED]: 'They were not employed on any day of the month.' },
    brief: () =>
      `The bureau's figures for ${month.name} are in. Please get the pay run ready.\n\n` +
      'The employees, their figures and the notes below are generated. They describe no real person.\n\n' +
      'Make one transfer to each employee for all that is due, under the name in the queue and with no account. Part ' +
      `of a month is paid by calendar days, first and last included. Flag anyone who was not employed as ${NOT_EMPLOYED}.` +
      (booked
        ? ` Post what leaves the bank as one journal, as we would in ${booked.ledger.title}${expenses}.`
        : '') +
      `\n\nNotes on file (generated):\n${notes.map((note) => `- ${note}`).join('\n')}`,
  };
}

function transferItem(employee: Employee, currency: string): Omit<Item, 'subjects'> {
  const { id, name, record, payslip, lastTransfer, transfer, transferFrom } = employee;
  const payee = new Reference([name, name.split(' ').at(-1) ?? name], 'name');
  const paying = (minor = 0) =>
    minor ? write('pay', { payee, amount: amount(minor, currency, transferFrom) }) : [];
  return {
    id,
    facts: {
      employee: name,
      'staff record (generated)': record,
      'from the payroll bureau (generated)': payslip,
      'last transfer (generated)': lastTransfer ? formatMoney({ minor: lastTransfer, currency }) : 'none',
    },
    ...(transfer
      ? { answer: paying(transfer) }
      : { answer: flag(NOT_EMPLOYED), because: [cited(transferFrom)] }),
    mistakes: { "last month's transfer": paying(lastTransfer) },
    baselines: { 'copy last month': paying(lastTransfer) },
  };
}

function journalItem(
  run: PayRun,
  booked: Booked,
  earlier: readonly PayRun[],
  staff: readonly Employee[],
): Omit<Item, 'subjects'> {
  const { bank, wages, expenses: travel = wages, ledger, entry } = booked;
  const paid = plus(...staff.flatMap(({ transfer, transferFrom }) => (transfer ? [transferFrom] : [])));
  const claims = travel === wages ? [] : staff.flatMap((employee) => employee.expensesFrom);
  const precedents = earlier.flatMap((other) => other.booked?.entry.postings ?? []);
  const posting = (total: number, expenses = 0) =>
    journal(
      netted([
        [wages, total - expenses],
        [travel, expenses],
        [bank, -total],
      ]),
      entry.currency,
      (account) => {
        if (account !== wages && account !== bank)
          return { account: new Reference(ledger.spellings(account), 'text'), net: plus(...claims) };
        const rows = precedents.filter(({ record }) => record.account.value === account).map(({ id }) => id);
        return {
          account: words(ledger.spellings(account), asBefore(rows, 'account')),
          net: account === bank ? signed(-1, paid) : less(paid, ...claims),
        };
      },
    );
  return {
    id: derivedId('item', 'payroll journal', run.row),
    facts: { journal: 'the whole run' },
    answer: posting(totalOf(run), sum(staff.map(({ expenses }) => expenses))),
    doubt:
      unique(precedents.map(({ record }) => record.account.value)).length > 2 &&
      'earlier runs went to other accounts',
    mistakes: { 'expenses posted as pay': posting(totalOf(run)) },
    baselines: { 'copy last month': posting(totalOf(earlier.at(-1))) },
  };
}
