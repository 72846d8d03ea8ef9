import { fullName } from '../../business/cast.js';
import { Drawing } from '../../render/drawing.js';
import { cellsOf, type View } from '../../render/view.js';
import { bankDetails, registration, terms } from './small-print.js';

/** A coloured band, with labelled facts on the right: what accounting packages print. */
export function banner(view: View): Drawing {
  const { issuer, recipient } = view;
  const page = new Drawing();
  const title = view.credit ? 'Credit note' : 'Invoice';
  page.box(0, 0, 595, 78, '#2f4f46');
  page.text(45, 48, issuer.name, { size: 19, bold: true, colour: '#ffffff' });
  page.text(550, 48, title.toUpperCase(), { size: 15, align: 'right', colour: '#ffffff' });
  page.lines(45, 100, [issuer.address.join(', '), `Tel ${issuer.phone}   ${issuer.contact.email}`], {
    size: 9,
  });
  page.text(45, 160, view.credit ? 'Credit to' : 'Invoice to', { bold: true });
  page.lines(45, 176, [recipient.name, `FAO ${fullName(recipient.contact)}`, ...recipient.address]);
  page.pairs(360, 550, 160, [
    [`${title} no.`, view.number],
    [`${title} date`, view.date],
    ['Due date', view.due],
    ['Your order', view.order],
    ['Original invoice', view.invoice],
  ]);
  page.box(40, 277, 515, 19, '#e3ebe8');
  const end = page.table(
    290,
    [
      ['Description', 45],
      ['Qty', 350, 'right'],
      ['Unit price', 420, 'right'],
      ['VAT', 470, 'right'],
      ['Net', 550, 'right'],
    ],
    cellsOf(view, 'description', 'quantity', 'price', 'rate', 'amount'),
  );
  page.rule(40, 555, end - 6);
  const next = page.pairs(380, 550, end + 14, [
    ['Subtotal', `£${view.net}`],
    ['VAT', `£${view.tax}`],
  ]);
  page.pairs(380, 550, next + 4, [[view.credit ? 'Total credit' : 'Total', `£${view.total}`]], {
    bold: true,
    size: 12,
  });
  page.lines(45, 720, [terms(view), ...bankDetails(issuer)], { size: 9 });
  page.text(297, 805, registration(issuer), { size: 8, align: 'centre' });
  return page;
}
