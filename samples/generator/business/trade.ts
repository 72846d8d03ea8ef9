import { groupBy, sum, unique } from '../../../src/model/collections.js';
import { addDays, type IsoDate } from '../../../src/model/dates.js';
import { Random } from '../random.js';
import type { Paper, PaperLine, PaperLink } from '../truth.js';
import { byDate, dayOf, FIRST_DAY, pad, workday } from './calendar.js';
import type { Company, Item, Partner } from './cast.js';

export interface Trade {
  papers: Paper[];
  links: PaperLink[];
}

export function taxesOf(lines: PaperLine[]): { rate: number; base: number; tax: number }[] {
  return [...groupBy(lines, (line) => line.taxRate)].map(([rate, taxed]) => {
    const base = sum(taxed.map((line) => line.amount));
    return { rate, base, tax: Math.round((base * rate) / 100) };
  });
}

export function priced(lines: PaperLine[]): Pick<Paper, 'lines' | 'net' | 'tax' | 'total'> {
  const net = sum(lines.map((line) => line.amount));
  const tax = sum(taxesOf(lines).map((band) => band.tax));
  return { lines, net, tax, total: net + tax };
}

function chooseItems(partner: Partner, random: Random): Item[] {
  if (partner.basket === 'fixed') return partner.items;
  const accounts = unique(partner.items.map(([, , account]) => account));
  return random.some(accounts, partner.basket === 'split' ? 2 : 1).flatMap((chosen) =>
    random.some(
      partner.items.filter(([, , account]) => account === chosen),
      random.int(1, partner.basket === 'split' ? 2 : 4),
    ),
  );
}

function drawLines(partner: Partner, random: Random): PaperLine[] {
  return chooseItems(partner, random).map(([description, unitPrice, account, most, taxRate]) => {
    const quantity = random.int(Math.ceil(most / 4), most);
    const amount = quantity * unitPrice;
    return { description, quantity, unitPrice, taxRate: taxRate ?? partner.taxRate, amount, account };
  });
}

function invoiceDate(partner: Partner, position: number, random: Random): IsoDate {
  if (partner.basket === 'fixed')
    return workday(dayOf(1 + Math.floor((position * 12) / partner.invoices), 3));
  return workday(FIRST_DAY, 12 + Math.floor(((position + random.next() * 0.9) * 338) / partner.invoices));
}

function invoicesOf(company: Company, partner: Partner, random: Random): Paper[] {
  const [seller, buyer] = partner.side === 'sale' ? [company, partner] : [partner, company];
  let serial = random.int(110, 640);
  return Array.from({ length: partner.invoices }, (_, position) => {
    const date = invoiceDate(partner, position, random);
    serial += random.int(3, 29);
    return {
      id: `${partner.id}-invoice-${position + 1}`,
      type: 'invoice',
      side: partner.side,
      party: partner.id,
      number: partner.number?.(serial, date) ?? '',
      date,
      due: addDays(date, partner.termDays),
      seller: seller.name,
      buyer: buyer.name,
      currency: company.currency,
      ...priced(drawLines(partner, random)),
    };
  });
}

function companion(invoice: Paper, type: Paper['type'], date: IsoDate, lines: PaperLine[]): Paper {
  const { due: _due, ...rest } = invoice;
  return { ...rest, id: invoice.id.replace('invoice', type), type, number: '', date, ...priced(lines) };
}

/** Adds the order and delivery note before an invoice, and the credit note after it. */
function addCompanions(
  trade: Trade,
  invoice: Paper,
  partner: Partner,
  position: number,
  random: Random,
): void {
  const [first, ...others] = invoice.lines;
  if (
    !first ||
    partner.basket === 'fixed' ||
    partner.pays === 'with-discount' ||
    partner.pays === 'by-debit'
  ) {
    return;
  }
  const ordered = partner.takesOrders && position % 3 === 1;
  const credited = first.quantity >= 3 && random.chance(ordered ? 0.4 : 0.075);
  const missing = credited ? random.int(1, Math.floor(first.quantity / 3)) : 0;
  const firstLineOf = (quantity: number): PaperLine => ({
    ...first,
    quantity,
    amount: quantity * first.unitPrice,
  });
  if (ordered) {
    const order = companion(invoice, 'order', workday(invoice.date, -random.int(8, 11)), invoice.lines);
    const delivered = [firstLineOf(first.quantity - missing), ...others];
    const delivery = companion(invoice, 'delivery_note', workday(invoice.date, -3), delivered);
    delivery.number = `DN${random.digits(5)}`;
    trade.papers.push(order, delivery);
    trade.links.push(
      { type: 'delivers', from: delivery.id, to: order.id },
      { type: 'bills', from: invoice.id, to: order.id },
      { type: 'bills', from: invoice.id, to: delivery.id },
    );
  }
  if (credited) {
    const credit = companion(invoice, 'credit_note', workday(invoice.date, random.int(3, 7)), [
      firstLineOf(missing),
    ]);
    if (partner.side === 'purchase') credit.number = `CR${random.digits(5)}`;
    trade.papers.push(credit);
    trade.links.push({ type: 'credits', from: credit.id, to: invoice.id });
  }
}

/** The firm's own series run in date order across all its partners. */
function numberOwnPapers(company: Company, papers: Paper[]): void {
  const unnumbered = groupBy(papers, (paper) => (paper.number ? undefined : paper.type));
  for (const [type, series] of unnumbered) {
    for (const [position, paper] of series.entries()) {
      if (type === 'invoice') paper.number = company.salesNumber(position + 1, paper.date);
      else paper.number = type === 'order' ? `PO-${7301 + position}` : `CN-${pad(41 + position, 4)}`;
    }
  }
}

/** A year of orders, deliveries, invoices and credit notes, in date order. */
export function simulateTrade(company: Company): Trade {
  const trade: Trade = { papers: [], links: [] };
  for (const partner of company.partners) {
    const random = new Random(`trade ${partner.name}`);
    for (const [position, invoice] of invoicesOf(company, partner, random).entries()) {
      trade.papers.push(invoice);
      addCompanions(trade, invoice, partner, position, random);
    }
  }
  numberOwnPapers(company, trade.papers.sort(byDate));
  return trade;
}

/** The papers that this one delivers, bills or credits. */
export function citedBy(trade: Trade, paper: Paper): Paper[] {
  const cited = trade.links.filter((link) => link.from === paper.id).map((link) => link.to);
  return trade.papers.filter(({ id }) => cited.includes(id));
}

export function paperOf(trade: Trade, id: string): Paper {
  const paper = trade.papers.find((candidate) => candidate.id === id);
  if (!paper) throw new Error(`There is no paper ${id}.`);
  return paper;
}

/** Negative for a credit note. */
export function signOf(paper: Paper): number {
  return paper.type === 'credit_note' ? -1 : 1;
}

export function isBooked(paper: Paper): boolean {
  return paper.type === 'invoice' || paper.type === 'credit_note';
}
