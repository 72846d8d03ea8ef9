import { fullName } from '../../business/cast.js';
import { Drawing } from '../../render/drawing.js';
import { cellsOf, type View } from '../../render/view.js';

/** A German business letter: a return line over the address, numbered items and a three-column foot. */
export function rechnung(view: View): Drawing {
  const { issuer, recipient, discount } = view;
  const page = new Drawing();
  const title = view.credit ? 'Gutschrift' : 'Rechnung';
  page.text(545, 60, issuer.name, { size: 15, bold: true, align: 'right' });
  page.text(65, 135, [issuer.name, ...issuer.address].join(' · '), { size: 7 });
  page.lines(65, 155, [recipient.name, ...recipient.address, 'Vereinigtes Königreich']);
  page.pairs(360, 545, 155, [
    [`${title}s-Nr.`, view.number],
    ['Datum', view.date],
    ['Zu Rechnung', view.invoice],
    ['Bearbeiter', fullName(issuer.contact)],
    ['Telefon', issuer.phone],
  ]);
  page.text(65, 280, title, { size: 15, bold: true });
  page.lines(65, 305, ['Sehr geehrte Damen und Herren,', 'für unsere Lieferung berechnen wir Ihnen:']);
  page.rule(65, 545, 356);
  const end = page.table(
    350,
    [
      ['Pos.', 65],
      ['Bezeichnung', 100],
      ['Menge', 380, 'right'],
      ['Einzelpreis', 460, 'right'],
      ['Gesamt', 545, 'right'],
    ],
    cellsOf(view, 'description', 'quantity', 'price', 'amount').map((cells, line) => [
      String(line + 1),
      ...cells,
    ]),
  );
  page.rule(65, 545, end - 6);
  let y = page.pairs(340, 545, end + 12, [
    ['Nettobetrag', `${view.net} GBP`],
    ['zzgl. 0 % USt.', `${view.tax} GBP`],
  ]);
  y = page.pairs(340, 545, y + 4, [['Gesamtbetrag', `${view.total} GBP`]], { bold: true });
  page.lines(65, y + 30, [
    'Steuerfreie Ausfuhrlieferung.',
    view.due && `Zahlbar ohne Abzug bis zum ${view.due}.`,
    discount && `Bei Zahlung innerhalb von ${discount.days} Tagen gewähren wir ${discount.percent} % Skonto.`,
  ]);
  const foot = { size: 7.5 };
  page.lines(65, 780, [issuer.name, ...issuer.address], foot);
  page.lines(230, 780, [issuer.bank.name, `IBAN ${issuer.bank.iban}`, `BIC ${issuer.bank.bic}`], foot);
  page.lines(420, 780, [`USt-IdNr. ${issuer.vat}`, issuer.companyNumber, issuer.domain], foot);
  return page;
}
