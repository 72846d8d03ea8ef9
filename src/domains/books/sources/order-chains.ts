import { unique } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import type { Link } from '../../../model/linkage.js';
import type { Evidence } from '../../../tasks/evidence.js';
import { isPaper, type Paper } from './evidence.js';

export interface OrderChain {
  /** An order, or else the quote that was accepted. */
  order: Paper;
  deliveries: Paper[];
}

export function papersAt(links: readonly Link[], end: 'from' | 'to', evidence: Evidence): Paper[] {
  return links.flatMap((link) => evidence.record(link[end]) ?? []).filter(isPaper);
}

/** What an invoice bills, as it stood on a day. Only where one invoice bills one order, and no link is in doubt. */
export function orderChain(invoice: Paper, day: IsoDate, evidence: Evidence): OrderChain | undefined {
  const bills = evidence.linksFrom(invoice.id, 'bills');
  const known = (papers: Paper[], type: Paper['record']['type']): Paper[] =>
    papers.filter(({ record, knownAt }) => record.type === type && knownAt !== undefined && knownAt <= day);
  const billed = papersAt(bills, 'to', evidence);
  const orders = known(billed, 'order');
  const [order, another] = orders.length > 0 ? orders : known(billed, 'quote');
  if (!order || another || evidence.linksTo(order.id, 'bills').length > 1) return undefined;
  const delivers = evidence.linksTo(order.id, 'delivers');
  if ([...bills, ...delivers].some(({ sure }) => !sure)) return undefined;
  return {
    order,
    deliveries: known(unique([...billed, ...papersAt(delivers, 'from', evidence)]), 'delivery_note'),
  };
}
