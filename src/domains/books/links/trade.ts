import type { Window } from '../../../link/matching/dated-index.js';
import { pairUp } from '../../../link/matching/pairing.js';
import { referenceKey } from '../../../link/matching/references.js';
import { groupBy } from '../../../model/collections.js';
import type { Link, LinkType } from '../../../model/linkage.js';
import type { TextField } from '../../../model/records.js';
import type { TradeRecord, TradeType } from '../records.js';
import { type BookIndex, type IndexedPaper, sharesParty } from './book-index.js';

interface Step {
  type: LinkType;
  from: TradeType;
  to: TradeType;
  cites: (record: TradeRecord) => TextField | undefined;
}

const STEPS: Step[] = [
  { type: 'credits', from: 'credit_note', to: 'invoice', cites: (record) => record.invoiceNumber },
  { type: 'bills', from: 'invoice', to: 'order', cites: (record) => record.orderNumber },
  { type: 'bills', from: 'invoice', to: 'quote', cites: (record) => record.orderNumber },
  { type: 'bills', from: 'invoice', to: 'delivery_note', cites: (record) => record.deliveryNumber },
  { type: 'delivers', from: 'delivery_note', to: 'order', cites: (record) => record.orderNumber },
];

const EARLIER: Window = [180, 0];

/** The links along the chain from quote and order to delivery, invoice and credit. */
export function linkTrade(index: BookIndex): Link[] {
  const links = STEPS.flatMap((step) => linkStep(index, step));
  const billed = new Set(links.filter(({ type }) => type === 'bills').map(({ to }) => to));
  return [...links, ...linkByOrder(index).filter(({ to }) => !billed.has(to))];
}

function linkStep(index: BookIndex, step: Step): Link[] {
  if (!index.papers.some(({ typeName }) => typeName === step.to)) return [];
  const links: Link[] = [];
  const uncited: IndexedPaper[] = [];
  for (const paper of index.papers.filter(({ typeName }) => typeName === step.from)) {
    const citation = step.cites(paper.record)?.value;
    if (!citation) {
      uncited.push(paper);
      continue;
    }
    const quotes = index.papersByNumber
      .quotedIn(citation, ({ typeName }) => typeName === step.to)
      .filter(({ item, form, telling }) => {
        const party = sharesParty(paper, item);
        return (
          paper.flow * item.flow >= 0 && (party || (form === 'whole' && (party === undefined || telling)))
        );
      });
    const named = quotes.filter(({ item }) => sharesParty(paper, item));
    for (const rivals of groupBy(named.length ? named : quotes, ({ item }) =>
      referenceKey(item.record.number?.value),
    ).values()) {
      const sure = rivals.length === 1;
      for (const { item } of rivals)
        links.push({ type: step.type, from: paper.id, to: item.id, basis: 'reference', sure, shownBy: [] });
    }
  }
  const cited = new Set(links.map(({ to }) => to));
  const pairs = pairUp(index.store, uncited, (from) =>
    index.papersByAmount
      .around(Math.abs(from.amount ?? 0), from.date, EARLIER)
      .filter(
        (to) =>
          to.typeName === step.to && !cited.has(to.id) && sharesParty(from, to) && from.flow * to.flow >= 0,
      )
      .filter((to) => Math.abs(to.amount ?? 0) === Math.abs(from.amount ?? 0))
      // Small firms give a quote, its invoice and its credit note one number.
      .map((to) => ({ to, basis: 'matcher' as const, score: Number(sameNumber(from, to)) })),
  );
  const matched = Array.from(pairs, ({ from, to, basis, sure }) => ({
    type: step.type,
    from: from.id,
    to: to.id,
    basis,
    sure,
    shownBy: [],
  }));
  return [...links, ...matched];
}

/** An invoice that cites an order charges for the deliveries that cite it too. */
function linkByOrder({ papers }: BookIndex): Link[] {
  const byOrder = groupBy(papers, ({ record, parties }) => {
    const order = referenceKey(record.orderNumber?.value.replace(/^\D+/, ''));
    return order && `${parties.join()} ${order}`;
  });
  return [...byOrder.values()].flatMap((chain) => {
    const [invoice, rival] = chain.filter(({ typeName }) => typeName === 'invoice');
    if (!invoice || rival || invoice.record.deliveryNumber) return [];
    return chain
      .filter(({ typeName, date }) => typeName === 'delivery_note' && (date ?? '') <= (invoice.date ?? ''))
      .map(
        ({ id }): Link => ({
          type: 'bills',
          from: invoice.id,
          to: id,
          basis: 'reference',
          sure: true,
          shownBy: [],
        }),
      );
  });
}

function sameNumber(a: IndexedPaper, b: IndexedPaper): boolean {
  return (
    Boolean(a.record.number) && referenceKey(a.record.number?.value) === referenceKey(b.record.number?.value)
  );
}
