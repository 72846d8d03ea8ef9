import { type Company, DISCOUNT_DAYS, DISCOUNT_PERCENT, type Firm, partnerOf } from '../business/cast.js';
import { citedBy, type Trade, taxesOf } from '../business/trade.js';
import type { Paper } from '../truth.js';
import type { Drawing } from './drawing.js';
import { formatAmount, formatDate } from './forms.js';

/** A paper with every value written as its issuer writes it. */
export interface View {
  paper: Paper;
  issuer: Firm;
  recipient: Firm;
  credit: boolean;
  number: string;
  date: string;
  due?: string;
  /** The numbers of the papers that it cites. */
  order?: string;
  delivery?: string;
  invoice?: string;
  lines: { description: string; quantity: string; price: string; rate: string; amount: string }[];
  taxes: { rate: string; base: string; tax: string }[];
  net: string;
  tax: string;
  total: string;
  termDays: number;
  discount?: { percent: number; days: number };
  byDebit: boolean;
}

export type Layout = (view: View) => Drawing;

export function viewOf(company: Company, trade: Trade, paper: Paper): View {
  const partner = partnerOf(company, paper.party);
  const fromBuyer = paper.type === 'order' || paper.type === 'remittance';
  const [issuer, recipient] = (paper.side === 'sale') !== fromBuyer ? [company, partner] : [partner, company];
  const { dates, numbers, language } = issuer.style;
  const money = (minor: number): string => formatAmount(minor, numbers);
  const cited = citedBy(trade, paper);
  const numberOf = (type: Paper['type']): string | undefined =>
    cited.find((other) => other.type === type)?.number;
  return {
    paper,
    issuer,
    recipient,
    credit: paper.type === 'credit_note',
    number: paper.number,
    date: formatDate(paper.date, dates, language),
    due: paper.due && formatDate(paper.due, dates, language),
    order: numberOf('order'),
    delivery: numberOf('delivery_note'),
    invoice: numberOf('invoice'),
    lines: paper.lines.map((line) => ({
      description: line.description,
      quantity: String(line.quantity),
      price: money(line.unitPrice),
      rate: `${line.taxRate}%`,
      amount: money(line.amount),
    })),
    taxes: taxesOf(paper.lines).map(({ rate, base, tax }) => ({
      rate: `${rate}%`,
      base: money(base),
      tax: money(tax),
    })),
    net: money(paper.net),
    tax: money(paper.tax),
    total: money(paper.total),
    termDays: partner.termDays,
    discount:
      partner.pays === 'with-discount' ? { percent: DISCOUNT_PERCENT, days: DISCOUNT_DAYS } : undefined,
    byDebit: partner.pays === 'by-debit',
  };
}

/** The cells of each line, in a layout's own order. */
export function cellsOf(view: View, ...keys: (keyof View['lines'][number])[]): string[][] {
  return view.lines.map((line) => keys.map((key) => line[key]));
}
