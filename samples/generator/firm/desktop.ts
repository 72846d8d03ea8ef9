import iconv from 'iconv-lite';
import { fullName, partnerOf } from '../business/cast.js';
import type { Folder } from '../folder.js';
import { nth, Random } from '../random.js';
import { Drawing } from '../render/drawing.js';
import { formatAmount } from '../render/forms.js';
import { renderPdf } from '../render/pdf.js';
import { renderDelimited } from '../render/tables.js';
import { COMPANY, STAFF } from './company.js';
import { type Filed, safeNumber } from './filing.js';

const DESKTOP = `Desktop (${fullName(STAFF.bookkeeper)})`;

const COPY_NAMES: ((number: string) => string)[] = [
  (number) => `${number} (2).pdf`,
  (number) => `Copy of ${number}.pdf`,
  (number) => `for ${STAFF.director.first} to sign off ${number}.pdf`,
  (number) => `${number}.PDF`,
  (number) => `${number} ask ${STAFF.buyer.last}.doc`,
  (number) => `download ${number}`,
];

function addCopies(folder: Folder, invoices: Filed[]): void {
  const copies = new Random('desktop').some(invoices, COPY_NAMES.length + 2);
  for (const [position, { paper, bytes, facts }] of copies.entries()) {
    folder.add(`${DESKTOP}/${nth(COPY_NAMES, position)(safeNumber(paper))}`, bytes, facts);
  }
}

async function addBroken(folder: Folder, whole: Uint8Array): Promise<void> {
  const unreadable = { format: 'pdf', kind: 'other', status: 'unreadable' } as const;
  folder.add(`${DESKTOP}/invoice (failed download).pdf`, whole.slice(0, 300), unreadable);
  const letter = new Drawing();
  letter.lines(60, 80, [COMPANY.bank.name, `Overdraft review for ${COMPANY.name}`]);
  const locked = await renderPdf(letter, { date: '2025-04-08', password: 'sample' });
  folder.add(`${DESKTOP}/Letter from the bank.pdf`, locked, unreadable);
  folder.add(`${DESKTOP}/New document.txt`, '', { ...unreadable, format: 'none' });
  const random = new Random('binary');
  const noise = Uint8Array.from({ length: 2048 }, (_, position) => (position % 8 ? random.int(0, 255) : 0));
  folder.add(`${DESKTOP}/cutlist.cnc`, noise, { format: 'none', kind: 'other', status: 'unsupported' });
}

function addPriceList(folder: Folder): void {
  const { items, short, contact } = partnerOf(COMPANY, 'VAU001');
  const rows = items.map(([description, price]) => [
    description,
    formatAmount(price, '1234,56'),
    'pièce',
    fullName(contact),
  ]);
  const text = renderDelimited([['Désignation', 'Prix unitaire (£)', 'Unité', 'Responsable'], ...rows], ';');
  folder.add(`${DESKTOP}/tarif ${short} 2025.csv`, iconv.encode(text, 'windows-1252'), {
    format: 'csv',
    kind: 'table',
  });
}

function addNotes(folder: Folder): void {
  const [customer, timber] = [partnerOf(COMPANY, 'VAN001'), partnerOf(COMPANY, 'GRI001')];
  const notes = [
    'Things to do before May bank holiday',
    `- ring ${customer.contact.first} at ${customer.short} on ${customer.phone} about the late bill`,
    `- ask Bill whether the ${timber.short.toLowerCase()} oak has come`,
    `- ${STAFF.estimator.first} may need the van on Friday`,
  ];
  folder.add(`${DESKTOP}/to do.txt`, `${notes.join('\r\n')}\r\n`, { format: 'text', kind: 'other' });
}

/** The folder that nobody tidied: copies, wrong extensions and files that cannot be read. */
export async function addDesktop(folder: Folder, all: Filed[]): Promise<void> {
  const invoices = all.filter(({ paper, facts }) => paper.type === 'invoice' && !facts.scan);
  addCopies(folder, invoices);
  await addBroken(folder, nth(invoices, 0).bytes);
  addPriceList(folder);
  addNotes(folder);
}
