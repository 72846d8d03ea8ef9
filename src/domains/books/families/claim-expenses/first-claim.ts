import { groupBy } from '../../../../model/collections.js';
import { addDays } from '../../../../model/dates.js';
import type { MiningContext, Wording, Worklist } from '../../../../tasks/family.js';
import { windowsOf } from '../../../../tasks/windows.js';
import { echoingRows } from '../../sources/echoing-rows.js';
import { isWitnessed, oneReading, SHARED_FILE } from '../../sources/witnessed.js';
import { AMOUNT, claimItem, DATE } from './item.js';
import type { Receipt } from './receipts.js';

/** Receipts with no claims to go by are keyed into a blank one, which asks for the day only where it has a witness. */
export function* firstClaims(receipts: readonly Receipt[], context: MiningContext): Generator<Worklist> {
  const { evidence } = context;
  const confirmed = receipts.filter(({ paper }) => {
    const isAlone = evidence.recordsIn(paper.document).length === 1;
    const isSure = isWitnessed(paper.record.total, paper, evidence);
    if (!isAlone || !isSure) context.drop(isAlone ? oneReading('total') : SHARED_FILE);
    return isAlone && isSure;
  });
  const isDated = ({ paper }: Receipt): boolean => isWitnessed(paper.record.date, paper, evidence);
  for (const together of groupBy(confirmed, (receipt) => `${isDated(receipt)}/${receipt.folder}`).values()) {
    const withDate = together.every(isDated);
    for (const { first, members } of windowsOf(together, ({ date }) => date)) {
      const hide = members.flatMap(({ id, paper }) => [
        ...evidence.copiesOf(id),
        ...echoingRows(paper, evidence),
      ]);
      const earlier = together.findLast(({ date }) => date < addDays(first, -1));
      yield {
        origin: 'derived',
        items: members.map((receipt) =>
          claimItem(receipt, { minor: receipt.total, date: withDate ? receipt.date : undefined }, context),
        ),
        view: { before: first, hide, show: [] },
        tools: ['append_row'],
        form: withDate ? [DATE, AMOUNT] : [AMOUNT],
        bystander: earlier?.id,
        brief,
      };
    }
  }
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
