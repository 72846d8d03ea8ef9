import { groupBy, largest, unique } from '../../../model/collections.js';
import { earliest, latest } from '../../../model/dates.js';
import type { Derivation } from '../../../model/derivation.js';
import { NO_CURRENCY } from '../../../model/money.js';
import type { FormField } from '../../../model/task.js';
import { LEAST_SUPPORT } from '../../../tasks/derive/guards.js';
import {
  amount,
  asBefore,
  cell,
  counted,
  Fact,
  factFamily,
  flag,
  type Item,
  type MiningContext,
  type Queue,
  signed,
  windowsOf,
  words,
  write,
} from '../../../tasks/items/index.js';
import { sumsIn } from '../../../text/amounts.js';
import { echoingRows } from '../sources/echoing-rows.js';
import { folderOf } from '../sources/folders.js';
import { isWitnessed, oneReading, SHARED_FILE } from '../sources/witnessed.js';
import { type Receipt, receiptsOf, sizeOf } from './claim-expenses/receipts.js';
import { inInbox } from './inbox.js';

const PRIVATE = 'private';
const MOST_PRECEDENTS = 200;
const DATE: FormField = { name: 'date', type: 'date', description: 'The day of the purchase.' };
const AMOUNT: FormField = { name: 'amount', type: 'amount', description: 'What is claimed, with any tax.' };
const CATEGORY: FormField = { name: 'category', type: 'text', description: 'As earlier claims write it.' };

export const claimExpenses = factFamily({
  id: 'claim-expenses',
  title: 'Claim the expenses',
  divides: 'period',
  needs:
    'receipts with the claims that list them, or dated receipts whose total is confirmed by their own sums or by a row in a book',
  *queues(context) {
    const { evidence } = context;
    const receipts = receiptsOf(evidence);
    // Claims and receipts are grouped by their folders, which keeps one contributor's apart from another's.
    const claimsFor = new Map(
      receipts.flatMap(({ folder, row }) => (row ? [[folder, folderOf(row.document, evidence)]] : [])),
    );
    const waiting = new Set(receipts.filter(({ paper }) => context.mayAsk(paper)));
    for (const [claims, own] of groupBy(receipts, ({ folder }) => claimsFor.get(folder)))
      yield* laterClaims(own, claims, waiting, context);
    yield* firstClaims([...waiting], context);
  },
});

/** Takes out of `waiting` the receipts whose merchant has precedents. */
function* laterClaims(
  receipts: readonly Receipt[],
  claims: string,
  waiting: Set<Receipt>,
  context: MiningContext,
): Generator<Queue> {
  const claimedDays = receipts.flatMap(({ row, date }) => (row ? date : []));
  const [from = '', until = ''] = [earliest(claimedDays), latest(claimedDays)];
  // A receipt counts as never claimed only if receipts before and after it were claimed.
  const settled = receipts.filter(({ date, inDoubt }) => !inDoubt && date >= from && date <= until);
  const before = (day: string): Receipt[] => settled.filter(({ date }) => date < day).slice(-MOST_PRECEDENTS);
  const form = [
    DATE,
    AMOUNT,
    ...(receipts.every(({ row }) => !row || row.record.category) ? [CATEGORY] : []),
  ];
  // The first receipts are not asked about here. They serve as precedents, and the view would otherwise end before any.
  const followers = settled.filter(
    (one) => one.merchant && ofMerchant(one, before(one.date)).length >= LEAST_SUPPORT && waiting.delete(one),
  );
  for (const receipt of receipts) {
    // A blank claim form takes the whole receipt, so it is not used where the real claim shows otherwise.
    const isBelied = receipt.row ? sizeOf(receipt.row) !== receipt.total : settled.includes(receipt);
    if (isBelied && waiting.delete(receipt)) context.drop('earlier claims do not show what to do with it');
  }
  for (const { first, members } of windowsOf(followers, ({ date }) => date)) {
    const earlier = before(first);
    yield {
      origin: 'observed',
      items: members.map((receipt) => claimedItem(receipt, earlier, form, context)),
      view: { before: first, hide: members.flatMap(({ id }) => context.evidence.copiesOf(id)), show: [] },
      tools: ['append_row'],
      form,
      queueSize: 8,
      flagReasons: { [PRIVATE]: 'Earlier receipts of this merchant were kept, and never claimed.' },
      brief: ({ counted }) =>
        `I have emptied my wallet into the inbox: ${counted('receipt')}. Please make up my next expense claim.\n\n` +
        `Claim what I would, with a row for each receipt, and flag the others as ${PRIVATE}. My earlier claims are in ` +
        `the folder "${claims}", and earlier receipts in "${earlier.at(-1)?.folder}".`,
    };
  }
}

const ofMerchant = ({ merchant }: Receipt, all: readonly Receipt[]) =>
  all.filter((other) => other.merchant === merchant);
const categoryOf = ({ row }: Receipt): string | undefined => row && (row.record.category?.value ?? '');

