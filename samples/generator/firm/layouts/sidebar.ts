import { Drawing } from '../../render/drawing.js';
import type { View } from '../../render/view.js';
import { terms } from './small-print.js';

/** The seller in a side column, the amount before all else, and two printed lines to an item. */
export function sidebar(view: View): Drawing {
  const { issuer, recipient } = view;
  const page = new Drawing();
  const small = { size: 8.5 };
  page.box(0, 0, 190, 842, '#eef0f6');
  page.text(18, 62, issuer.name, { bold: true, size: 9.5, colour: '#28357a' });
  page.lines(
    18,
    82,
    [...issuer.address, '', issuer.phone, `www.${issuer.domain}`, '', `VAT ${issuer.vat}`],
    small,
  );
  page.lines(
    18,
    690,
    ['Pay by transfer', issuer.bank.name, issuer.bank.iban, `Company ${issuer.companyNumber}`],
    small,
  );
  page.text(215, 66, `${view.credit ? 'Credit note' : 'Tax invoice'} #${view.number}`, {
    size: 18,
    colour: '#28357a',
  });
  page.text(215, 100, view.credit ? `£${view.total} credited` : `£${view.total} due by ${view.due}`, {
    size: 13,
    bold: true,
  });
  page.lines(215, 140, ['Billed to', recipient.name, ...recipient.address]);
  page.lines(440, 140, [
    'Issued',
    view.date,
    '',
    view.invoice && 'For invoice',
    view.invoice,
    view.order && 'PO',
    view.order,
  ]);
  page.pairs(215, 560, 262, [['Item', 'Amount']], { bold: true });
  page.rule(215, 560, 269);
  let y = 290;
  for (const line of view.lines) {
    page.pairs(215, 560, y, [[line.description, `£${line.amount}`]]);
    page.text(215, y + 13, `${line.quantity} x £${line.price}`, { ...small, colour: '#555555' });
    y += 34;
  }
  page.rule(215, 560, y - 8);
  const taxes = view.taxes.map(({ rate, tax }): [string, string] => [`VAT (${rate})`, `£${tax}`]);
  y = page.pairs(390, 560, y + 12, [
    ['Total excl. VAT', `£${view.net}`],
    ...taxes,
    ['Total incl. VAT', `£${view.total}`],
  ]);
  page.lines(215, y + 40, [terms(view), `Questions? Write to ${issuer.contact.email}`], small);
  return page;
}
