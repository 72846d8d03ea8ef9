import { decimalsOf, NO_CURRENCY } from '../../../../model/money.js';
import {
  amount,
  cell,
  type Item,
  less,
  lineOf,
  type MiningContext,
  plus,
  Quoter,
  RIVALLED,
  rounded,
  times,
  write,
} from '../../../../tasks/items/index.js';
import { type Excess, excessesOf, sameGoods, termsOf } from '../../derive/order-match.js';
import type { LineItem } from '../../records.js';
import type { Paper } from '../../sources/evidence.js';
import { inInbox } from '../inbox.js';
import { bearsOut, type Purchase } from './chain.js';

export const MATCHING =
  'Dispute each line that charges for more than we agreed to pay, with the excess before tax.';

/** Where some papers give the quantity or the price of the same goods. */
export const termsIn = (papers: readonly Paper[], goods: LineItem, name: 'quantity' | 'unitPrice') =>
  papers.flatMap(({ id, record }) =>
    record.lines.flatMap((line, at) => (sameGoods(goods, line) ? cell(lineOf(id, at), name) : [])),
  );

/** Approves or disputes an invoice. One that has no order has nothing to disagree with. */
export function matchItem(purchase: Purchase, { evidence, world }: MiningContext): Item {
  const { paper, file } = purchase;
  const currency = paper.record.total?.value.currency ?? NO_CURRENCY;
  const excesses = file ? excessesOf(paper.record, file) : [];

  // A line may charge for what arrived, at the order's price or at a higher one that the mail accepted.
  const allowed = paper.record.lines.map((line, at) => {
    if (!file) return undefined;
    const ordered = file.order.record.lines.find((other) => sameGoods(line, other));
    const isRaised = ordered && termsOf(ordered)?.price !== termsOf(line)?.price;
    const agreed = isRaised && !excesses?.some((excess) => excess.line === at + 1);
    const price = agreed
      ? new Quoter(file.mail.flatMap(({ id }) => world.segmentsOf(id))).number(line.unitPrice?.value ?? '')
      : termsIn([file.order], line, 'unitPrice')[0];
    const arrived = plus(...termsIn(file.deliveries, line, 'quantity'));
    return rounded(times(arrived, price), decimalsOf(currency));
  });
  const deciding = (found: readonly Excess[] = []) =>
    found.length === 0
      ? write('approve')
      : found.flatMap(({ line, reason, minor }) => {
          const charged = cell(lineOf(paper.id, line - 1), 'amount');
          // Nothing arrived of goods that no delivery note lists.
          const excess = allowed[line - 1] ? less(charged, allowed[line - 1]) : charged;
          return write('dispute', { line, reason, amount: amount(minor, currency, excess) });
        });
  const sound = paper.record.lines.flatMap((line, at) =>
    !file || excesses?.some((excess) => excess.line === at + 1)
      ? []
      : amount(line.amount?.value.minor ?? 0, currency, allowed[at]),
  );
  const overOrder =
    (paper.record.subtotal?.value.minor ?? 0) - (file?.order.record.subtotal?.value.minor ?? 0);
  const guess = deciding([{ line: 1, reason: 'price', minor: Math.max(1, overOrder) }]);
  return {
    ...inInbox(paper, evidence),
    answer: deciding(excesses),
    because: sound,
    doubt: excesses ? !bearsOut(purchase, excesses) && 'no payment or credit note bears it out' : RIVALLED,
    ...(excesses?.length && { exception: true }),
    mistakes: excesses?.length
      ? { 'disputed and approved': [...deciding(excesses), ...deciding()] }
      : { 'a sound invoice disputed': guess },
    baselines: {
      'approve all': deciding(),
      "compare with the order's total": file && overOrder > 0 ? guess : deciding(),
    },
    concealed: purchase.hidden,
  };
}
