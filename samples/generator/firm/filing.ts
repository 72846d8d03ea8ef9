import { quarterOf, YEAR } from '../business/calendar.js';
import { fullName, partnerOf } from '../business/cast.js';
import { paperOf } from '../business/trade.js';
import type { FileFacts, Folder } from '../folder.js';
import { nth, Random } from '../random.js';
import type { Drawing } from '../render/drawing.js';
import { formatAmount, formatDate } from '../render/forms.js';
import { renderDocx, renderOdt } from '../render/office.js';
import { renderImagePdf, renderPdf } from '../render/pdf.js';
import { renderScan, type ScanOptions } from '../render/scan.js';
import { type View, viewOf } from '../render/view.js';
import type { Paper } from '../truth.js';
import { COMPANY, STAFF } from './company.js';
import { deliveryNote, purchaseOrder, remittanceAdvice } from './layouts/dockets.js';
import { feeNoteBlocks } from './layouts/fee-note.js';
import type { Year } from './year.js';

/** A paper as it was filed. */
export interface Filed {
  paper: Paper;
  bytes: Uint8Array;
  facts: FileFacts;
}

// OCR is most of a build's time, so few papers are scans.
const SCANS: Record<string, ScanOptions & { inPdf?: true }> = {
  'GRI001-invoice-3': { format: 'jpeg', skew: 0.7 },
  'GRI001-invoice-13': { format: 'jpeg', skew: -0.5, inPdf: true },
  'BLU001-invoice-4': { format: 'png', skew: -0.9 },
  'AXL001-invoice-2': { format: 'jpeg', skew: 0.4, inPdf: true },
  'AXL001-invoice-7': { format: 'png', skew: 0.3, turned: true },
  'TAC001-invoice-9': { format: 'jpeg', skew: -0.6 },
  'FER001-invoice-3': { format: 'jpeg', skew: 1.1, inPdf: true },
  'PLY001-delivery_note-5': { format: 'png', skew: 0.8 },
};

/** These came as a word-processor file as well. */
const TWINS: Record<string, 'docx' | 'odt'> = {
  'VOS001-invoice-1': 'docx',
  'VOS001-invoice-3': 'docx',
  'VOS001-invoice-6': 'docx',
  'CAS001-invoice-2': 'odt',
  'CAS001-invoice-4': 'odt',
};

function remittanceRows(year: Year, view: View): string[][] {
  const announced = year.trade.links.find((link) => link.from === view.paper.id)?.to;
  const allocations = year.statement.find(({ id }) => id === announced)?.allocations ?? [];
  return allocations.map(({ paper, amount }) => {
    const { date, number } = paperOf(year.trade, paper);
    return [formatDate(date, view.issuer.style.dates), number, formatAmount(amount)];
  });
}

function draw(year: Year, view: View): Drawing {
  if (view.paper.type === 'order') return purchaseOrder(view, STAFF.buyer);
  if (view.paper.type === 'delivery_note') return deliveryNote(view, STAFF.foreman);
  if (view.paper.type === 'remittance') return remittanceAdvice(view, remittanceRows(year, view));
  return view.issuer.style.layout(view);
}

/** The scheme: by type, then by supplier for purchase invoices and by quarter for the other long series. */
function folderFor(paper: Paper): string {
  const quarter = `${YEAR} Q${quarterOf(paper.date)}`;
  const sale = paper.side === 'sale';
  switch (paper.type) {
    case 'invoice':
      return sale
        ? `Sales/Invoices/${quarter}`
        : `Purchases/Invoices/${partnerOf(COMPANY, paper.party).short}`;
    case 'credit_note':
      return sale ? 'Sales/Credit notes' : 'Purchases/Credit notes';
    case 'order':
      return 'Purchases/Orders';
    case 'delivery_note':
      return 'Purchases/Delivery notes';
    case 'remittance':
      return 'Sales/Remittances';
  }
}

export function safeNumber(paper: Paper): string {
  return paper.number.replaceAll('/', '-');
}

/** A file keeps whatever name its issuer's software gave it. */
function nameFor({ paper, issuer }: View): string {
  const { short } = partnerOf(COMPANY, paper.party);
  const number = safeNumber(paper);
  if (issuer === COMPANY) return `${number} ${short}`;
  const download = `document_${new Random(paper.id).digits(7)}`;
  return nth(
    [number, `${short}_${number}`, `${paper.date} ${short} ${number}`, download],
    issuer.name.length,
  );
}

async function renderPaper(year: Year, view: View): Promise<Filed> {
  const { paper } = view;
  const drawing = draw(year, view);
  const options = { date: paper.date, author: fullName(view.issuer.contact) };
  const facts: FileFacts = { format: 'pdf', kind: paper.type, paper: paper.id };
  const scan = SCANS[paper.id];
  if (!scan) return { paper, facts, bytes: await renderPdf(drawing, options) };
  const image = await renderScan(drawing, scan);
  const bytes = scan.inPdf ? await renderImagePdf(image, drawing, { date: paper.date }) : image;
  return { paper, bytes, facts: { ...facts, format: scan.inPdf ? 'pdf' : scan.format, scan: true } };
}

export async function filePapers(folder: Folder, year: Year): Promise<Filed[]> {
  const all: Filed[] = [];
  for (const paper of year.trade.papers) {
    const view = viewOf(COMPANY, year.trade, paper);
    const filed = await renderPaper(year, view);
    const { bytes, facts } = filed;
    const stem = `${folderFor(paper)}/${facts.scan ? `Scan_${new Random(paper.id).digits(4)}` : nameFor(view)}`;
    folder.add(`${stem}.${facts.format.replace('jpeg', 'jpg')}`, bytes, { ...facts, filed: true });
    const format = TWINS[paper.id];
    if (format) {
      const document = { author: fullName(view.issuer.contact), blocks: feeNoteBlocks(view) };
      const twin = (format === 'docx' ? renderDocx : renderOdt)(document);
      folder.add(`${stem}.${format}`, twin, { ...facts, format, filed: true });
    }
    all.push(filed);
  }
  return all;
}
