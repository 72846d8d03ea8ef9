import { fullName } from '../../samples/generator/business/cast.js';
import { Drawing } from '../../samples/generator/render/drawing.js';
import { cellsOf, type View } from '../../samples/generator/render/view.js';

function germanTerms({ discount, due, credit, invoice }: View): string {
  if (credit) return `Wir verrechnen den Betrag mit der Rechnung ${invoice}.`;
  return discount
    ? `${discount.days} Tage ${discount.percent} % Skonto, netto bis ${due}.`
    : `Fällig am ${due}.`;
}

function germanTotals(view: View): [string, string][] {
  const taxes = view.taxes.map(({ rate, tax }): [string, string] => [`MwSt. ${rate}`, `${tax} €`]);
  return [['Summe netto', `${view.net} €`], ...taxes, ['Endbetrag', `${view.total} €`]];
}

/** A strip of facts with their values beneath, and the owners in the foot. */
export function strip(view: View): Drawing {
  const { issuer, recipient } = view;
  const page = new Drawing();
  page.text(50, 60, issuer.name, { size: 16, bold: true });
  page.lines(50, 130, [
    recipient.name,
    `z. Hd. ${recipient.contact.first[0]}. ${recipient.contact.last}`,
    ...recipient.address,
  ]);
  page.text(50, 250, view.credit ? 'Rechnungskorrektur' : 'Rechnung', { size: 14, bold: true });
  page.box(45, 262, 505, 42);
  page.table(
    276,
    [
      ['Beleg-Nr.', 50],
      ['Belegdatum', 170],
      ['Kunden-USt-ID', 280],
      ['Sachbearb.', 410],
    ],
    [[view.number, view.date, recipient.vat ?? '', `${issuer.contact.last}, ${issuer.contact.first[0]}.`]],
    { size: 9 },
  );
  const end = page.table(
    335,
    [
      ['Anz.', 75, 'right'],
      ['Leistung', 90],
      ['E-Preis', 460, 'right'],
      ['G-Preis', 545, 'right'],
    ],
    cellsOf(view, 'quantity', 'description', 'price', 'amount'),
  );
  page.text(50, page.pairs(380, 545, end + 12, germanTotals(view)) + 24, germanTerms(view));
  page.lines(
    297,
    770,
    [
      [issuer.name, ...issuer.address, `Fon ${issuer.phone}`].join(' | '),
      `GF: ${fullName(issuer.contact)} | ${issuer.companyNumber} | UID ${issuer.vat} | https://www.${issuer.domain}/agb`,
      `${issuer.bank.name} | ${issuer.bank.iban?.replaceAll(' ', '')} | ${issuer.bank.bic}`,
    ],
    { size: 7.5, align: 'centre' },
  );
  return page;
}

/** A typed letter, whose narrow text breaks the contact's name at the end of a line. */
export function typed(view: View): Drawing {
  const { issuer, recipient } = view;
  const page = new Drawing('mono');
  const { first, last } = issuer.contact;
  page.lines(60, 60, [issuer.name, ...issuer.address, '', '', 'Firma', recipient.name, ...recipient.address]);
  page.text(535, 250, `${issuer.address.at(-1)?.slice(6)}, den ${view.date}`, { align: 'right' });
  page.text(60, 285, `${view.credit ? 'Gutschrift' : 'Rechnung'} Nr. ${view.number}`, { bold: true });
  const items = view.lines.map((line): [string, string] => [
    `${line.quantity} x ${line.description} à ${line.price}`,
    line.amount,
  ]);
  const y = page.pairs(320, 535, page.pairs(60, 535, 320, items) + 14, germanTotals(view));
  page.lines(60, y + 28, [
    germanTerms(view),
    `Bei Rückfragen wenden Sie sich bitte an ${first} ${last.slice(0, -6)}-`,
    `${last.slice(-6)} unter ${issuer.phone}. Unser Konto: ${issuer.bank.iban?.slice(0, 14)}`,
    `${issuer.bank.iban?.slice(15)} bei der ${issuer.bank.name}.`,
    `USt-ID ${issuer.vat?.replace(/(..)(...)(...)/, '$1 $2 $3 ')}`,
  ]);
  return page;
}

