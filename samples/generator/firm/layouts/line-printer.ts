import { Drawing } from '../../render/drawing.js';
import type { View } from '../../render/view.js';
import { bankDetails, terms } from './small-print.js';

const WIDTH = 84;

/** Capitals in one fixed-width font, lined up with spaces. Values stand under their labels. */
export function linePrinter(view: View): Drawing {
  const { issuer, recipient } = view;
  const page = new Drawing('mono');
  const spread = (...cells: string[]): string =>
    cells
      .map((cell) => cell.padEnd(21))
      .join('')
      .trimEnd();
  const item = (text: string, ...figures: string[]): string =>
    text.padEnd(WIDTH - 36) + figures.map((figure) => figure.padStart(12)).join('');
  const total = (label: string, amount: string): string =>
    `${label.padEnd(18)}${amount.padStart(12)}`.padStart(WIDTH) + (view.credit ? ' CR' : '');
  const lines = [
    issuer.name.padEnd(WIDTH - 22) + (view.credit ? '** CREDIT NOTE **' : '** SALES INVOICE **'),
    ...issuer.address,
    `TEL ${issuer.phone}   VAT NO ${issuer.vat}`,
    '',
    'ACCOUNT OF:',
    ...[recipient.name, ...recipient.address].map((line) => `   ${line}`),
    '',
    '='.repeat(WIDTH),
    view.credit
      ? spread('CREDIT NO', 'DATE', 'ORIG INVOICE')
      : spread('INVOICE NO', 'DATE', 'CUST ORDER', 'DUE'),
    spread(view.number, view.date, view.invoice ?? view.order ?? 'VERBAL', view.due ?? ''),
    '='.repeat(WIDTH),
    item('ITEM', 'QTY', 'PRICE', 'VALUE'),
    '-'.repeat(WIDTH),
    ...view.lines.map((line) => item(line.description, line.quantity, line.price, line.amount)),
    '-'.repeat(WIDTH),
    total('NETT', view.net),
    ...view.taxes.map(({ rate, tax }) => total(`VAT ${rate}`, tax)),
    total('TOTAL GBP', view.total),
    '',
    terms(view),
    ...bankDetails(issuer),
  ];
  page.lines(
    50,
    60,
    lines.map((line) => line.toUpperCase()),
    { size: 9.5 },
  );
  return page;
}
