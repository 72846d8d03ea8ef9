import { compareText, sum } from '../../../src/model/collections.js';
import { workday } from '../business/calendar.js';
import { fullName, partnerOf } from '../business/cast.js';
import { settledOn } from '../business/payments.js';
import { isBooked, paperOf, signOf } from '../business/trade.js';
import type { Folder } from '../folder.js';
import { Random } from '../random.js';
import {
  type Cell,
  commentedCell,
  dateCell,
  moneyCell,
  renderWorkbook,
  type Sheet,
} from '../render/tables.js';
import type { Paper, RegisterRow } from '../truth.js';
import { COMPANY, STAFF } from './company.js';
import type { Year } from './year.js';

const AUTHOR = fullName(STAFF.bookkeeper);
const FIGURES = ['net', 'tax', 'total'] as const;

/** Purchases are logged a few days after their date, and under the supplier's everyday name. */
function logged(
  year: Year,
  side: Paper['side'],
  file: string,
  sheet: string,
  firstRow: number,
): RegisterRow[] {
  return year.trade.papers
    .filter((paper) => paper.side === side && isBooked(paper))
    .map((paper) => {
      const partner = partnerOf(COMPANY, paper.party);
      const paidOn = settledOn(paper, year.statement);
      return {
        paper: paper.id,
        logged: side === 'sale' ? paper.date : workday(paper.date, new Random(paper.id).int(1, 4)),
        party: side === 'sale' ? partner.name : partner.short,
        ...(paidOn && { paidOn }),
      };
    })
    .sort((a, b) => compareText(a.logged, b.logged))
    .map((entry, position) => ({ file, sheet, row: firstRow + position, ...entry }));
}

function figuresOf(paper: Paper): Cell[] {
  return FIGURES.map((figure) => moneyCell(signOf(paper) * paper[figure] || 0));
}

function contactsSheet(): Sheet {
  const suppliers = COMPANY.partners.filter(({ side }) => side === 'purchase');
  const rows = suppliers.map(({ name, contact, phone, bank }) => [
    name,
    fullName(contact),
    contact.email,
    phone,
    bank.iban,
  ]);
  return {
    name: 'Contacts',
    hidden: true,
    widths: [34, 24, 40, 18, 34],
    rows: [['Supplier', 'Contact', 'E-mail', 'Phone', 'IBAN'], ...rows],
  };
}

export function addPurchaseRegister(folder: Folder, year: Year): RegisterRow[] {
  const [file, name] = ['Books/Purchase invoice register 2025.xlsx', 'Register'];
  const entries = logged(year, 'purchase', file, name, 3);
  const papers = entries.map(({ paper }) => paperOf(year.trade, paper));
  const totals = FIGURES.map((figure, position) => {
    const column = 'EFG'.charAt(position);
    const total = sum(papers.map((paper) => signOf(paper) * paper[figure]));
    return moneyCell(total, `SUM(${column}4:${column}${entries.length + 3})`);
  });
  const paid = commentedCell(
    'Paid',
    AUTHOR,
    `Ask ${fullName(STAFF.director)} before paying anything over £5,000.`,
  );
  const rows: Cell[][] = [
    [`${COMPANY.name}: purchase invoice register 2025`],
    [],
    ['Logged', 'Supplier', 'Invoice no', 'Invoice date', 'Net', 'VAT', 'Gross', paid],
    ...entries.map((entry) => {
      const paper = paperOf(year.trade, entry.paper);
      return [
        dateCell(entry.logged),
        entry.party,
        paper.number,
        dateCell(paper.date),
        ...figuresOf(paper),
        dateCell(entry.paidOn),
      ];
    }),
    ['Total', undefined, undefined, undefined, ...totals],
  ];
  const sheets = [{ name, rows, widths: [12, 22, 16, 12, 12, 12, 12, 12] }, contactsSheet()];
  folder.add(file, renderWorkbook('xlsx', AUTHOR, sheets), { format: 'xlsx', kind: 'register' });
  return entries;
}

export function addSalesRegister(folder: Folder, year: Year): RegisterRow[] {
  const [file, name] = ['Books/Sales day book 2025.xls', 'Sales'];
  const entries = logged(year, 'sale', file, name, 1);
  const rows: Cell[][] = [
    ['Date', 'Invoice', 'Customer', 'Net', 'VAT', 'Total', 'Due', 'Date paid'],
    ...entries.map((entry) => {
      const paper = paperOf(year.trade, entry.paper);
      return [
        dateCell(paper.date),
        paper.number,
        entry.party,
        ...figuresOf(paper),
        dateCell(paper.due),
        dateCell(entry.paidOn),
      ];
    }),
  ];
  const sheets = [{ name, rows, widths: [12, 12, 34, 12, 12, 12, 12, 12] }];
  folder.add(file, renderWorkbook('xls', AUTHOR, sheets), { format: 'xls', kind: 'register' });
  return entries;
}