function claimedItem(
  receipt: Receipt,
  earlier: readonly Receipt[],
  form: FormField[],
  context: MiningContext,
): Item {
  const { row, paper } = receipt;
  const same = ofMerchant(receipt, earlier);
  const isUsual =
    same.length >= LEAST_SUPPORT && same.every((other) => categoryOf(other) === categoryOf(receipt));
  const doubt = !isUsual && "its merchant's earlier receipts were not all treated like it";
  if (!row) {
    const claims = unique(earlier.flatMap((other) => other.row?.document ?? []));
    const because = same.slice(-LEAST_SUPPORT).map(({ date, total }) => {
      const value = String(Number(amount(total, paper.record.total?.value.currency ?? NO_CURRENCY).value));
      const where = [
        { column: 'date', is: 'equals', value: date } as const,
        { column: 'amount', is: 'equals', value } as const,
      ];
      return new Fact('0', counted(claims, 'list_row', where));
    });
    return { ...inInbox(paper, context.evidence), answer: flag(PRIVATE), because, doubt };
  }
  const category = words(
    [categoryOf(receipt) ?? ''],
    asBefore(
      same.flatMap((other) => other.row?.id ?? []),
      'category',
    ),
  );
  const peers = earlier.filter((other) => categoryOf(other) === categoryOf(receipt));
  const item = claimItem(receipt, form, context, {
    minor: sizeOf(row),
    from: claimable(receipt, peers),
    category,
  });
  return { ...item, doubt, concealed: row.row ? [row.row] : [] };
}

/** A receipt's total, or the limit at which earlier claims of its category were cut. */
export function claimable({ paper, total }: Receipt, peers: readonly Receipt[]): Derivation | undefined {
  const claimed = peers.flatMap(({ row, total: spent }) => (row ? [{ row, spent, minor: sizeOf(row) }] : []));
  const cut = claimed.filter(({ minor, spent }) => minor < spent);
  const limit = Math.min(...cut.map(({ minor }) => minor));
  if (claimed.some(({ minor }) => minor > limit)) return undefined;
  if (total <= limit) return cell(paper.id, 'total');
  return signed(
    cut[0]?.row.record.amount?.value.minor ?? 1,
    asBefore(
      cut.map(({ row }) => row.id),
      'amount',
    ),
  );
}

/** The baselines are given the right date and category, so their scores are upper bounds. */
function claimItem(
  { id, paper, date, total }: Receipt,
  form: readonly FormField[],
  { world, evidence }: MiningContext,
  claimed: { minor: number; from?: Derivation; category?: Fact } = {
    minor: total,
    from: cell(paper.id, 'total'),
  },
): Item {
  const claiming = (minor: number, from?: Derivation) =>
    write('append_row', {
      values: {
        ...(form.includes(DATE) && { date: new Fact(date, cell(paper.id, 'date')) }),
        amount: amount(minor, paper.record.total?.value.currency ?? NO_CURRENCY, from),
        ...(form.includes(CATEGORY) && { category: claimed.category }),
      },
    });
  return {
    ...inInbox(paper, evidence),
    facts: { receipt: id },
    answer: claiming(claimed.minor, claimed.from),
    mistakes: { 'claimed beyond the limit': claiming(total) },
    baselines: {
      'copy the total': claiming(total),
      'largest amount': claiming(largest(sumsIn(world.textOf(id)), 0)),
    },
  };
}

/** Receipts with no claims to go by are keyed into a blank one, which asks for the day only where it has a witness. */
function* firstClaims(receipts: readonly Receipt[], context: MiningContext): Generator<Queue> {
  const { evidence } = context;
  const confirmed = receipts.filter(({ paper }) => {
    const isAlone = evidence.recordsIn(paper.document).length === 1;
    const isSure = isWitnessed(paper.record.total, paper, evidence);
    if (!isAlone || !isSure) context.drop(isAlone ? oneReading('total') : SHARED_FILE);
    return isAlone && isSure;
  });
  const isDated = ({ paper }: Receipt): boolean => isWitnessed(paper.record.date, paper, evidence);
  for (const together of groupBy(confirmed, (receipt) => `${isDated(receipt)}/${receipt.folder}`).values()) {
    const form = together.every(isDated) ? [DATE, AMOUNT] : [AMOUNT];
    for (const { first, members } of windowsOf(together, ({ date }) => date)) {
      const hide = members.flatMap(({ id, paper }) => [
        ...evidence.copiesOf(id),
        ...echoingRows(paper, evidence),
      ]);
      yield {
        origin: 'derived',
        items: members.map((receipt) => claimItem(receipt, form, context)),
        view: { before: first, hide, show: [] },
        tools: ['append_row'],
        form,
        brief: ({ counted }) =>
          `I have ${counted('receipt')} in the inbox that I want to claim back. Please put the claim together.\n\n` +
          'Add one row for each, in its own currency, for what the purchase finally cost.',
      };
    }
  }
}
