import { describe, expect, it } from 'vitest';
import { harvest, withholdingReason } from '../../src/anonymise/index.js';
import { anonymise, found, plain } from './estate.js';

describe('one mention is enough for', () => {
  it.each([
    ['Please ask Mr Quenby about it.', 'PERSON Quenby'],
    ['We spoke to Harriet Stone today.', 'PERSON Harriet Stone'],
    ['Dear May,\nThe goods came.', 'PERSON May'],
    ['It was signed by T. Vorlesh.', 'PERSON T. Vorlesh'],
    ['pls remind oluwatemi about it', 'NAME oluwatemi'],
    ['Payment to Copper Lantern Ltd', 'ORG Copper Lantern Ltd'],
    ['We ordered from Copper Lantern last week.', 'NAME Copper Lantern'],
    ['Advertiser   BRIGHT TOMORROW   Page 1', 'ORG BRIGHT TOMORROW'],
    ['Die Ware kommt von der Zwillbach GmbH und ist nicht da.', 'ORG Zwillbach GmbH'],
    ['Write to tessa@vorlesh.co.uk.', 'EMAIL tessa@vorlesh.co.uk'],
    ['See www.vorlesh.com/about.', 'URL www.vorlesh.com/about'],
    ['from 192.0.2.17 today', 'IP 192.0.2.17'],
    ['Ring 020 7946 0123 now', 'PHONE 020 7946 0123'],
    ['Wir sind unter 069 / 90009-123 zu erreichen, bitte nicht am Sonntag.', 'PHONE 069 / 90009-123'],
    ['to GB82 WEST 1234 5698 7654 32 please', 'IBAN GB82 WEST 1234 5698 7654 32'],
    ['BIC: VORLGB2L', 'BIC VORLGB2L'],
    ['paid with 4111 1111 1111 1111', 'CARD 4111 1111 1111 1111'],
    ['under DE136695976', 'TAX_ID DE136695976'],
    ['Sort code 12-34-56', 'ACCOUNT 12-34-56'],
    ['Company 01234567', 'ID_NUMBER 01234567'],
    ['her number is QQ 12 34 56 C', 'ID_NUMBER QQ 12 34 56 C'],
    ['Date of birth: 3 March 1971', 'BIRTH_DATE 3 March 1971'],
    ['ZZ12 3HT', 'ADDRESS ZZ12 3HT'],
    ['at ZZ8   6LP', 'ADDRESS ZZ8   6LP'],
    ['Customer:  VORLESH TELECOM ZB-46', 'ORG VORLESH TELECOM'],
    ['password: hunter22', 'SECRET hunter22'],
    [
      'sent to 14 Mill Lane, Little Snoring ZZ9 9ZZ on Monday',
      'ADDRESS 14 Mill Lane, Little Snoring ZZ9 9ZZ',
    ],
  ])('%s', (text, span) => {
    expect(found(text)).toEqual([span]);
  });
});

it.each([
  ['Rose Cottage\n14 Mill Lane\nLittle Snoring\nZZ9 9ZZ', /Rose|Mill|Little|Snoring|ZZ9|14/],
  ['900 Circle Parkway, Suite 1650\nSilver Spring, MD 20999', /900|1650|Silver|20999/],
  ['Hinterhof 2b\nLerchensteig 3\n99999 Bad Grund', /Hinterhof|Lerchen|99999|Grund/],
  ['16 rue des Lilas\n69999 Belle Rive Cedex', /16|Lilas|69999|Belle|Rive/],
  [
    'SUNNY CORNER\nLOT 7, JALAN KPB 6,\n49999 SERI MAJU, SELANGOR\nTOTAL 4.50',
    /SUNNY|LOT 7|KPB|49999|SERI|SELANGOR/,
  ],
])('replaces every line of the address %j', (address, original) => {
  const [text] = anonymise([address]).texts;
  expect(text).not.toMatch(original);
  expect(text!.split('\n')).toHaveLength(address.split('\n').length);
});

