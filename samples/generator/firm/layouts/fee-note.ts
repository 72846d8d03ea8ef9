import { fullName } from '../../business/cast.js';
import { Drawing } from '../../render/drawing.js';
import type { Block } from '../../render/office.js';
import { cellsOf, type View } from '../../render/view.js';
import { bankDetails, registration, terms } from './small-print.js';

function heading(view: View): string {
  return view.credit
    ? `Credit note ${view.number} against invoice ${view.invoice}`
    : `Invoice ${view.number}`;
}

function closing(view: View): string[] {
  const { contact } = view.issuer;
  return [
    terms(view),
    ...bankDetails(view.issuer),
    '',
    'Yours sincerely',
    '',
    fullName(contact),
    contact.job,
  ];
}

/** A letter: the date stands alone, and the charges have no column headings. */
export function feeNote(view: View): Drawing {
  const { issuer, recipient } = view;
  const page = new Drawing('serif');
  const body = { size: 11 };
  page.text(525, 70, issuer.name, { size: 16, bold: true, align: 'right' });
  page.lines(525, 88, [...issuer.address, issuer.phone], { align: 'right' });
  const to = [fullName(recipient.contact), recipient.name, ...recipient.address];
  page.lines(70, 170, [...to, '', view.date, '', `Dear ${recipient.contact.first}`], body);
  page.text(70, 325, heading(view), { size: 12, bold: true });
  page.text(
    70,
    348,
    view.credit ? 'We have reduced our charges as follows:' : 'To our charges for the following:',
    body,
  );
  const charges = view.lines.map(({ description, quantity, price, amount }): [string, string] => [
    quantity === '1' ? description : `${description} (${quantity} at £${price})`,
    amount,
  ]);
  let y = page.pairs(90, 525, 375, charges, body);
  page.rule(450, 525, y - 6);
  const taxes = view.taxes.map(({ rate, tax }): [string, string] => [`Add VAT at ${rate}`, tax]);
  y = page.pairs(90, 525, y + 10, [['Net', view.net], ...taxes], body);
  y = page.pairs(90, 525, y + 4, [[view.credit ? 'Total credit' : 'Amount payable', `£${view.total}`]], {
    ...body,
    bold: true,
  });
  page.lines(70, y + 30, closing(view), body);
  page.text(297, 800, registration(issuer), { size: 8, align: 'centre' });
  return page;
}

/** The same letter as it stands in the word processor. */
export function feeNoteBlocks(view: View): Block[] {
  const { issuer, recipient } = view;
  return [
    issuer.name,
    issuer.address.join(', '),
    '',
    `To: ${recipient.name}`,
    ...recipient.address,
    '',
    heading(view),
    `Date: ${view.date}`,
    [
      ['Description', 'Quantity', 'Rate', 'Amount'],
      ...cellsOf(view, 'description', 'quantity', 'price', 'amount'),
      ['Net', '', '', view.net],
      ...view.taxes.map(({ rate, tax }) => [`VAT at ${rate}`, '', '', tax]),
      ['Amount payable', '', '', `£${view.total}`],
    ],
    ...closing(view),
    registration(issuer),
  ];
}
