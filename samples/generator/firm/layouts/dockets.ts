import { type Firm, fullName, type Person } from '../../business/cast.js';
import { Drawing } from '../../render/drawing.js';
import { cellsOf, type View } from '../../render/view.js';

function docket(title: string, issuer: Firm, addressedAs: string, recipient: Firm): Drawing {
  const page = new Drawing();
  page.text(50, 65, title, { size: 20, bold: true });
  page.text(545, 58, issuer.name, { size: 12, bold: true, align: 'right' });
  page.lines(545, 74, [...issuer.address, issuer.phone], { size: 9, align: 'right' });
  page.lines(50, 150, [addressedAs, recipient.name, ...recipient.address]);
  page.rule(50, 545, 266);
  return page;
}

export function purchaseOrder(view: View, raisedBy: Person): Drawing {
  const page = docket('Purchase Order', view.issuer, 'Supplier:', view.recipient);
  page.pairs(360, 545, 150, [
    ['Order number', view.number],
    ['Order date', view.date],
    ['Raised by', fullName(raisedBy)],
  ]);
  const end = page.table(
    260,
    [
      ['Description', 50],
      ['Quantity', 380, 'right'],
      ['Price', 460, 'right'],
      ['Amount', 545, 'right'],
    ],
    cellsOf(view, 'description', 'quantity', 'price', 'amount'),
  );
  const y = page.pairs(380, 545, end + 14, [
    ['Net', view.net],
    ['VAT', view.tax],
    ['Order total', `£${view.total}`],
  ]);
  page.text(50, y + 30, 'Please quote the order number on your delivery note and invoice.');
  return page;
}

export function deliveryNote(view: View, receivedBy: Person): Drawing {
  const page = docket('Delivery Note', view.issuer, 'Deliver to:', view.recipient);
  page.pairs(360, 545, 150, [
    ['Delivery note no.', view.number],
    ['Date', view.date],
    ['Your order', view.order],
  ]);
  const end = page.table(
    260,
    [
      ['Description', 50],
      ['Delivered', 545, 'right'],
    ],
    cellsOf(view, 'description', 'quantity'),
  );
  page.lines(50, end + 40, [
    `Received by: ${fullName(receivedBy)}`,
    'Report shortages or damage within three days.',
  ]);
  return page;
}

/** Each row is a paper's date, its number and the amount paid. */
export function remittanceAdvice(view: View, rows: string[][]): Drawing {
  const page = docket('Remittance Advice', view.issuer, 'Payee:', view.recipient);
  page.pairs(360, 545, 150, [
    ['Remittance no.', view.number],
    ['Date', view.date],
    ['Method', 'BACS'],
  ]);
  const end = page.table(
    260,
    [
      ['Date', 50],
      ['Your reference', 200],
      ['Amount paid', 545, 'right'],
    ],
    rows,
  );
  page.pairs(380, 545, end + 14, [['Total paid', `£${view.total}`]], { bold: true });
  page.text(
    50,
    end + 60,
    `The payment will reach your account ${view.recipient.bank.account} within three working days.`,
  );
  return page;
}
