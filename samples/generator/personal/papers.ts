import { groupBy, sum, unique } from '../../../src/model/collections.js';
import { addDays } from '../../../src/model/dates.js';
import { dayOf, monthOf, quarterOf } from '../business/calendar.js';
import { Drawing } from '../render/drawing.js';
import { formatAmount, formatDate } from '../render/forms.js';
import { renderPdf } from '../render/pdf.js';
import { dateCell, moneyCell, renderDelimited, renderWorkbook } from '../render/tables.js';
import { type Contributor, TOWN } from './people.js';
import type { Purchase } from './spending.js';

const pounds = (minor: number): string => formatAmount(minor, '1234.56');
const day = (date: string): string => formatDate(date, 'DD/MM/YYYY');
const spent = (purchases: readonly Purchase[]): number => sum(purchases.map(({ total }) => total));

export function renderReceipt(
  { date, total, payee }: Purchase,
  street: string,
  lines: [string, number][],
): Promise<Buffer> {
  const page = new Drawing('mono', 226, 420);
  const pen = { size: 8 };
  page.text(113, 30, payee, { size: 11, bold: true, align: 'centre' });
  page.lines(113, 46, [street, TOWN, '', 'RECEIPT'], { ...pen, align: 'centre' });
  page.text(14, 104, `Date ${formatDate(date, 'DD MMM YYYY')} 12:${10 + (total % 50)}   Till 2`, pen);
  const items = lines.map(([description, amount]): [string, string] => [description, pounds(amount)]);
  const paid: [string, string][] = [
    ['TOTAL', `£${pounds(total)}`],
    ['Card', `£${pounds(total)}`],
  ];
  const end = page.pairs(14, 212, page.pairs(14, 212, 128, items, pen) + 8, paid, pen);
  page.text(113, end + 20, 'Thank you for your visit', { ...pen, align: 'centre' });
  return renderPdf(page, { date });
}

/** The bank's export, with a column of headings that its holder added. */
export function renderStatement(
  { first, last, account }: Contributor,
  purchases: readonly Purchase[],
): string {
  let balance = 1_850_000;
  const rows = purchases.map(({ date, payee, heading, total }) => {
    balance -= total;
    const [out, back] = total > 0 ? [pounds(total), ''] : ['', pounds(-total)];
    return [day(date), payee.toUpperCase(), out, back, pounds(balance), heading];
  });
  return renderDelimited([
    ['Account holder', `${first} ${last}`],
    ['Account number', account],
    [],
    ['Date', 'Description', 'Paid out', 'Paid in', 'Balance', 'Category'],
    ...rows,
  ]);
}

/** By quarter. */
export function renderClaims(
  { first, last }: Contributor,
  purchases: readonly Purchase[],
): [number, string][] {
  const quarters = groupBy(purchases, ({ claim, date }) => claim && quarterOf(date));
  return [...quarters].map(([quarter, claimed]) => [
    quarter,
    renderDelimited([
      [`Expense claim: ${first} ${last}`],
      ['Date', 'Supplier', 'Expense type', 'Amount'],
      ...claimed.map(({ date, payee, claim }) => [
        day(date),
        payee,
        claim?.category ?? '',
        pounds(claim?.amount ?? 0),
      ]),
      ['Total', '', '', pounds(sum(claimed.map(({ claim }) => claim?.amount ?? 0)))],
    ]),
  ]);
}

/** A row for each month, with one figure mistyped. */
export function renderBudget({ last }: Contributor, purchases: readonly Purchase[]): Buffer {
  const headings = unique(purchases.map(({ heading }) => heading)).sort();
  const rows = [...groupBy(purchases, ({ date }) => monthOf(date))].map(([month, own]) => [
    dateCell(month === 12 ? dayOf(12, 31) : addDays(dayOf(month + 1, 1), -1), 'mmm yyyy'),
    ...headings.map((heading) => {
      const slip = month === MISTYPED.month && heading === MISTYPED.heading ? 900 : 0;
      return moneyCell(spent(own.filter((purchase) => purchase.heading === heading)) + slip);
    }),
  ]);
  const header = ['Date', ...headings];
  return renderWorkbook('xlsx', last, [
    { name: 'Spent', rows: [header, ...rows], widths: header.map(() => 13) },
  ]);
}

export const MISTYPED = { month: 5, heading: 'Groceries' };
