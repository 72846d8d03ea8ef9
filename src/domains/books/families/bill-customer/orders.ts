import { thousandths } from '../../../../model/quantities.js';
import type { MiningContext, Wording, Worklist } from '../../../../tasks/family.js';
import { windowsOf } from '../../../../tasks/windows.js';
import { sameGoods, termsOf } from '../../solvers/order-match.js';
import type { Charges } from '../../solvers/rates.js';
import type { Paper } from '../../sources/evidence.js';
import { type OrderChain, orderChain } from '../../sources/order-chains.js';
import { BILLING_CONVENTIONS, chargesOn, invoiceItem, type Pricing, type Sale } from './item.js';

/** Invoices for what was delivered on a customer's order or an accepted quote. */
export function* orderWorklists(all: readonly Sale[], context: MiningContext): Generator<Worklist> {
  const ordered = all.flatMap((sale) => {
    const chain = orderChain(sale.paper, sale.debt.date, context.evidence);
    return chain && context.mayAsk(sale.paper) ? [{ ...sale, ...chain }] : [];
  });
  for (const { first, members } of windowsOf(ordered, ({ debt }) => debt.knownAt)) {
    const items = members.flatMap((sale) => invoiceItem(sale, priceOrder(sale), first, context) ?? []);
    const show = members.flatMap(({ order, deliveries }) =>
      [order, ...deliveries].map(({ document }) => document),
    );
    yield {
      origin: 'observed',
      items,
      view: { before: first, hide: [], show: show.sort() },
      tools: ['create_invoice'],
      bystander: show[0],
      brief,
    };
  }
}

function priceOrder({ order, deliveries }: OrderChain): Pricing {
  const asOrdered = chargesOn(order.record);
  return {
    charges: deliveries.length > 0 ? asDelivered(order, deliveries) : asOrdered,
    facts: { order: order.document },
    sources: [order, ...deliveries].map(({ document }) => document),
    nearMisses: { 'goods that were not delivered': asOrdered },
    shortcuts: { 'copy the order': asOrdered },
  };
}

function asDelivered(order: Paper, deliveries: readonly Paper[]): Charges | undefined {
  const charges: Charges = new Map();
  for (const line of deliveries.flatMap(({ record }) => record.lines)) {
    const [ordered, rival] = order.record.lines.filter((other) => sameGoods(line, other));
    const [price, quantity] = [ordered && termsOf(ordered)?.price, thousandths(line.quantity?.value)];
    if (price === undefined || quantity === undefined || rival) return undefined;
    charges.set(price, (charges.get(price) ?? 0) + quantity);
  }
  return charges;
}

function brief(wording: Wording): string {
  const orders = wording.counted('order');
  const opening = wording.oneOf(
    `We have ${orders} that nobody has invoiced yet. Please bill the customers.`,
    `The queue has ${orders} ready for billing, and I would like the invoices out.`,
  );
  return (
    `${opening}\n\nRaise one invoice for each, on the date that the queue gives, at the order's prices. Charge for what ` +
    `its delivery notes show, or for the whole order if it has none. ${BILLING_CONVENTIONS}`
  );
}
