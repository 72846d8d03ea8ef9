import { fullName } from '../../business/cast.js';
import { Drawing } from '../../render/drawing.js';
import { cellsOf, type View } from '../../render/view.js';
import { bankDetails, terms } from './small-print.js';

/** A landscape form of boxes, with two addresses and a VAT analysis beside the totals. Credits print negative. */
export function tradeCounter(view: View): Drawing {
  const { issuer, recipient } = view;
  const page = new Drawing('sans', 842, 595);
  const signed = (amount: string): string => (view.credit && amount !== '0.00' ? `-${amount}` : amount);
  page.text(40, 50, issuer.name, { size: 17, bold: true });
  page.text(40, 67, `${issuer.address.join(', ')}   T: ${issuer.phone}   VAT No: ${issuer.vat}`, { size: 9 });
  page.text(802, 50, view.credit ? 'CREDIT NOTE' : 'VAT INVOICE', { size: 17, bold: true, align: 'right' });
  for (const x of [40, 300, 560]) page.box(x, 85, 242, 100);
  page.lines(48, 102, ['Invoice address', recipient.name, ...recipient.address]);
  page.lines(308, 102, ['Deliver to', 'Goods inwards', ...recipient.address]);
  page.pairs(568, 794, 102, [
    ['Document No', view.number],
    ['Tax date', view.date],
    ['Order No', view.order],
    ['Advice note', view.delivery],
    ['Relates to invoice', view.invoice],
    ['Served by', fullName(issuer.contact)],
  ]);
  page.box(40, 200, 762, 20, '#dddddd');
  page.table(
    214,
    [
      ['Product', 48],
      ['Supplied', 500, 'right'],
      ['Each', 600, 'right'],
      ['Line total', 710, 'right'],
      ['VAT rate', 794, 'right'],
    ],
    cellsOf(
      { ...view, lines: view.lines.map((line) => ({ ...line, amount: signed(line.amount) })) },
      'description',
      'quantity',
      'price',
      'amount',
      'rate',
    ),
  );
  page.box(40, 420, 300, 78);
  page.table(
    437,
    [
      ['Rate', 48],
      ['Goods value', 220, 'right'],
      ['Tax', 330, 'right'],
    ],
    view.taxes.map(({ rate, base, tax }) => [rate, signed(base), signed(tax)]),
  );
  page.box(560, 420, 242, 78);
  const y = page.pairs(568, 794, 440, [
    ['Total goods', signed(view.net)],
    ['Total VAT', signed(view.tax)],
  ]);
  page.pairs(568, 794, y + 10, [['Document total (£)', signed(view.total)]], { size: 12, bold: true });
  page.lines(40, 530, [terms(view), ...bankDetails(issuer)], { size: 9 });
  return page;
}