/** Both parties side by side, surnames first in capitals, and the totals in one row. */
export function cadre(view: View): Drawing {
  const { issuer, recipient } = view;
  const page = new Drawing('serif');
  page.text(297, 65, `${view.credit ? 'Avoir' : 'Facture'} ${view.number} du ${view.date}`, {
    size: 16,
    bold: true,
    align: 'centre',
  });
  for (const [x, role, firm] of [
    [50, 'Émetteur', issuer],
    [310, 'Adressé à', recipient],
  ] as const) {
    page.box(x - 6, 95, 245, 125);
    page.lines(x, 112, [
      role,
      firm.name.toUpperCase(),
      `${firm.contact.last.toUpperCase()} ${firm.contact.first}`,
      ...firm.address,
      `TVA ${firm.vat}`,
    ]);
  }
  const end = page.table(
    255,
    [
      ['Libellé', 50],
      ['Prix unit.', 400, 'right'],
      ['Quantité', 470, 'right'],
      ['Total', 545, 'right'],
    ],
    cellsOf(view, 'description', 'price', 'quantity', 'amount'),
  );
  const y = page.table(
    end + 24,
    [
      ['Base HT', 330, 'right'],
      ['Montant TVA', 440, 'right'],
      ['Net à payer', 545, 'right'],
    ],
    [[`${view.net} €`, `${view.tax} €`, `${view.total} €`]],
  );
  page.lines(50, y + 24, [
    view.due
      ? `À régler avant le ${view.due}. Autoliquidation par le preneur.`
      : `Sur facture ${view.invoice}.`,
    `Domiciliation ${issuer.bank.name}, ${issuer.bank.iban}`,
    `Siret ${issuer.companyNumber} - tél ${issuer.phone} - ${issuer.contact.email}`,
  ]);
  return page;
}

/** US Letter, with the month before the day and a stub to send back. */
export function stub(view: View): Drawing {
  const { issuer, recipient } = view;
  const page = new Drawing('sans', 612, 792);
  page.lines(50, 60, [issuer.name, ...issuer.address, `Ph ${issuer.phone}`, `EIN ${issuer.companyNumber}`]);
  page.text(562, 66, view.credit ? 'Credit Memo' : 'Invoice', { size: 24, bold: true, align: 'right' });
  page.pairs(400, 562, 95, [
    ['Date', view.date],
    ['No.', view.number],
    ['Rep', `${issuer.contact.last}, ${issuer.contact.first}`],
    ['Applies to', view.invoice],
  ]);
  page.lines(50, 190, [
    'BILL TO',
    `Attn: ${recipient.contact.last}, ${recipient.contact.first}`,
    recipient.name,
    ...recipient.address,
    'Germany',
  ]);
  const end = page.table(
    320,
    [
      ['QTY', 50],
      ['DESCRIPTION', 95],
      ['RATE', 470, 'right'],
      ['EXTENDED', 562, 'right'],
    ],
    cellsOf(view, 'quantity', 'description', 'price', 'amount'),
  );
  page.pairs(400, 562, end + 14, [
    ['Subtotal', view.net],
    ['Sales tax', view.tax],
    ['Balance due', `EUR ${view.total}`],
  ]);
  page.rule(30, 582, 650);
  page.lines(50, 675, [
    `Net ${view.termDays}. Wire to ${issuer.bank.name}`,
    `ABA ${issuer.bank.branch}  Acct ${issuer.bank.account}  SWIFT ${issuer.bank.bic}`,
    `Pay online: https://pay.${issuer.domain}/i/${view.number}`,
  ]);
  return page;
}
