import { Drawing } from '../../render/drawing.js';
import { cellsOf, type View } from '../../render/view.js';
import { registration, terms } from './small-print.js';

/** The customer at the top, a summary box before the detail, and the seller's full name only at the foot. */
export function utilityBill(view: View): Drawing {
  const { issuer, recipient } = view;
  const page = new Drawing();
  page.text(550, 62, issuer.short, { size: 22, bold: true, align: 'right', colour: '#a3431c' });
  page.lines(60, 110, [recipient.name, ...recipient.address]);
  page.pairs(350, 550, 110, [
    ['Bill number', view.number],
    ['Bill date', view.date],
    ['Help line', issuer.phone],
  ]);
  page.text(60, 220, 'Your bill and VAT invoice', { size: 16, bold: true });
  page.box(55, 236, 500, 100, '#faeee7');
  const taxes = view.taxes.map(({ rate, tax }): [string, string] => [`VAT at ${rate}`, `£${tax}`]);
  const y = page.pairs(70, 540, 258, [
    ['Balance brought forward', '£0.00'],
    ['Charges before VAT', `£${view.net}`],
    ...taxes,
  ]);
  page.pairs(70, 540, y + 10, [['Total for this bill', `£${view.total}`]], { size: 13, bold: true });
  page.lines(60, 360, [`Payment is due on ${view.due}.`, terms(view)]);
  page.text(60, 420, 'How we worked it out', { size: 12, bold: true });
  page.table(
    445,
    [
      ['Charge', 60],
      ['Units', 380, 'right'],
      ['Per unit (£)', 465, 'right'],
      ['Cost (£)', 545, 'right'],
    ],
    cellsOf(view, 'description', 'quantity', 'price', 'amount'),
  );
  page.rule(55, 555, 770);
  page.lines(60, 786, [`${issuer.name}, ${issuer.address.join(', ')}`, registration(issuer)], { size: 8 });
  return page;
}
