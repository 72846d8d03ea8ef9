import { groupBy } from '../../../model/collections.js';
import { earliest, latest } from '../../../model/dates.js';
import {
  type Family,
  flagged,
  type MiningContext,
  type Wording,
  type WorkItem,
  type Worklist,
} from '../../../tasks/family.js';
import { windowsOf } from '../../../tasks/windows.js';
import { type Claimed, solveClaim } from '../solvers/expense-claim.js';
import { folderOf } from '../sources/folders.js';
import { firstClaims } from './claim-expenses/first-claim.js';
import { AMOUNT, CATEGORY, claimItem, DATE } from './claim-expenses/item.js';
import { type Receipt, receiptsOf } from './claim-expenses/receipts.js';

const PRIVATE = 'private';
const MOST_PRECEDENTS = 200;

export const claimExpenses: Family = {
  id: 'claim-expenses',
  title: 'Claim the expenses',
  needs:
    'receipts with the claims that list them, or dated receipts whose total is confirmed by their own sums or by a row in a book',
  *mine(context) {
    const { evidence } = context;
    const receipts = receiptsOf(evidence);
    // Claims and receipts are grouped by their folders, which keeps one contributor's apart from another's.
    const claimsFor = new Map(
      receipts.flatMap(({ folder, row }) =>
        row ? [[folder, folderOf(row.document, evidence)] as const] : [],
      ),
    );
    const waiting = new Set(receipts.filter(({ paper }) => context.mayAsk(paper)));
    for (const own of groupBy(receipts, ({ folder }) => claimsFor.get(folder)).values())
      yield* worklistsOf(own, waiting, context);
    yield* firstClaims([...waiting], context);
  },
};

/** Takes out of `waiting` the receipts that earlier claims show what to do with. */
function* worklistsOf(
  receipts: readonly Receipt[],
  waiting: Set<Receipt>,
  context: MiningContext,
): Generator<Worklist> {
  const claimedDays = receipts.flatMap(({ row, date }) => (row ? date : []));
  const [from = '', until = ''] = [earliest(claimedDays), latest(claimedDays)];
  // A receipt counts as never claimed only if receipts before and after it were claimed.
  const isSettled = ({ date, inDoubt }: Receipt): boolean => !inDoubt && date >= from && date <= until;
  const hasCategories = receipts.every(({ claimed }) => !claimed || claimed.category);
  const settled = receipts
    .filter(isSettled)
    .map((receipt) => (hasCategories ? receipt : uncategorised(receipt)));
  const asked = new Map(
    receipts.filter((receipt) => waiting.has(receipt)).map((receipt) => [receipt.id, receipt]),
  );
  const before = (day: string): Receipt[] => settled.filter(({ date }) => date < day).slice(-MOST_PRECEDENTS);
  // The first receipts are not asked about. They serve as precedents, and the view would otherwise end before any.
  const followers = settled.filter(
    (receipt) =>
      asked.has(receipt.id) && receipt.merchant && solveClaim(receipt, before(receipt.date)) !== undefined,
  );
  for (const receipt of followers) waiting.delete(asked.get(receipt.id) ?? receipt);
  for (const receipt of asked.values()) {
    // A blank claim form takes the whole receipt, so it is not used where the real claim shows otherwise.
    const isBelied = receipt.claimed ? receipt.claimed.minor !== receipt.total : isSettled(receipt);
    if (isBelied && waiting.delete(receipt)) context.drop('earlier claims do not show what to do with it');
  }
  for (const { first, members } of windowsOf(followers, ({ date }) => date)) {
    const earlier = before(first);
    const example = earlier.findLast(({ row }) => row)?.row;
    const items = members.flatMap((receipt) => itemOf(receipt, earlier, context) ?? []);
    if (!example) continue;
    yield {
      origin: 'observed',
      items,
      view: { before: first, hide: members.flatMap(({ id }) => context.evidence.copiesOf(id)), show: [] },
      tools: ['append_row'],
      form: [DATE, AMOUNT, ...(hasCategories ? [CATEGORY] : [])],
      queueSize: 8,
      flagReasons: { [PRIVATE]: 'Earlier receipts of this merchant were kept, and never claimed.' },
      bystander: example.row,
      brief: (wording) =>
        brief(wording, folderOf(example.document, context.evidence), earlier.at(-1)?.folder ?? ''),
    };
  }
}

function uncategorised(receipt: Receipt): Receipt {
  return { ...receipt, claimed: receipt.claimed && { minor: receipt.claimed.minor } };
}

function itemOf(receipt: Receipt, earlier: readonly Receipt[], context: MiningContext): WorkItem | undefined {
  const { id, merchant, claimed, total } = receipt;
  const agrees = (found: Claimed | 'private'): boolean =>
    found === 'private' ? !claimed : found.minor === claimed?.minor && found.category === claimed.category;
  if (!context.witnessed(solveClaim(receipt, earlier), agrees)) return undefined;
  const item = claimItem(
    receipt,
    {
      ...(claimed ?? { minor: total, category: earlier.find(({ row }) => row)?.claimed?.category }),
      date: receipt.date,
    },
    context,
  );
  const like = earlier.findLast((other) => other.merchant === merchant);
  const evidence = [id, like?.row?.row ?? like?.id ?? id].map((source) => ({ source, quotes: [] }));
  if (claimed) return { ...item, evidence };
  return {
    ...item,
    ...flagged(id, PRIVATE),
    evidence,
    mistakes: { 'a private receipt claimed': item.solution },
  };
}

function brief(wording: Wording, claims: string, receipts: string): string {
  const waiting = wording.counted('receipt');
  const opening = wording.oneOf(
    `I have emptied my wallet into the inbox: ${waiting}. Please make up my next expense claim.`,
    `My expenses are due. Please go through the ${waiting} in the inbox and claim what I can.`,
    `Please do my expense claim from the ${waiting} in the inbox. I have not sorted them.`,
  );
  return (
    `${opening}\n\nAdd a row for each receipt that can be claimed, as I did before: my earlier claims are in the folder ` +
    `"${claims}", and earlier receipts in "${receipts}". Claim what the purchase cost, unless those show that its kind ` +
    `is paid only up to a limit. Where I have kept a merchant's receipts and never claimed them, flag the new one as ${PRIVATE}.`
  );
}
