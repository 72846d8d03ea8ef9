import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  byDate,
  FIRST_DAY,
  MONTHS,
  monthOf,
  workday,
  YEAR,
} from '../../../samples/generator/business/calendar.js';
import { type Company, fullName } from '../../../samples/generator/business/cast.js';
import { nth, Random } from '../../../samples/generator/random.js';
import { type Message, renderMbox } from '../../../samples/generator/render/mail.js';
import { type Cell, dateCell, moneyCell, renderWorkbook } from '../../../samples/generator/render/tables.js';
import { viewOf } from '../../../samples/generator/render/view.js';
import { sum } from '../../../src/model/collections.js';
import { books, csv, day, type EstateFile, figure } from '../estate/books.js';
import { castFor } from '../estate/cast.js';
import { consentOf, yearOf } from '../estate/index.js';
import { coverNote, thread } from '../estate/mail.js';
import { renderPaper } from '../estate/papers.js';

/** A folder with few files, of which one or one kind is large. */
export interface Shape {
  usual: number;
  unit: string;
  /** So many of its units go with one document of a whole estate, which sets the numbers of partners and staff. */
  perDocument: number;
  files(size: number, company: Company, random: Random): Iterable<EstateFile> | AsyncIterable<EstateFile>;
  /** With it, what is measured is the withdrawal of this person after the build. */
  withdraws?(company: Company): string;
}

const MAILED_INVOICE_SHARE = 0.15;

export const SHAPES = {
  ledger: { usual: 20_000, unit: 'rows', perDocument: 1.78, files: ledgerAndBank },
  invoices: { usual: 200, unit: 'invoices', perDocument: 1, files: oneSuppliersInvoices },
  withdrawal: {
    usual: 2_000,
    unit: 'rows',
    perDocument: 4,
    files: expenseLedger,
    withdraws: ({ staff }) => fullName(nth(staff, 0)),
  },
  workbook: { usual: 5_000, unit: 'rows', perDocument: 2, files: salesWorkbook },
  mailbox: { usual: 500, unit: 'messages', perDocument: 1, files: mailbox },
} satisfies Record<string, Shape>;

