import { groupBy, sum } from '../../../src/model/collections.js';
import { type IsoDate, latest } from '../../../src/model/dates.js';
import { Random } from '../random.js';
import type { BankLine, Paper } from '../truth.js';
import { dayOf, LAST_DAY, monthOf, workday } from './calendar.js';
import { type Company, DISCOUNT_DAYS, DISCOUNT_PERCENT, type Partner } from './cast.js';
import { paperOf, type Trade } from './trade.js';

type Allocation = BankLine['allocations'][number];

/** Money that moves, before a statement gives it a row and a balance. */
export interface Movement extends Pick<BankLine, 'date' | 'amount' | 'purpose' | 'party' | 'allocations'> {
  name: string;
  reference: string;
  method: 'transfer' | 'debit' | 'bank';
  /** Where a line that pays no invoice is booked. */
  account?: string;
}

interface Payment {
  date: IsoDate;
  allocations: Allocation[];
}

/** The whole invoice, less its credit notes. */
function inFull(trade: Trade, invoice: Paper): Allocation[] {
  const credits = trade.links
    .filter((link) => link.type === 'credits' && link.to === invoice.id)
    .map((link) => ({ paper: link.from, amount: -paperOf(trade, link.from).total }));
  return [{ paper: invoice.id, amount: invoice.total }, ...credits];
}

function paymentsFor(trade: Trade, partner: Partner, invoice: Paper, random: Random): Payment[] {
  const allocations = inFull(trade, invoice);
  const paper = invoice.id;
  if (partner.pays === 'by-debit') return [{ date: workday(invoice.date, partner.termDays), allocations }];
  if (partner.pays === 'with-discount' && random.chance(0.75)) {
    const discount = Math.round((invoice.total * DISCOUNT_PERCENT) / 100);
    const date = workday(invoice.date, random.int(DISCOUNT_DAYS - 4, DISCOUNT_DAYS - 2));
    return [{ date, allocations: [{ paper, amount: invoice.total - discount, discount }] }];
  }
  const date = workday(invoice.date, Math.max(12, partner.termDays + random.int(-8, 12)));
  if (partner.pays === 'in-parts' && allocations.length === 1 && random.chance(0.6)) {
    const part = Math.floor(invoice.total / 20_000) * 10_000;
    if (part > 0) {
      return [
        { date, allocations: [{ paper, amount: part }] },
        { date: workday(date, random.int(9, 20)), allocations: [{ paper, amount: invoice.total - part }] },
      ];
    }
  }
  return [{ date, allocations }];
}

/** A run every other month takes in all that has been invoiced since the last. */
function batches(trade: Trade, invoices: Paper[], random: Random): Payment[] {
  const [phase, day] = [random.int(0, 1), random.int(12, 26)];
  const runs = groupBy(invoices, ({ date }) => monthOf(date) + 1 + ((monthOf(date) + phase) % 2));
  return [...runs]
    .filter(([month]) => month <= 12)
    .map(([month, due]) => ({
      date: workday(dayOf(month, day)),
      allocations: due.flatMap((invoice) => inFull(trade, invoice)),
    }));
}

function referenceFor(partner: Partner, numbers: string[], random: Random): string {
  const digits = numbers.map((number) => /\d+(?=\D*$)/.exec(number)?.[0] ?? number);
  if (partner.quotes === 'nothing' || random.chance(0.1)) return random.pick(['', '', 'ACCOUNT', 'INVOICES']);
  if (partner.quotes === 'number') return numbers.join(' ');
  if (partner.quotes === 'digits') return digits.join(' ');
  const joined = numbers.join('');
  return random.pick([joined.replace(/\W/g, ''), `INV ${digits.join('/')}`, joined.replace('0', 'O')]);
}

/** What customers paid in and suppliers were paid, up to the end of the year. */
export function simulatePayments(company: Company, trade: Trade): Movement[] {
  return company.partners.flatMap((partner) => {
    const random = new Random(`payments ${partner.name}`);
    const invoices = trade.papers.filter((paper) => paper.party === partner.id && paper.type === 'invoice');
    const payments =
      partner.pays === 'in-batches'
        ? batches(trade, invoices, random)
        : invoices.flatMap((invoice) => paymentsFor(trade, partner, invoice, random));
    return payments
      .filter(({ date }) => date <= LAST_DAY)
      .map(({ date, allocations }): Movement => {
        const paid = allocations.filter(({ amount }) => amount > 0).map(({ paper }) => paperOf(trade, paper));
        const numbers = paid.map(({ number }) => number);
        return {
          date,
          amount: sum(allocations.map(({ amount }) => amount)) * (partner.side === 'sale' ? 1 : -1),
          purpose: partner.side === 'sale' ? 'receipt' : 'payment',
          party: partner.id,
          allocations,
          name: partner.name,
          reference: referenceFor(partner, numbers, random),
          method: partner.pays === 'by-debit' ? 'debit' : 'transfer',
        };
      });
  });
}

/** The day of a paper's last payment, if the lines settle it in full. */
export function settledOn(
  paper: Paper,
  lines: Pick<BankLine, 'date' | 'allocations'>[],
): IsoDate | undefined {
  const parts = lines.flatMap(({ date, allocations }) =>
    allocations
      .filter((allocation) => allocation.paper === paper.id)
      .map(({ amount, discount = 0 }) => ({ date, size: Math.abs(amount) + discount })),
  );
  return sum(parts.map(({ size }) => size)) === paper.total
    ? latest(parts.map(({ date }) => date))
    : undefined;
}
