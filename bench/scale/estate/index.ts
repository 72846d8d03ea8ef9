import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { orderStatement, type StatementLine } from '../../../samples/generator/business/bank.js';
import { type Company, fullName } from '../../../samples/generator/business/cast.js';
import { simulatePayments } from '../../../samples/generator/business/payments.js';
import { simulateTrade, type Trade } from '../../../samples/generator/business/trade.js';
import { nth, Random } from '../../../samples/generator/random.js';
import { type Message, renderMessage } from '../../../samples/generator/render/mail.js';
import { viewOf } from '../../../samples/generator/render/view.js';
import type { Paper } from '../../../samples/generator/truth.js';
import { groupBy } from '../../../src/model/collections.js';
import { books, costing, registers } from './books.js';
import { castFor } from './cast.js';
import { coverNote, thread } from './mail.js';
import { asText, type PaperFormat, renderPaper } from './papers.js';

const DOCUMENTS_PER_COSTING = 200;
const FORMATS: PaperFormat[] = ['txt', 'xml', 'txt', 'pdf', 'xml', 'txt', 'xml'];
const MAILED_SHARE = 0.2;
const REPRINTED_SHARE = 0.05;

/**
 * Writes one invented firm's year: so many documents, attachments counted. A larger estate is a busier firm in
 * the same year, which is the harder case: more payments share each day, amount and book.
 */
export async function writeEstate(folder: string, documents: number, seed = 'scale'): Promise<void> {
  const random = new Random(`${seed} ${documents}`);
  const company = castFor(documents, random);
  let written = 0;
  const write = (path: string, content: string | Uint8Array): void => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { flag: 'wx' });
    written++;
  };
  const send = (message: Message): void => {
    const box = message.from.address.endsWith(company.domain) ? 'Sent' : 'Inbox';
    const name = `${message.date} ${message.subject.replace(':', '')} (${written.toString(36)}).eml`;
    write(`Mail/${box}/${message.date.slice(0, 7)}/${name}`, renderMessage(message));
    written += message.attachments?.length ?? 0;
  };

  const { trade, dealings, statement } = yearOf(company);
  for (const file of books(company, trade, statement, 'month')) write(...file);
  for (const file of registers(company, trade, statement)) write(...file);
  for (let job = 0; job < documents / DOCUMENTS_PER_COSTING; job++) write(...costing(company, job, random));

  for (const [position, { partner, alone, own }] of dealings.entries()) {
    for (const paper of own.papers) {
      const view = viewOf(alone, own, paper);
      const file = await renderPaper(view, nth(FORMATS, position), random.pick(company.staff));
      write(`${folderFor(paper, partner.short)}/${partner.short} ${file.name}`, file.bytes);
      if (paper.type !== 'invoice') continue;
      if (paper.side === 'purchase' && random.chance(MAILED_SHARE))
        send(coverNote(company, partner, paper, file, random));
      if (random.chance(REPRINTED_SHARE))
        write(`Desktop/Copy of ${partner.short} ${paper.number}.txt`, `${asText(view)}\nCOPY\n`);
    }
  }
  while (written < documents) {
    const { partner, own } = random.pick(dealings);
    for (const message of thread(company, partner, random.pick(own.papers), random))
      if (written < documents) send(message);
  }
  writeFileSync(join(folder, 'consent.yaml'), consentOf(company));
}

type Dealing = { partner: Company['partners'][number]; alone: Company; own: Trade };

/** What the firm traded in its year, and the lines of its bank account. */
export function yearOf(company: Company): { trade: Trade; dealings: Dealing[]; statement: StatementLine[] } {
  const trade = simulateTrade(company);
  const dealings = byPartner(company, trade);
  const movements = dealings.flatMap(({ alone, own }) => simulatePayments(alone, own));
  return { trade, dealings, statement: orderStatement(company, movements) };
}

/** The sample's simulation searches whole lists, so it is given one partner at a time. */
function byPartner(company: Company, trade: Trade): Dealing[] {
  const partyOf = new Map(trade.papers.map(({ id, party }) => [id, party]));
  const papers = groupBy(trade.papers, ({ party }) => party);
  const links = groupBy(trade.links, ({ from }) => partyOf.get(from));
  return company.partners.map((partner) => ({
    partner,
    alone: { ...company, partners: [partner] },
    own: { papers: papers.get(partner.id) ?? [], links: links.get(partner.id) ?? [] },
  }));
}

function folderFor({ type, side, date }: Paper, partner: string): string {
  const top = side === 'sale' ? 'Sales' : 'Purchases';
  if (type === 'invoice') return `${top}/Invoices/${side === 'sale' ? date.slice(0, 7) : partner}`;
  return `${top}/${{ order: 'Orders', delivery_note: 'Delivery notes' }[type as string] ?? 'Credit notes'}`;
}

export function consentOf(company: Company): string {
  return `# Every firm, person and number in this folder is invented.
version: 1
source: reenacted-workflow
organisation: ${company.name}
grantor: { name: ${fullName(company.contact)}, capacity: director }
granted: 2026-01-05
uses: [train, evaluate]
`;
}
