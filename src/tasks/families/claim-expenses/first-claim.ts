import { groupBy } from '../../../model/collections.js';
import { addDays, daysBetween } from '../../../model/dates.js';
import type { RecordOf } from '../../evidence.js';
import type { Batch, MiningContext, Wording } from '../../family.js';
import { standsUnderLabel } from '../../solvers/labelled-value.js';
import { windowsOf } from '../../windows.js';
import { CLAIM_FORM, claimItem } from './item.js';
import type { Receipt } from './receipts.js';

const CARD_CLEARS_WITHIN_DAYS = 4;

/** Receipts with no claims to go by are keyed into a blank one, where a second reading confirms day and total. */
export function* firstClaims(receipts: readonly Receipt[], context: MiningContext): Generator<Batch> {
  if (receipts.length === 0) return;
  const { evidence } = context;
  const spent = groupBy(evidence.records('bank_line'), ({ record }) => -record.amount.value.minor);
  const confirmed = receipts.filter((receipt) => {
    if (!context.mayAsk(receipt.paper)) return false;
    const fault = doubtOf(receipt, spent.get(receipt.total) ?? [], context);
    if (fault) context.drop(fault);
    return !fault;
  });
  for (const together of groupBy(confirmed, ({ folder }) => folder).values()) {
    for (const { first, members } of windowsOf(together, ({ date }) => date)) {
      const hide = members.flatMap(({ id }) => evidence.copiesOf(id));
      const earlier = together.findLast(({ date }) => date < addDays(first, -1));
      yield {
        origin: 'derived',
        items: members.map((receipt) => claimItem(receipt, { minor: receipt.total }, context)),
        view: { before: first, hide, show: [] },
        tools: ['append_row'],
        form: [...CLAIM_FORM],
        bystander: earlier?.id,
        brief,
      };
    }
  }
}

function doubtOf(
  { id, date, paper }: Receipt,
  sameAmount: readonly RecordOf<'bank_line'>[],
  { world }: MiningContext,
): string | undefined {
  const isPaid = sameAmount.some(({ record }) => {
    const delay = daysBetween(date, record.date.value);
    return delay >= 0 && delay <= CARD_CLEARS_WITHIN_DAYS;
  });
  if (isPaid) return undefined;
  const { record, printedDate } = paper;
  if (!record.total?.confirmedBy.length) return 'its total rests on one reading';
  const isDated =
    record.date?.confirmedBy.length ||
    (printedDate && standsUnderLabel(world.textOf(id), printedDate, 'date'));
  return isDated ? undefined : 'its date rests on one reading';
}

function brief(wording: Wording): string {
  const receipts = wording.counted('receipt');
  const opening = wording.oneOf(
    `I have ${receipts} in the inbox that I want to claim back. Please put the claim together.`,
    `Please turn the ${receipts} in the inbox into an expense claim for me.`,
    `My expenses are overdue: the inbox holds ${receipts}, and all of it can be claimed.`,
  );
  return `${opening}\n\nAdd one row for each receipt, in its own currency, for what the purchase finally cost: not the cash that was handed over.`;
}
