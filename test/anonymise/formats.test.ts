import { describe, it } from 'vitest';
import { expectDelivery, type SmallEstate } from './small-estates.js';

const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');

const ENCODINGS: Record<string, SmallEstate> = {
  'Polish names in JSON escapes': {
    files: { 'a.json': String.raw`{"note":"Paid by\n\u0141ucja \u017bmijowiec\ton Friday","n":3}` },
    gone: ['Łucja', 'Żmijowiec', 'mijowiec'],
    stays: ['on Friday'],
  },
  'JSON inside a JSON string': {
    files: {
      'a.json': JSON.stringify({ payload: String.raw`{"text":"Thanks,\nS\u00f8ren Kj\u00e6rvold"}` }),
    },
    gone: ['ren', 'rvold', 'Kjærvold'],
    stays: ['Thanks'],
  },
  'hexadecimal references in XML': {
    files: {
      'a.xml':
        '<?xml version="1.0"?>\n<notes><note>Ring Bj&#xF6;rk &#xDE;&#xF3;rvaldsd&#xF3;ttir today</note></notes>',
    },
    gone: ['Björk', 'Þórvaldsdóttir'],
    stays: ['today'],
  },
  'a name in a query string': {
    files: { 'a.txt': 'See https://crm.example.org/find?q=Nu%C3%B1o+Ib%C3%A1rrez&page=2 for the file.' },
    gone: ['Nuño', 'Ibárrez'],
    stays: ['for the file'],
  },
  'an address with Markdown escapes': {
    files: { 'a.md': String.raw`Write to wren\_tolliver\@quillbank.org about the lease.` },
    gone: ['wren', 'tolliver', 'quillbank'],
    stays: ['about the lease'],
  },
  'a phone number with narrow spaces': {
    files: { 'a.txt': 'Tél. : 06\u202f39\u202f98\u202f41\u202f27' },
    gone: ['06 39 98 41 27', '41 27'],
  },
  'direction marks inside a number': {
    files: { 'a.txt': 'Phone: \u202a+61\u200e 3 5550\u200e 8751\u202c' },
    gone: ['5550', '8751'],
  },
  'full-width letters in an address': {
    files: { 'a.txt': 'Mail ｋｅｎｊｉ．ｍｏｒｉｚａｗａ＠ｔｏｒｉｎｏｋｉ．ｊｐ for a quote.' },
    gone: ['kenji', 'morizawa', 'torinoki'],
    stays: ['for a quote'],
  },
  'apostrophes and quotes that Unicode counts as letters': {
    files: {
      'a.eml':
        'From: Margit Brennecke <mb@example.org>\nSubject: Plan\n\nThis is brennecke\u02bcs plan, and \u02eemargit\u02ee agrees. We\u02bcre ready.',
    },
    gone: ['brennecke', 'margit'],
    stays: ['s plan', 'We’re ready'],
  },
  'a Turkish list in UTF-16': {
    files: {
      'a.csv': utf16(
        'Date;Payee;Amount\n03.02.2021;İlkay Çağlıyurt;12,50\n04.02.2021;Işıl Öztoprakçı;8,00\n',
      ),
    },
    gone: ['İlkay', 'Çağlıyurt', 'Işıl', 'Öztoprakçı'],
    stays: ['03.02.2021', '12,50'],
  },
  'a Portuguese name in Latin-1': {
    files: { 'a.txt': Buffer.from('The keys are with João Conceição-Brandão until Monday.', 'latin1') },
    gone: ['João', 'Conceição', 'Brandão'],
    stays: ['until Monday'],
  },
  'an IBAN broken over a line': {
    files: { 'a.txt': 'Please pay to IBAN NL91 ABNA\n0417 1643 00 this week.' },
    gone: ['0417 1643', 'ABNA'],
    stays: ['this week'],
  },
};

