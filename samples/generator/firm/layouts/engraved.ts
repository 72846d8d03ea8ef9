import { Drawing } from '../../render/drawing.js';
import { cellsOf, type View } from '../../render/view.js';
import { bankDetails, registration, terms } from './small-print.js';

/** An old firm's centred letterhead, with the quantity first and run-in labels. */
export function engraved(view: View): Drawing {
  const { issuer, recipient } = view;
  const page = new Drawing('serif');
  page.text(297, 70, issuer.name.toUpperCase(), { size: 19, bold: true, align: 'centre' });
  page.lines(297, 90, [issuer.address.join(', '), `Telephone: ${issuer.phone}`], { align: 'centre' });
  page.rule(60, 535, 118);
  page.text(297, 150, `${view.credit ? 'CREDIT NOTE' : 'INVOICE'} No. ${view.number}`, {
    size: 14,
    bold: true,
    align: 'centre',
  });
  page.lines(60, 190, ['Sold to:', recipient.name, ...recipient.address], { size: 11 });
  page.lines(360, 190, [
    `Date and tax point: ${view.date}`,
    view.order && `Order ref: ${view.order}`,
    view.delivery && `Delivery note: ${view.delivery}`,
    view.invoice && `Against invoice: ${view.invoice}`,
  ]);
  const end = page.table(
    310,
    [
      ['Quantity', 108, 'right'],
      ['Particulars', 130],
      ['Rate', 450, 'right'],
      ['£', 528, 'right'],
    ],
    cellsOf(view, 'quantity', 'description', 'price', 'amount'),
    { size: 11 },
  );
  page.box(60, 294, 475, end - 294);
  page.rule(60, 535, 317);
  const taxes = view.taxes.map(({ rate, tax }): [string, string] => [`V.A.T. @ ${rate}`, tax]);
  const next = page.pairs(370, 528, end + 22, [['Goods', view.net], ...taxes], { size: 11 });
  page.pairs(370, 528, next + 4, [[view.credit ? 'TOTAL CREDITED' : 'TOTAL DUE', `£${view.total}`]], {
    size: 11,
    bold: true,
  });
  page.lines(297, 735, [terms(view), ...bankDetails(issuer), registration(issuer), 'E. & O. E.'], {
    size: 9,
    align: 'centre',
  });
  return page;
}
