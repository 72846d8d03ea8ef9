import { groupBy, unique } from '../../../model/collections.js';
import { addDays } from '../../../model/dates.js';
import { derivedId } from '../../../model/ids.js';
import { moneyFromDecimal } from '../../../model/money.js';
import type { Blank } from '../../../model/task.js';
import {
  amount,
  cell,
  Fact,
  factFamily,
  type Item,
  type MiningContext,
  plus,
  type Queue,
  RIVALLED,
  signed,
  write,
} from '../../../tasks/items/index.js';
import { type Month, monthOf } from '../sources/ledgers.js';
import { type Budget, budgetsOf } from './fill-budget/budgets.js';
import { headedStatements, type Spend, totalOf } from './fill-budget/spending.js';
import { titleOf } from './inbox.js';

/** A statement that ends more than this many days before the month's end may have been cut short. */
const QUIET_DAYS = 5;
const FEWEST_HEADINGS = 3;

/** One month of one person's statements. */
interface Sheet {
  month: Month;
  lines: Spend[];
  earlier: Spend[];
  budgets: Budget[];
  /** The training half's budgets that a held-out period lacks. */
  trained: Budget[];
}

export const fillBudget = factFamily({
  id: 'fill-budget',
  title: 'Fill in the budget',
  divides: 'period',
  needs:
    'two or more months of bank statements whose lines were given headings, and perhaps the budget that sums them',
  *queues(context) {
    const { world, wholeWorld, evidence } = context;
    const statements = headedStatements(evidence);
    const headings = new Set(statements.flat().flatMap(({ heading }) => heading ?? []));
    const budgets = budgetsOf(headings, evidence.documents, world);
    const trained = wholeWorld ? budgetsOf(headings, evidence.trainedElsewhere(), wholeWorld) : [];
    for (const all of statements) {
      const months = [...groupBy(all, ({ date }) => date.slice(0, 7))];
      const own = budgets.filter((candidate) => sumsUp(candidate, months));
      for (const [name, lines] of months) {
        const month = monthOf(`${name}-01`);
        const isWhole = (all.at(-1)?.date ?? '') >= addDays(month.last, -QUIET_DAYS);
        const earlier = all.filter(({ date }) => date < month.first);
        yield* queuesOf({ month, lines, earlier, budgets: own, trained }, isWhole, context);
      }
    }
  },
});

const byHeading = (lines: readonly Spend[]): [string, Spend[]][] =>
  [...groupBy(lines, ({ heading }) => heading)].filter(([, own]) => totalOf(own) > 0);

function typedFor(
  budget: Budget | undefined,
  heading: string,
  month: string,
  [first]: readonly Spend[],
): number | undefined {
  const typed = budget?.figure(heading, month)?.value;
  const money = typed && first && moneyFromDecimal(typed, first.line.record.amount.value.currency);
  return money ? Math.abs(money.minor) : undefined;
}

/** A plan, or another person's budget, has the same headings but not these sums. */
function sumsUp(budget: Budget, months: readonly [string, Spend[]][]): boolean {
  const compared = months.flatMap(([name, lines]) =>
    byHeading(lines).flatMap(([heading, own]) => {
      const typed = typedFor(budget, heading, name, own);
      return typed === undefined ? [] : [typed === totalOf(own)];
    }),
  );
  return compared.filter(Boolean).length > compared.length / 2;
}