const IDENTIFIERS: Record<string, SmallEstate> = {
  'an Australian bank account': {
    files: { 'a.txt': 'Pay to BSB 062-417, Acct 1048 2231. Our ABN is 51 824 753 556.' },
    gone: ['062-417', '1048 2231', '824 753 556'],
  },
  'a Canadian address': {
    files: { 'a.txt': 'Deliver to:\n418 Whispering Pines\nMoose Creek, ON K0C 1W0\n' },
    gone: ['Whispering', 'Moose', 'K0C', '1W0'],
  },
  'a Dutch address': {
    files: { 'a.txt': 'Send the parcel to\nLange Haven 27\n3111 CB Schiedam\n' },
    gone: ['Lange Haven', '3111', 'Schiedam'],
  },
  'an Irish address': {
    files: { 'a.txt': 'The Old Forge\nBallyvorra\nCo. Clare V95 X2K7\n' },
    gone: ['Old Forge', 'Ballyvorra', 'V95', 'X2K7'],
  },
  'Indian tax and bank codes': {
    files: { 'a.txt': 'GSTIN 27AAPFU0939F1ZV, PAN AAPFU0939F, IFSC HDFC0004821, UPI ravi.k@okbank' },
    gone: ['27AAPFU0939F1ZV', 'AAPFU0939F', '0939', 'HDFC0004821', 'ravi'],
  },
  'mobile money receipts': {
    files: {
      'a.csv':
        'Receipt No,Date,Details,Paid In\nQGH7K2LM9P,2022-07-17,Received from 254712345678 WANJIKU KAMOTHO,500.00\nQGI3T8RX2A,2022-07-18,Received from 254798765432 mercy hope,250.00\n',
    },
    gone: ['QGH7K2LM9P', 'QGI3T8RX2A', '254712345678', 'WANJIKU', 'KAMOTHO', 'mercy hope'],
    stays: ['500.00', 'Received from'],
  },
  'a Spanish plate and identity number': {
    files: { 'a.txt': 'The van (plate 4821 KLM) is driven by the holder of DNI 48213976Z.' },
    gone: ['4821 KLM', '48213976Z'],
  },
  'federated chat addresses': {
    files: {
      'a.txt': 'Ping @fernleaf:chat.tolvik.net or @mossy@social.tolvik.net, and later fernleaf will reply.',
    },
    gone: ['fernleaf', 'mossy', 'tolvik'],
  },
  'a Windows login': {
    files: { 'a.txt': String.raw`Changed by TOLVIK\jbarrow2 on the server. jbarrow2 then logged off.` },
    gone: ['TOLVIK', 'jbarrow2', 'jbarrow'],
    stays: ['logged off'],
  },
  'payees of ordinary words': {
    files: {
      'a.csv':
        'Date,Payee,Amount\n2021-03-01,Little Acorns,40.00\n2021-03-02,Fresh Start,12.00\n2021-03-03,The Copper Kettle,9.00\n',
      'b.txt': 'LITTLE ACORNS rang. We owe fresh start and the Copper Kettle.',
    },
    gone: ['Little Acorns', 'LITTLE ACORNS', 'Fresh Start', 'fresh start', 'Copper Kettle'],
  },
  'a card in a calendar of contacts': {
    files: {
      'a.txt':
        'BEGIN:VCARD\nN:Winter;Sky;;;\nFN:Sky Winter\nORG:Green Lantern\nTEL;TYPE=cell:+64 21 555 0182\nEND:VCARD\n',
    },
    gone: ['Winter', 'Sky', 'Green Lantern', '0182'],
  },
  'the short forms of the owner': {
    organisation: 'Upper Tarn Rowing Club',
    files: {
      'utrc_2020/notes.txt':
        'UTRC met. Tag it #uppertarn or UpperTarnRC. The U.T.R.C. boats are at Upper Tarn.',
    },
    gone: ['UTRC', 'utrc', 'uppertarn', 'UpperTarnRC', 'U.T.R.C', 'Upper Tarn'],
    stays: ['boats'],
  },
  'parcel and claim numbers': {
    files: { 'a.txt': 'Tracking 1Z999AA10123456784, claim no. CLM/22/48213, policy HX-4471902.' },
    gone: ['1Z999AA10123456784', '48213', '4471902'],
  },
};

