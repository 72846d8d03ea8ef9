import type { Page } from '../../../../model/content.js';
import { containing } from './layout/wording.js';
import type { Figure } from './money/figures.js';
import type { Paper } from './paper.js';

const TILL =
  containing(`cashier, till, terminal, pos, register, served by, server, table, counter, caisse, caissiere?, kasse,
  kassierer(?:in)?, bediente?, tse, kassa, cajero, cassa`);
const FAREWELL =
  containing(`come again, call again, see you, for shopping, your visit, returnable, refundable, keep (?:this|your) receipt,
  votre visite, a bientot, ihren (?:einkauf|besuch), su visita, arrivederci, tot ziens`);
const ON_ACCOUNT = containing(
  'due date, payment terms, iban, sort code, bill to, invoice to, remit, echeance, zahlbar',
);

/** A till's slip, whatever it calls itself: many are headed "Tax invoice", and many have no heading. */
export function isTillSlip(paper: Paper, figures: Figure[], page: Page | undefined): boolean {
  const text = paper.lines.map(({ folded }) => folded).join('\n');
  if (paper.lines.length > 200 || figures.length === 0) return false;
  const signs = [
    figures.some(({ role, plain }) => role === 'change' && plain),
    figures.some(({ role, plain }) => (role === 'tendered' || role === 'rounding') && plain),
    TILL.test(text),
    FAREWELL.test(text),
    /\b\d\d?:\d\d\b/.test(text),
    page
      ? page.height > page.width * 1.6
      : paper.lines.every(({ phrases }) => (phrases.at(-1)?.right ?? 0) <= 48),
  ];
  return signs.filter(Boolean).length >= (ON_ACCOUNT.test(text) ? 5 : page?.source === 'ocr' ? 2 : 3);
}
