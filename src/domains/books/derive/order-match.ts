import { sum } from '../../../model/collections.js';
import { decimalsOf } from '../../../model/money.js';
import { extend, thousandths } from '../../../model/quantities.js';
import { sumsIn } from '../../../text/amounts.js';
import { foldText } from '../../../text/folding.js';
import { ownWords } from '../../../text/quoted-mail.js';
import type { LineItem, TradeRecord } from '../records.js';
import type { Paper } from '../sources/evidence.js';

const REFUSES =
  /\b(?:cannot|can't|not|no(?! problem| objection)|won't|decline|refuse|reject|pas|refusons|nicht|lehnen)\b/i;
const ACCEPTS = /\b(?:agreed?|accept\w*|approved?|go ahead|d'accord|einverstanden|akzeptier\w+)\b/i;

/** A line that charges too much. */
export interface Excess {
  /** From 1. */
  line: number;
  reason: 'quantity' | 'price';
  /** Before tax. */
  minor: number;
}

export interface OrderFile {
  order: Paper;
  deliveries: readonly Paper[];
  /** The mail about the order, oldest first. */
  mail: readonly { id: string; text: string; fromSupplier: boolean }[];
}

export function sameGoods(a: LineItem, b: LineItem): boolean {
  const field = a.code && b.code ? 'code' : 'description';
  const [own, other] = [a[field]?.value, b[field]?.value];
  return own !== undefined && other !== undefined && foldText(own) === foldText(other);
}

/** A line's quantity in thousandths and its price in minor units, if they come to its amount. */
export function termsOf({
  quantity,
  unitPrice,
  amount,
}: LineItem): { quantity: number; price: number } | undefined {
  const count = Math.abs(thousandths(quantity?.value) ?? 0);
  if (!count || !unitPrice || !amount) return undefined;
  const scaled = Math.abs(Number(unitPrice.value)) * 10 ** decimalsOf(amount.value.currency);
  const price = Math.round(scaled * 1000) / 1000;
  return extend(count, price) === Math.abs(amount.value.minor) ? { quantity: count, price } : undefined;
}

/** What an invoice charges beyond its order and deliveries: an empty list if nothing, and no list if that is unclear. */
export function excessesOf(invoice: TradeRecord, file: OrderFile): Excess[] | undefined {
  const charged = sum(invoice.lines.map(({ amount }) => amount?.value.minor ?? 0));
  if (invoice.lines.length === 0 || charged !== (invoice.subtotal ?? invoice.total)?.value.minor)
    return undefined;
  const delivered = file.deliveries.flatMap(({ record }) => record.lines);
  // A delivered line that matches nothing may be a misread one, and would then look like a shortage.
  if (delivered.some((line) => !file.order.record.lines.some((other) => sameGoods(line, other))))
    return undefined;
  const excesses: Excess[] = [];
  for (const [position, line] of invoice.lines.entries()) {
    const [orderLine, rival] = file.order.record.lines.filter((other) => sameGoods(line, other));
    const [billed, ordered] = [termsOf(line), orderLine && termsOf(orderLine)];
    const repeated = invoice.lines.filter((other) => sameGoods(line, other)).length > 1;
    if (!billed || !ordered || rival || repeated || billed.quantity > ordered.quantity) return undefined;
    const arrived = sum(
      delivered
        .filter((other) => sameGoods(line, other))
        .map(({ quantity }) => thousandths(quantity?.value) ?? Number.NaN),
    );
    const allowed = billed.price <= ordered.price || wasAgreed(billed.price, file.mail);
    const short = arrived < billed.quantity;
    if (Number.isNaN(arrived) || allowed === undefined || (short && billed.price !== ordered.price))
      return undefined;
    if (short)
      excesses.push({
        line: position + 1,
        reason: 'quantity',
        minor: extend(billed.quantity - arrived, billed.price),
      });
    if (!allowed)
      excesses.push({
        line: position + 1,
        reason: 'price',
        minor: extend(billed.quantity, billed.price - ordered.price),
      });
  }
  return excesses;
}

/** Whether the company's last message about a higher price accepted it. */
function wasAgreed(price: number, mail: OrderFile['mail']): boolean | undefined {
  const raised = mail.findIndex(({ text }) => sumsIn(text).includes(price));
  if (raised < 0) return false;
  const answer = mail.slice(raised).findLast(({ fromSupplier }) => !fromSupplier);
  const words = ownWords(answer?.text ?? '')
    .split('\n\n')
    .slice(1)
    .join('\n');
  if (REFUSES.test(words)) return false;
  return ACCEPTS.test(words) || undefined;
}
