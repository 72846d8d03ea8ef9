import { fullName } from '../../business/cast.js';
import { Drawing } from '../../render/drawing.js';
import { cellsOf, type View } from '../../render/view.js';

/** A French export invoice. */
export function facture(view: View): Drawing {
  const { issuer, recipient } = view;
  const page = new Drawing();
  page.text(45, 60, issuer.name, { size: 15, bold: true, colour: '#6b1f33' });
  page.lines(45, 78, [
    ...issuer.address,
    `Tél. : ${issuer.phone}`,
    `Votre contact : ${fullName(issuer.contact)}`,
  ]);
  page.box(320, 130, 230, 92);
  page.lines(330, 147, ['Client :', recipient.name, ...recipient.address, 'Royaume-Uni']);
  page.text(45, 255, `${view.credit ? 'AVOIR' : 'FACTURE'} N° ${view.number}`, { size: 14, bold: true });
  page.lines(45, 275, [
    `Date d'émission : ${view.date}`,
    view.due && `Date d'échéance : ${view.due}`,
    view.invoice && `Facture d'origine : ${view.invoice}`,
  ]);
  page.box(40, 327, 515, 19, '#f1e4e8');
  const end = page.table(
    340,
    [
      ['Désignation', 45],
      ['Qté', 370, 'right'],
      ['P.U. HT', 455, 'right'],
      ['Montant HT', 550, 'right'],
    ],
    cellsOf(view, 'description', 'quantity', 'price', 'amount'),
  );
  const y = page.pairs(370, 550, end + 16, [
    ['Total HT', `${view.net} GBP`],
    ['TVA 0 %', `${view.tax} GBP`],
  ]);
  page.pairs(370, 550, y + 4, [['Total TTC', `${view.total} GBP`]], { bold: true });
  page.lines(
    45,
    700,
    [
      "Exonération de TVA : marchandises exportées hors de l'Union européenne.",
      `Règlement par virement à ${view.termDays} jours. Pas d'escompte pour paiement anticipé.`,
      `${issuer.bank.name} - IBAN : ${issuer.bank.iban} - BIC : ${issuer.bank.bic}`,
    ],
    { size: 9 },
  );
  page.text(297, 800, `SIREN ${issuer.companyNumber} - N° TVA ${issuer.vat}`, { size: 8, align: 'centre' });
  return page;
}
