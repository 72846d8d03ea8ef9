import { describe, expect, it } from 'vitest';
import { plain, read, recordOf } from './build.js';

const invoice = (...lines: string[]) =>
  plain(['Orchard Software Ltd', 'Invoice no: 2041', 'Date: 12 March 2024', ...lines].join('\n'));

describe('a second currency on the paper', () => {
  it.each([
    ['USD', ['TOTAL USD   1,200.00', 'For VAT purposes: net £787.40, VAT £157.48']],
    ['CHF', ["Total CHF   1'200.00", "(soit 1'248.00 EUR)"]],
    ['EUR', ['Total TTC en euros  1 200,00', 'Soit en francs 7 871,48 FRF']],
    ['EUR', ['Currency: EUR', 'Total   1,200.00', 'Orders under £50.00 are not delivered.']],
    ['EUR', ['Total TTC   1 200,00', 'SARL au capital de 10 000,00 €']],
    ['CAD', ['Total   $1,200.00', 'Please pay in CAD']],
    ['XXX', ['Total Fr.   1200.00', 'Kurs EUR 0.95']],
    [
      'XXX',
      [
        'Licence   $700.00',
        'Support   $300.00',
        'Training   $200.00',
        'Total   1,200.00',
        'Total in GBP   1,200.00',
      ],
    ],
  ])('leaves the total in %s: %j', (currency, lines) => {
    expect(read(invoice(...lines)).records[0]).toMatchObject({
      total: { value: { minor: 120000, currency } },
    });
  });
});

describe('money paid in advance', () => {
  it.each(['Provision reçue le 10/01/2024', 'Acompte versé le 10/01/2024', 'Chèque du client'])(
    'changes neither the total nor the date: %s',
    (label) => {
      const lines = [
        'Cabinet Morel SELARL',
        'FACTURE N° 24-118',
        'Paris, le 4 mars 2024',
        'Total HT   1 000,00 €',
        'TVA 20 %   200,00 €',
        'Débours non soumis à TVA   85,00 €',
        'Total TTC   1 285,00 €',
        `${label}   500,00 €`,
        'Solde dû   785,00 €',
      ];
      expect(recordOf(plain(lines.join('\n')))).toMatchObject({
        date: '2024-03-04',
        subtotal: '1000.00!',
        tax: '200.00!',
        total: '1285.00!',
        payable: '785.00!',
      });
    },
  );

  it('does not date a final invoice by the part invoice that it takes off', () => {
    const lines = [
      'Bau Nord GmbH',
      'Schlussrechnung 24-551',
      'Wien, am 9. Jänner 2024',
      'Gesamtleistung netto   10.000,00',
      'USt 20 %   2.000,00',
      'Gesamt brutto   12.000,00',
      'abzüglich Abschlagsrechnung 23-498 vom 01.11.2023   5.000,00',
      'Restbetrag   € 7.000,00',
    ];
    expect(recordOf(plain(lines.join('\n')))).toMatchObject({
      number: '24-551',
      date: '2024-01-09',
      total: '12000.00!',
      payable: '7000.00!',
    });
  });
});
