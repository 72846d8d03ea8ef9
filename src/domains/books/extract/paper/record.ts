import type { Page } from '../../../../model/content.js';
import type { TextField } from '../../../../model/records.js';
import { looksLikeMoney } from '../../../../text/amounts.js';
import type { RemittanceRecord, TradeRecord } from '../../records.js';
import { findDating } from './heading/dating.js';
import { numberByTitle, type Reference, type Subject, settleReference } from './heading/references.js';
import type { Heading } from './heading/title.js';
import type { PaperType } from './heading/type-words.js';
import { findFigures } from './money/figures.js';
import { findItems } from './money/items.js';
import { SUMMING_ROLES } from './money/labels.js';
import { findTotals } from './money/totals.js';
import type { Paper } from './paper.js';
import { findParties } from './parties/index.js';
import { findRemitted } from './remittance.js';
import { isTillSlip } from './till.js';

/** The labels that may give a paper its own number, best first. */
const OWN_SUBJECTS: Record<PaperType, Subject[]> = {
  invoice: ['invoice', 'document'],
  credit_note: ['credit_note', 'document'],
  receipt: ['receipt', 'invoice', 'document'],
  quote: ['quote', 'document'],
  order: ['order', 'document'],
  delivery_note: ['delivery_note', 'document'],
  remittance: ['remittance', 'document', 'payment'],
};
const FROM_SELLER = /confirm|acknowledg|bestatigung|sales|contract/;

function ownReferences(
  paper: Paper,
  type: PaperType,
  heading: Heading | undefined,
  all: Reference[],
): Reference[] {
  const uncited = all.filter(({ cited }) => !cited);
  // An order form headed "Contract" also cites the buyer's order.
  const subjects =
    type === 'order' && heading?.phrase.folded.includes('contract') ? ['contract'] : OWN_SUBJECTS[type];
  for (const subject of subjects) {
    // A bare "No." further down is a line's or a house's.
    const inHead = ({ label }: Reference): boolean => label.line.index - (paper.lines[0]?.index ?? 0) < 30;
    const own = uncited.filter(
      (reference) => reference.subject === subject && (subject !== 'document' || inHead(reference)),
    );
    if (own.length > 0) return own;
  }
  return [];
}

export function readRecord(
  paper: Paper,
  heading: Heading | undefined,
  references: Reference[],
  page: Page | undefined,
): TradeRecord | RemittanceRecord | undefined {
  if (heading?.type === 'other') return undefined;
  const figures = findFigures(paper);
  const tillLike = !heading?.titled || heading.type === 'invoice';
  const type = tillLike && isTillSlip(paper, figures, page) ? 'receipt' : heading?.type;
  if (!type) return undefined;
  const own = ownReferences(paper, type, heading, references);
  const others = references.filter((reference) => !own.includes(reference));
  const byTitle =
    heading?.titled && own.every(({ weight }) => weight === 1) ? numberByTitle(heading.phrase) : undefined;
  const number = byTitle ?? settleReference(own, paper.warnings);
  const { date, due } = findDating(paper, type, own, others);
  const issuedByBuyer =
    type === 'remittance' || (type === 'order' && !FROM_SELLER.test(heading?.phrase.folded ?? ''));
  const { seller, buyer } = findParties(paper.lines, type, issuedByBuyer);
  if (type === 'remittance')
    return { type, number, date, payer: buyer, payee: seller, ...findRemitted(paper, figures) };
  const cited = (subject: Subject): TextField | undefined =>
    subject === type
      ? undefined
      : settleReference(
          others.filter(
            (other) => other.subject === subject && (subject !== 'order' || !other.cited || !other.leads),
          ),
        );
  const unpriced =
    type === 'delivery_note' &&
    !figures.some(({ role, written }) => SUMMING_ROLES.has(role) && looksLikeMoney(written));
  return {
    type,
    number,
    date,
    due,
    seller,
    buyer,
    orderNumber: cited('order'),
    deliveryNumber: cited('delivery_note'),
    invoiceNumber: type === 'credit_note' ? cited('invoice') : undefined,
    paymentReference: cited('payment'),
    ...(unpriced
      ? { lines: findItems(paper, []).items.map(({ read }) => read), taxes: [] }
      : findTotals(paper, figures)),
  };
}