function* queuesOf(sheet: Sheet, isWhole: boolean, context: MiningContext): Generator<Queue> {
  const { month, lines, earlier, budgets, trained } = sheet;
  const { evidence, window } = context;
  const byPayee = groupBy(earlier, ({ payee, heading }) => (heading && payee) || undefined);
  const found = byHeading(lines).flatMap(([heading, own]) => {
    const [first] = own;
    if (!first || !context.mayAsk(first.line)) return [];
    const side = evidence.sideOf(first.line);
    const budget = budgets.findLast((candidate) => candidate.figure(heading, month.name));
    const stated = budget?.figure(heading, month.name);
    const isTrainedOn =
      stated &&
      !stated.isDated &&
      evidence.sideOf(evidence.document(budget?.document ?? '') ?? {}) !== 'heldout';
    const standsInTraining = trained.some(
      (other) =>
        !other.figure(heading, month.name)?.isDated &&
        typedFor(other, heading, month.name, own) === totalOf(own),
    );
    const faults: [unknown, string][] = [
      [
        own.some((spend) => headingCells([spend], context).length === 0),
        'its heading cannot be taken off its line',
      ],
      [lines.some(({ besideStray }) => besideStray), 'a line with a stray date may belong to its month'],
      [!isWhole, 'the statements end within its month'],
      [own.some(({ line }) => evidence.sideOf(line) !== side), 'its month spans the held-out cut'],
      [
        side === 'heldout' && month.first < (window?.from ?? ''),
        'its month begins before the days that were read',
      ],
      [side === 'heldout' && (isTrainedOn || standsInTraining), 'the training half may show its figure'],
      [
        unique(own.map(({ line }) => line.record.amount.value.currency)).length > 1,
        'it is in more than one currency',
      ],
    ];
    const fault = faults.find(([holds]) => holds)?.[1];
    if (fault) context.drop(fault);
    const typed = typedFor(budget, heading, month.name, own);
    const origin = typed === undefined ? ('derived' as const) : ('observed' as const);
    return fault ? [] : [{ origin, item: itemOf(first, own, typed ?? totalOf(own), sheet, byPayee) }];
  });
  const documents = unique(lines.map(({ line }) => line.document));
  const copies = [...documents, ...budgets.map(({ document }) => document)]
    .flatMap((id) => evidence.copiesOf(id))
    .filter((id) => !documents.includes(id));
  const titles = documents.map((id) => titleOf(id, evidence)).join(' and ');
  for (const [origin, same] of groupBy(found, (one) => one.origin)) {
    yield {
      origin,
      items: same.map(({ item }) => item),
      refusal: ({ length }) => length < FEWEST_HEADINGS && 'its month has too few headings for a budget',
      view: {
        before: month.next,
        hide: [...copies, ...budgets.flatMap(({ rows }) => rows)],
        show: [],
        blank: headingCells(lines, context),
      },
      tools: ['append_row'],
      form: [
        {
          name: 'spent',
          type: 'amount',
          description: "The month's spending under the heading, less refunds.",
        },
      ],
      brief: ({ counted }) =>
        `I have not done my budget for ${month.name}. Please work out what I spent under ${counted('heading')}.\n\n` +
        `The month's lines are in ${titles}, and have no headings yet. Sort them as I would, and leave out new payees.`,
    };
  }
}

/** A column that we cannot name may be a finer heading, so it goes too. */
function headingCells(lines: readonly Spend[], { world, evidence }: MiningContext): Blank[] {
  return lines.flatMap(({ row: id, line: { document } }) => {
    const row = world.segment(id)?.row;
    if (!row) return [];
    const { table, index } = row;
    const columns = evidence.document(document)?.columns.find((read) => read.table === table)?.columns ?? [];
    return columns
      .filter(({ role, type }) => role === 'category' || (role === 'other' && type === 'text'))
      .map(({ column }) => ({ document, table, top: index, bottom: index, left: column, right: column }));
  });
}

function itemOf(
  first: Spend,
  own: readonly Spend[],
  spent: number,
  sheet: Sheet,
  byPayee: Map<string, Spend[]>,
): Item {
  const { heading, line } = first;
  const { month, lines, earlier } = sheet;
  const { currency } = line.record.amount.value;
  const before = ({ payee }: Spend): Spend[] => byPayee.get(payee) ?? [];
  const usual = lines.filter((spend) => before(spend).some((other) => other.heading === heading));
  const from = plus(...usual.map((spend) => signed(-1, cell(spend.line.id, 'amount'))));
  const entering = (minor: number) =>
    write('append_row', { values: { spent: amount(minor, currency, from) } });
  const lastMonth = addDays(month.first, -1).slice(0, 7);
  const name = line.record.category?.value ?? '';
  return {
    id: derivedId('item', 'budget', first.row),
    facts: { heading: name, month: month.name },
    currency,
    subjects: own.map(({ row }) => row),
    case: line.case,
    answer: entering(spent),
    because: unique(usual.flatMap((spend) => before(spend).slice(-2))).map(
      (other) => new Fact(name, cell(other.line.id, 'category')),
    ),
    doubt: usual.flatMap(before).some((other) => other.heading !== heading) && RIVALLED,
    mistakes: { 'a refund left out': entering(totalOf(own.filter(({ minor }) => minor > 0))) },
    baselines: {
      'copy last month': entering(
        totalOf(earlier.filter((other) => other.heading === heading && other.date.startsWith(lastMonth))),
      ),
      'the first payee alone': entering(totalOf(own.filter(({ payee }) => payee === first.payee))),
    },
  };
}