/** Writes the shape with its consent, and gives the firm. A larger one is a busier firm in the same year. */
export async function writeShape(folder: string, shape: Shape, size: number): Promise<Company> {
  const random = new Random(`${shape.unit} ${size}`);
  const company = castFor(Math.round(size / shape.perDocument), random);
  for await (const [path, content] of shape.files(size, company, random)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  writeFileSync(join(folder, 'consent.yaml'), consentOf(company));
  return company;
}

/** A year's general ledger in one export, with the bank's export of the same year. */
function ledgerAndBank(_rows: number, company: Company): Iterable<EstateFile> {
  const { trade, statement } = yearOf(company);
  return books(company, trade, statement, 'year');
}

/** A wholesaler that bills each delivery, with the books in which its invoices are entered and paid. */
async function* oneSuppliersInvoices(invoices: number, firm: Company): AsyncIterable<EstateFile> {
  const supplier = { ...nth(firm.partners, 1), invoices, pays: 'singly' as const, takesOrders: undefined };
  const company = { ...firm, partners: [supplier] };
  const { trade, statement } = yearOf(company);
  yield* books(company, trade, statement, 'month');
  for (const paper of trade.papers) {
    const { name, bytes } = await renderPaper(viewOf(company, trade, paper), 'txt', company.contact);
    yield [`Purchases/${supplier.short}/${name}`, bytes];
  }
}

/** What staff spent on the firm's cards. The first of them spent half of it. */
function* expenseLedger(size: number, company: Company, random: Random): Iterable<EstateFile> {
  const suppliers = company.partners.filter(({ side }) => side === 'purchase');
  const rows = Array.from({ length: size }, (_, at) => {
    const supplier = random.pick(suppliers);
    const [text, price, account] = random.pick(supplier.items);
    const spender = random.chance(0.5) ? nth(company.staff, 0) : random.pick(company.staff.slice(1));
    return [
      ...[day(workday(FIRST_DAY, Math.floor((at * 360) / size))), `EX${100_001 + at}`, supplier.name, text],
      ...[company.chart[account] ?? '', fullName(spender), figure(price * random.int(1, 4))],
    ];
  });
  yield [`Books/Expenses ${YEAR}.csv`, csv('Date,Reference,Payee,Details,Category,Spent by,Amount', rows)];
}

/** A sales book with three formulas and a category on each row, and a sheet that sums it by month. */
function* salesWorkbook(size: number, company: Company, random: Random): Iterable<EstateFile> {
  const customers = company.partners.filter(({ side }) => side === 'sale');
  const sales = Array.from({ length: size }, (_, at) => {
    const customer = random.pick(customers);
    const [text, price, account, most] = random.pick(customer.items);
    const [date, quantity] = [workday(FIRST_DAY, Math.floor((at * 360) / size)), random.int(1, most)];
    const net = price * quantity;
    return {
      date,
      customer,
      text,
      category: company.chart[account],
      price,
      quantity,
      net,
      tax: Math.round(net / 5),
    };
  });
  const rows = sales.map(({ date, customer, text, category, price, quantity, net, tax }, at): Cell[] => [
    ...[dateCell(date), `INV-${104_001 + at}`, customer.name, text, quantity, moneyCell(price)],
    moneyCell(net, `E${at + 2}*F${at + 2}`),
    moneyCell(tax, `ROUND(G${at + 2}*0.2,2)`),
    moneyCell(net + tax, `G${at + 2}+H${at + 2}`),
    category,
  ]);
  const column = (letter: string): string => `Sales!$${letter}$2:$${letter}$${size + 1}`;
  const months = MONTHS.map((month): Cell[] => {
    const own = sales.filter(({ date }) => monthOf(date) === month);
    const from = `A${month + 1}`;
    const within = `${column('A')},">="&${from},${column('A')},"<"&EDATE(${from},1)`;
    return [
      dateCell(`${YEAR}-${String(month).padStart(2, '0')}-01`, 'mmm yyyy'),
      moneyCell(sum(own.map(({ net }) => net)), `SUMIFS(${column('G')},${within})`),
      moneyCell(sum(own.map(({ tax }) => tax)), `SUMIFS(${column('H')},${within})`),
    ];
  });
  const totals = [
    moneyCell(sum(sales.map(({ net }) => net)), 'SUM(B2:B13)'),
    moneyCell(sum(sales.map(({ tax }) => tax)), 'SUM(C2:C13)'),
  ];
  const header = [
    'Date',
    'Invoice no',
    'Customer',
    'Item',
    'Quantity',
    'Unit price',
    'Net',
    'VAT',
    'Gross',
    'Category',
  ];
  const sheets = [
    { name: 'Sales', rows: [header, ...rows], widths: [] },
    { name: 'Summary', rows: [['Month', 'Net', 'VAT'], ...months, ['Total', ...totals]], widths: [] },
  ];
  yield [`Books/Sales book ${YEAR}.xlsx`, renderWorkbook('xlsx', fullName(company.contact), sheets)];
}

/** The accounts office's mail in one mbox: threads about papers, and invoices that come attached. */
async function* mailbox(size: number, company: Company, random: Random): AsyncIterable<EstateFile> {
  const { dealings } = yearOf(company);
  const messages: Message[] = [];
  while (messages.length < size) {
    const { partner, alone, own } = random.pick(dealings);
    const paper = random.pick(own.papers);
    if (paper.side === 'purchase' && random.chance(MAILED_INVOICE_SHARE)) {
      const file = await renderPaper(viewOf(alone, own, paper), 'pdf', company.contact);
      messages.push(coverNote(company, partner, paper, file, random));
    } else messages.push(...thread(company, partner, paper, random));
  }
  yield ['Mail/Accounts.mbox', renderMbox(messages.slice(0, size).sort(byDate))];
}
