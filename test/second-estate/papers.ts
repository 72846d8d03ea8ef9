import { fullName, partnerOf } from '../../samples/generator/business/cast.js';
import type { Trade } from '../../samples/generator/business/trade.js';
import type { FileFacts, Folder } from '../../samples/generator/folder.js';
import { plainLetters } from '../../samples/generator/render/forms.js';
import { renderPdf } from '../../samples/generator/render/pdf.js';
import { renderScan } from '../../samples/generator/render/scan.js';
import { viewOf } from '../../samples/generator/render/view.js';
import { COMPANY, STAFF } from './company.js';

const SCANNED = '70001-invoice-4';
const MAILED_EVERY = 6;

/** Files each paper by direction and partner. Some came by mail too. */
export async function addPapers(folder: Folder, trade: Trade): Promise<void> {
  for (const [position, paper] of trade.papers.entries()) {
    const view = viewOf(COMPANY, trade, paper);
    const { short, contact } = partnerOf(COMPANY, paper.party);
    const drawing = view.issuer.style.layout(view);
    const slug = plainLetters(short).toLowerCase().replace(/\W/g, '');
    const name = `${paper.date.replaceAll('-', '')}_${slug}_${paper.number.replace('/', '_')}`;
    const stem = `belege/${paper.side === 'sale' ? 'ausgang' : 'eingang'}/${paper.party}_${slug}/${name}`;
    const facts: FileFacts = { format: 'pdf', kind: paper.type, paper: paper.id };
    if (paper.id === SCANNED) {
      const scan = await renderScan(drawing, { format: 'jpeg', skew: -0.8 });
      folder.add(`${stem}.jpeg`, scan, { ...facts, format: 'jpeg', scan: true, filed: true });
      continue;
    }
    const bytes = await renderPdf(drawing, { date: paper.date, author: view.issuer.contact.email });
    folder.add(`${stem}.pdf`, bytes, { ...facts, filed: true });
    if (paper.side === 'sale' || position % MAILED_EVERY !== 0) continue;
    folder.addMessage(`post/${name}.eml`, {
      from: { name: `${contact.last.toUpperCase()} ${contact.first}`, address: contact.email },
      to: [{ name: `${STAFF.clerk.last}, ${STAFF.clerk.first}`, address: STAFF.clerk.email }],
      date: paper.date,
      subject: `${short}: ${paper.number}`,
      body: `${{ de: 'Beleg anbei.', fr: 'Voir pièce jointe.', en: 'See attached.' }[view.issuer.style.language]}\n\n-- \n${fullName(contact)} | ${short}\n${view.issuer.address.join('\n')}`,
      encoding: 'base64',
      attachments: [
        {
          name: `${short} ${paper.number.replace('/', '_')}.pdf`,
          type: 'application/octet-stream',
          bytes,
          facts,
        },
      ],
    });
  }
}
