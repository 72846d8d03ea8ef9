import { sum } from '../../../src/model/collections.js';
import { addDays } from '../../../src/model/dates.js';
import { dayOf, quarterOf, workday, YEAR } from '../business/calendar.js';
import { isBooked, signOf } from '../business/trade.js';
import type { Folder } from '../folder.js';
import { formatAmount, formatDate } from '../render/forms.js';
import type { Paper } from '../truth.js';
import { COMPANY, STAFF } from './company.js';
import { mailboxOf, signed } from './letters.js';
import type { Year } from './year.js';

const OPENINGS = [
  'I filed the VAT return this morning. The figures are below for your records.',
  'The second quarter has gone in, and the payment is set up for the seventh. This is what the VAT return says.',
  'Just so that you have it before the money leaves the account: here is the VAT return as submitted today.',
];

/** The bookkeeper tells the director what she filed. The last quarter falls due after the year's end. */
export function addVatReturns(folder: Folder, { trade }: Year): void {
  for (const [position, opening] of OPENINGS.entries()) {
    const quarter = position + 1;
    const papers = trade.papers.filter((paper) => isBooked(paper) && quarterOf(paper.date) === quarter);
    const total = (side: Paper['side'], figure: 'net' | 'tax'): number =>
      sum(papers.filter((paper) => paper.side === side).map((paper) => signOf(paper) * paper[figure]));
    const wholePounds = (minor: number): number => minor - (minor % 100);
    const [due, reclaimed] = [total('sale', 'tax'), total('purchase', 'tax')];
    const boxes: [string, number][] = [
      ['VAT due on sales and other outputs', due],
      ['VAT due on acquisitions', 0],
      ['Total VAT due', due],
      ['VAT reclaimed on purchases and other inputs', reclaimed],
      ['Net VAT to pay', due - reclaimed],
      ['Total value of sales excluding VAT', wholePounds(total('sale', 'net'))],
      ['Total value of purchases excluding VAT', wholePounds(total('purchase', 'net'))],
    ];
    const period = [dayOf(quarter * 3 - 2, 1), addDays(dayOf(quarter * 3 + 1, 1), -1)];
    const text = [
      `${STAFF.director.first},`,
      '',
      opening,
      '',
      `Period: ${period.map((day) => formatDate(day, 'DD/MM/YYYY')).join(' to ')}`,
      ...boxes.map(([label, amount], box) => `Box ${box + 1}  ${label}: £${formatAmount(amount)}`),
    ];
    const date = workday(dayOf(quarter * 3 + 1, 27));
    folder.addMessage(`Books/VAT/VAT return ${YEAR} Q${quarter}.eml`, {
      from: mailboxOf(STAFF.bookkeeper),
      to: [mailboxOf(STAFF.director)],
      date,
      subject: `VAT return for ${YEAR} Q${quarter}`,
      body: signed(text.join('\n'), STAFF.bookkeeper, COMPANY),
    });
  }
}