const ORDINARY_WORDS: Record<string, SmallEstate> = {
  'a chart of accounts': {
    files: {
      'a.csv':
        'Code,Account Name,Type\n4010,Bar Takings,Income\n4020,Pitch Hire,Income\n6010,Grounds Upkeep,Expense\n6020,Referee Fees,Expense\n6030,Heat and Light,Expense\n',
    },
    stays: ['Bar Takings', 'Pitch Hire', 'Grounds Upkeep', 'Referee Fees', 'Heat and Light'],
  },
  'the headings of minutes': {
    files: {
      'a.md':
        '# Minutes\n\n## Matters Arising\n\nNone.\n\n## Health and Safety\n\nThe ladder is mended.\n\n## Any Other Business\n\nThe meeting closed at nine.\n',
    },
    stays: ['Matters Arising', 'Health and Safety', 'Any Other Business'],
  },
  'the buttons of a program': {
    files: {
      'a.txt':
        'Mark all as read\nGrant access to the folder.\nBill the customer monthly.\nChase overdue invoices.\n',
    },
    stays: ['Mark all as read', 'Grant access', 'Bill the customer', 'Chase overdue'],
  },
  'a French invoice': {
    files: {
      'a.txt':
        'Facture pour la livraison du mois\nPain de campagne   12   30,00\nFarine de seigle 25 kg   2   48,00\nBeurre doux   4   19,20\nMerci de votre paiement.',
    },
    stays: ['Pain de campagne', 'Farine de seigle 25 kg', 'Beurre doux'],
  },
  'German minutes': {
    files: {
      'Protokoll.md':
        'Der Bericht der Kassenprüfer wurde mit dem Antrag auf Entlastung verlesen, und das Protokoll ist nicht strittig. Die Teilnehmer danken Frau Quellhorst für den Bericht.',
      'Bericht.txt': 'Bericht Kassenprüfer\nTeilnehmer',
    },
    gone: ['Quellhorst'],
    stays: ['Der Bericht der Kassenprüfer', 'Antrag auf Entlastung', 'das Protokoll', 'Die Teilnehmer'],
  },
  'sizes and grades': {
    files: {
      'a.txt': 'Order 40 M8x30 bolts, 2 sheets of 18mm ply, 5 reams A4 80gsm and 3 cat6 leads at 230V.',
    },
    stays: ['40 M8x30 bolts', '18mm ply', 'A4 80gsm', 'cat6', '230V'],
  },
  'the types on a statement': {
    files: {
      'a.csv':
        'Date,Type,Description,Amount,Balance\n2021-03-01,DEB,VORLESH STORES,-4.00,96.00\n2021-03-02,FPI,QUENBY T,10.00,106.00\n2021-03-03,CHG,Monthly Account Fee,-5.00,101.00\n2021-03-04,CPT,Cash Withdrawal,-20.00,81.00\n',
    },
    gone: ['VORLESH', 'QUENBY'],
    stays: ['DEB', 'FPI', 'CHG', 'CPT', 'Monthly Account Fee', 'Cash Withdrawal'],
  },
  'time zones': {
    files: {
      'a.json': '{"tz":"America/Los_Angeles","tz_label":"Pacific Daylight Time","other":"Europe/Amsterdam"}',
      'b.txt': 'We meet at 9:00 Central European Summer Time, or 3:00 Eastern Time.',
    },
    stays: [
      'America/Los_Angeles',
      'Pacific Daylight Time',
      'Europe/Amsterdam',
      'Central European Summer Time',
      'Eastern Time',
    ],
  },
  'the names of laws and policies': {
    files: {
      'a.txt':
        'Small companies must follow the Companies Act 2006, and all companies our Privacy Policy. We value privacy, and privacy matters.',
    },
    stays: ['Companies Act 2006', 'Privacy Policy'],
  },
};

const FIGURES: Record<string, SmallEstate> = {
  'dates in folders': {
    files: { '2019/2019_11_05 Vorlesh 1,250.00.txt': 'Paid Harriet Vorlesh.' },
    gone: ['Vorlesh'],
    stays: ['2019/2019_11_05', '1,250.00'],
  },
  'a date and an amount in a link': {
    files: { 'a.txt': 'https://pay.quillbank.org/r/2020/07/14/receipt?amount=84.20&on=20200714' },
    gone: ['quillbank'],
    stays: ['2020/07/14', '84.20', '20200714'],
  },
  'Swiss and Indian amounts': {
    files: { 'a.txt': "Invoice 48213 is for CHF 12'345'678.90, or Rs. 12,34,56,789." },
    gone: ['48213'],
    stays: ["12'345'678.90", '12,34,56,789'],
  },
  'large amounts without separators': {
    files: { 'a.txt': 'We received IDR 125750500 and paid 48213975 VND.' },
    stays: ['125750500', '48213975'],
  },
  'a spaced amount beside a phone number': {
    files: { 'a.txt': 'Tél. 01 99 00 48 21, total 1 234 567,89 € le 03.04.2021' },
    gone: ['01 99 00 48 21'],
    stays: ['1 234 567,89', '03.04.2021'],
  },
  'dates without spaces': {
    files: { 'a.txt': 'Card payment 14JUL21 ref 48213977, due 2021-W31, stamped 20210714T093000Z.' },
    gone: ['48213977'],
    stays: ['14JUL21', '2021-W31', '20210714T093000Z'],
  },
  'an amount that equals an invoice number': {
    files: { 'a.txt': 'Invoice no. 4821 was paid on 4 May 2021 with $4821 and later 4821.00 more.' },
    gone: ['no. 4821'],
    stays: ['$4821', '4821.00', '4 May 2021'],
  },
};

describe.each(Object.entries({ ENCODINGS, IDENTIFIERS, ORDINARY_WORDS, FIGURES }))('%s', (_, estates) => {
  it.each(Object.entries(estates))('%s', (_name, estate) => expectDelivery(estate));
});