it.each([
  'Qty  Unit Price  VAT  Total\n12  1,250.00  20%  15,000.00',
  'BACS DD on 03/04/2021 for 123456789.50, financial year 2012/13',
  'JournalCode EcritureDate CompteNum',
  'Facture: montant HT 1 200,00 €, TVA 240,00 €, Total TTC 1 440,00 €. Règlement par virement.',
  'Die Rechnung für die Lieferung der Schrauben ist mit Skonto und MwSt bis zum Zahlungsziel zahlbar.',
  'This is the date (the "Closing Window") on which the Closing Window opens.',
  'We did not recieve the paperwork. Agency Commission is due in May.',
])('leaves %j', (text) => {
  expect(found(text)).toEqual([]);
});

describe('the estate teaches itself', () => {
  const people = 'From: May Vorlesh\nTo: Bill Quenby\n\nHello';
  it('without taking the month or the noun', () => {
    expect(
      found(people, 'The bill for May is due on 3 May.\nBill To: see the May invoice. We may pay.'),
    ).toEqual([]);
  });
  it('but taking the person', () => {
    expect(found(people, 'I will ask May. Bill said no.')).toEqual(['PERSON May', 'PERSON Bill']);
  });
  it('a firm of ordinary words, in any case', () => {
    expect(found('Copper Lantern Ltd', 'paid copper lantern for a copper pipe')).toEqual([
      'ORG copper lantern',
    ]);
  });
  it('a number, however it is spaced, but not an amount with its digits', () => {
    expect(found('Account no: 31926819', 'to 3192 6819 we sent 31926819.00')).toEqual(['ACCOUNT 3192 6819']);
  });
});

it("keeps to the operator's lists", () => {
  const { texts, rescanner } = anonymise(['the falcon plan uses Zorblax'], {
    alwaysReplace: ['Falcon'],
    neverReplace: ['Zorblax'],
  });
  expect(texts[0]).toMatch(/^the (?!falcon)\w+ plan uses Zorblax$/);
  expect(rescanner.scanText(texts[0]!)).toEqual([]);
});

describe('a language without a word list', () => {
  const reason = (text: string, acceptLanguages?: string[]) => {
    const { document, extraction } = plain(text);
    return withholdingReason(harvest(document, extraction), { acceptLanguages });
  };
  const dutch =
    'Wij hebben uw bestelling gisteren ontvangen en zullen deze zo snel mogelijk naar het opgegeven adres verzenden, maar omdat wij niet alles op voorraad hebben kan het enkele dagen langer duren voordat wij kunnen leveren.';
  it('is a reason to withhold, unless the recipe accepts it', () => {
    expect(reason(dutch)).toContain('(nl)');
    expect(reason(dutch, ['nl'])).toBeUndefined();
    expect(reason('Мы получили ваш заказ и отправим его завтра утром.')).toBeDefined();
  });
  it('is named rightly', () => {
    const welsh =
      'Daeth y pwyllgor ynghyd nos Fawrth yn neuadd y pentref, a chytunwyd yn unfrydol y dylid atgyweirio to yr ysgol cyn y gaeaf, gan fod y glaw wedi dechrau difrodi lloriau a waliau ystafelloedd dosbarth.';
    expect(reason(welsh)).toContain('(cy)');
    expect(reason('Мы получили ваш заказ и отправим его завтра утром, если погода будет хорошей.')).toContain(
      '(ru)',
    );
  });
  it('is not seen in the specks that OCR finds on an English receipt', () => {
    const specks = 'ia ea rea fp ie oe det eet wm re aa fe oo ae ee ne te se ul ai ei';
    expect(reason(`CORNER MARKET\n ${specks}\nAPPLES 2.40\nTOTAL 2.40\n thank you`)).toBeUndefined();
  });
  it('is not seen in figures, codes or a few words', () => {
    expect(
      reason(Array.from({ length: 200 }, (_, row) => `${row},ZQ${row}X,Vorlesh,${row}.50`).join('\n')),
    ).toBeUndefined();
    expect(reason('ok thx')).toBeUndefined();
  });
});
