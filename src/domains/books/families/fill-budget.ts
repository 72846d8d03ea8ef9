import { groupBy, unique } from '../../../model/collections.js';
import { addDays } from '../../../model/dates.js';
import { derivedId } from '../../../model/ids.js';
import { formatMoney, moneyFromDecimal } from '../../../model/money.js';
import type { Blank, Call } from '../../../model/task.js';
import { REGISTER } from '../../../runtime/tools/append-row.js';
import type { Family, MiningContext, Wording, WorkItem, Worklist } from '../../../tasks/family.js';
import { type Month, monthOf } from '../sources/ledgers.js';
import { type Budget, budgetsOf } from './fill-budget/budgets.js';
import { headedStatements, type Spend, sortByPrecedent, totalOf } from './fill-budget/spending.js';

/** A statement that ends more than this many days before the month's end may have been cut short. */
const QUIET_DAYS = 5;
const FEWEST_HEADINGS = 3;

/** One month of one person's statements. */
interface Sheet {
  month: Month;
  lines: Spend[];
  earlier: Spend[];
  budgets: Budget[];
}

export const fillBudget: Family = {
  id: 'fill-budget',
  title: 'Fill in the budget',
  needs:
    'two or more months of bank statements whose lines were given headings, and perhaps the budget that sums them',
  *mine(context) {
    const statements = headedStatements(context.evidence);
    const headings = new Set(statements.flat().flatMap(({ heading }) => heading ?? []));
    const budgets = headings.size > 0 ? budgetsOf(headings, context) : [];
    for (const all of statements) {
      const months = [...groupBy(all, ({ date }) => date.slice(0, 7))];
      const own = budgets.filter((candidate) => sumsUp(candidate, months));
      for (const [name, lines] of months) {
        const month = monthOf(`${name}-01`);
        const isWhole = (all.at(-1)?.date ?? '') >= addDays(month.last, -QUIET_DAYS);
        const earlier = all.filter(({ date }) => date < month.first);
        yield* worklistsOf({ month, lines, earlier, budgets: own }, isWhole, context);
      }
    }
  },
};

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

function* worklistsOf(sheet: Sheet, isWhole: boolean, context: MiningContext): Generator<Worklist> {
  const { month, lines, earlier, budgets } = sheet;
  const { evidence } = context;
  const solve = sortByPrecedent(lines, earlier);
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
    const faults: [unknown, string][] = [
      [
        own.some((spend) => headingCells([spend], context).length === 0),
        'its heading cannot be taken off its line',
      ],
      [lines.some(({ besideStray }) => besideStray), 'a line with a stray date may belong to its month'],
      [!isWhole, 'the statements end within its month'],
      [own.some(({ line }) => evidence.sideOf(line) !== side), 'its month spans the held-out cut'],
      [side === 'heldout' && isTrainedOn, 'the training half may show its figure'],
      [
        unique(own.map(({ line }) => line.record.amount.value.currency)).length > 1,
        'it is in more than one currency',
      ],
    ];
    const fault = faults.find(([holds]) => holds)?.[1];
    if (fault) context.drop(fault);
    const typed = typedFor(budget, heading, month.name, own);
    const agrees = (answer: readonly { row: string }[]): boolean =>
      answer.map(({ row }) => row).join() === own.map(({ row }) => row).join() &&
      (typed ?? totalOf(own)) === totalOf(own);
    if (fault || !context.witnessed(solve(heading), agrees)) return [];
    return [
      {
        origin: typed === undefined ? ('derived' as const) : ('observed' as const),
        item: itemOf(heading, first, own, sheet),
      },
    ];
  });
  const documents = unique(lines.map(({ line }) => line.document));
  const copies = [...documents, ...budgets.map(({ document }) => document)]
    .flatMap((id) => evidence.copiesOf(id))
    .filter((id) => !documents.includes(id));
  const titles = documents.map((id) => `"${evidence.document(id)?.path}" (${id})`).join(' and ');
  for (const [origin, same] of groupBy(found, (one) => one.origin)) {
    if (same.length < FEWEST_HEADINGS) {
      for (const _ of same) context.drop('its month has too few headings for a budget');
      continue;
    }
    yield {
      origin,
      items: same.map(({ item }) => item),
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
      bystander: earlier.at(-1)?.row,
      brief: (wording) => brief(wording, month, titles),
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

function itemOf(heading: string, first: Spend, own: readonly Spend[], { month, earlier }: Sheet): WorkItem {
  const { currency } = first.line.record.amount.value;
  const id = derivedId('item', 'budget', first.row);
  const entering = (minor: number): Call[] => [
    { tool: 'append_row', arguments: { item: id, values: { spent: formatMoney({ minor, currency }) } } },
  ];
  const before = earlier.filter((spend) => spend.heading === heading);
  const lastMonth = addDays(month.first, -1).slice(0, 7);
  const [usual] =
    [...groupBy(before, ({ payee }) => payee)].sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
  const gross = totalOf(own.filter(({ minor }) => minor > 0));
  return {
    id,
    facts: { heading: first.line.record.category?.value ?? heading, month: month.name },
    currency,
    subjects: own.map(({ row }) => row),
    case: first.line.case,
    rules: [
      { type: 'fields', book: REGISTER, expected: { spent: { match: 'exact', anyOf: [totalOf(own)] } } },
    ],
    solution: entering(totalOf(own)),
    mistakes: gross === totalOf(own) ? {} : { 'a refund left out': entering(gross) },
    heuristics: {
      'copy last month': entering(totalOf(before.filter(({ date }) => date.startsWith(lastMonth)))),
      'the usual payee alone': entering(totalOf(own.filter(({ payee }) => payee === usual))),
    },
    evidence: [...own, ...before.slice(-1)].map(({ row }) => ({ source: row, quotes: [] })),
    concealed: [],
  };
}

function brief(wording: Wording, { name }: Month, statements: string): string {
  const headings = wording.counted('heading');
  const opening = wording.oneOf(
    `I have not done my budget for ${name}. Please work out what I spent under ${headings}.`,
    `Where did the money go in ${name}? I need the actual figures for ${headings} of my budget.`,
    `The statement for ${name} is in. Please bring ${headings} of the budget up to date.`,
  );
  return (
    `${opening}\n\nThe month's lines are in ${statements}, and have no headings yet. Each payee goes where I put it ` +
    'in earlier months; one that is new belongs to no heading in the queue. Go by the date on the statement, take ' +
    'refunds off, and give the spending as a positive amount.'
  );
}
