import { moneyField } from '../../../../../extract/fields.js';
import { type Block, type Column, columnsFor, sideAt } from '../../../../../extract/tables/block.js';
import { type MoneyReader, moneyReader } from './cells.js';

const SENT = /\b(?:source|sent|sending|from)\b/i;
const RECEIVED = /\b(?:target|received|receiving|destination|to)\b/i;
const WITHOUT_FEE = /\b(?:after|less|net of|excl\w*) fees?\b/i;

/**
 * Where each row has an amount sent and an amount received, the account's own is the first for money out
 * and the second for money in. A fee that the heading leaves out of the amount sent left the account too.
 */
export function transferReader(
  block: Block,
  amount: Column | undefined,
  side: Column | undefined,
): MoneyReader | undefined {
  const [sent, received] = [SENT, RECEIVED].map((pattern) =>
    columnsFor(block, 'amount').find(({ label }) => pattern.test(label)),
  );
  if (!side || !sent || !received || (amount !== sent && amount !== received)) return undefined;
  const fee = WITHOUT_FEE.test(sent.label)
    ? columnsFor(block, 'fee').find(({ label }) => !RECEIVED.test(label))
    : undefined;
  const [sentOf, receivedOf, feeOf] = [
    moneyReader(block, sent),
    moneyReader(block, received),
    moneyReader(block, fee),
  ];
  return (row) => {
    const direction = sideAt(row, side);
    if (direction !== 'debit') return direction && receivedOf(row);
    const [paid, charged] = [sentOf(row), feeOf(row)?.value];
    if (!paid) return undefined;
    const extra = charged?.currency === paid.value.currency ? Math.abs(charged.minor) : 0;
    return moneyField(
      { ...paid.value, minor: 0 - Math.abs(paid.value.minor) - extra },
      extra ? undefined : paid.at,
    );
  };
}
