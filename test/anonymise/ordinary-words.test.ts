import { expect, it } from 'vitest';
import { anonymise, found, read } from './estate.js';

it.each([
  ['sent to 71 Heron Brae, Upper Wold ZZ83 19J today', 'ADDRESS 71 Heron Brae, Upper Wold ZZ83 19J'],
  ['sent to 95 The Rise, Wold-over-Marsh ZZ8 3BP today', 'ADDRESS 95 The Rise, Wold-over-Marsh ZZ8 3BP'],
  ['the total in ELM is wrong', 'NAME ELM'],
  ['Give to Scottish Way today.', 'NAME Scottish Way'],
  ['I read it in Payroll Weekly magazine.', 'ORG Payroll Weekly magazine'],
  ['C.17   Marsh Robin   13.76', 'NAME Marsh Robin'],
  ['We went to Cakes "R" Us today.', 'NAME Cakes "R" Us'],
  ['Well-made Flat-pack Ltd', 'ORG Well-made Flat-pack Ltd'],
  ['we asked Troubled Tributary for it', 'NAME Troubled Tributary'],
  ['Advertiser BRIGHT TOMORROW', 'ORG BRIGHT TOMORROW'],
  ['Bill to:\nBright Tomorrow', 'ORG Bright Tomorrow'],
  ['write to <.mark@vorlesh.com>', 'EMAIL mark@vorlesh.com'],
  ['it came from jsmith today', 'NAME jsmith'],
  ['login: quiet.otter77', 'HANDLE quiet.otter77'],
  ['spoke to john baker today', 'PERSON john baker'],
  ['ask for mr long', 'NAME long'],
  ['your son Hunter rang', 'PERSON Hunter'],
  ['your payment for loan number 5512340 came back', 'ACCOUNT 5512340'],
  ['Van reg ZZ12 CDE', 'ID_NUMBER ZZ12 CDE'],
])('finds the name in %j', (text, span) => {
  expect(found(text)).toEqual([span]);
});

it.each([
  [
    'Schwarz & Weiß Malerbetrieb\nAm Alten Markt 3 · 99999 Grund\nWir sind nicht da und die Tür ist zu.',
    /Schwarz|Weiß|Alten|99999/,
  ],
  ['lieu-dit La Croix Verte\n12 bis, av. du grand chêne\n99999 Belle Rive', /Croix|Verte|12|chêne/],
  ['Wold  ZZ17  7DQ\nTel 01632  960509\nor 01632  960510', /ZZ17|7DQ|9605/],
  ['FRANCE   11, rue de l’abeille\nB-5999 Grund', /11|abeille|5999/],
  [
    'Item,Amount\nPens,10.00\nInk,12.00\nPaper,14.00\nClips,15.00\nTape,16.00\nDesk,(713) 555-0142\n',
    /555-0142/,
  ],
  ["ask melanie o'hare or Price, Juanita", /melanie|hare|Price|Juanita/],
  [
    'Date,Description,Amount,Balance\n01/03/2021,STONE 4412,-4.50,100.00\n02/03/2021,SQ *HAPPY BEAN,-4.50,95.50\n',
    /STONE|HAPPY|BEAN/,
  ],
  [
    'Name,Role,Mobile\nwill cook,driver,07700900123\nHope Church,buyer,07700900124\n',
    /will|cook|Hope|Church/,
  ],
])('leaves no name in %j', async (text, names) => {
  expect(anonymise([await read('a.txt', text)]).texts[0]).not.toMatch(names);
});

it('replaces a learnt acronym wherever it stands in capitals', () => {
  const { texts } = anonymise([
    'the rates on QW are high in ELM now',
    'QW Capacity (QW), QW 100%\nELM Access, an elm',
  ]);
  expect(texts[1]).not.toMatch(/QW|ELM/);
  expect(texts[1]).toContain('an elm');
});

it('finds a short name in lower-case German', () => {
  expect(
    found('sag bitte dem kuno, dass wir mit den teilen nicht fertig sind und die ware morgen kommt'),
  ).toEqual(['NAME kuno']);
});

it('learns a French shop whose name is a noun', () => {
  const lesson = 'Nous avons fait les courses chez Tournesol pour le repas et pour la fête.';
  expect(found(lesson, 'Tournesol\nNous avons vu le tournesol dans la cour et sur la table.')).toEqual([
    'ORG Tournesol',
  ]);
});

it.each([
  ['Tracy and I got it. Thanks Tracy I owe you.', ['Tracy', 'Tracy']],
  ['From: Tracy Vorlesh On Behalf Of Tom Quenby Sent: Monday', ['Tracy Vorlesh', 'Tom Quenby']],
  ['It was signed by Tracy I. Vorlesh today.', ['Tracy I. Vorlesh']],
  ['Includes IT staff. We offer Free Shipping under the Conduct of Business rules.', []],
  ['Ask Mr Free. Get Free Delivery', ['Free']],
  ['Budget ref 2012/13, order 2013-14', []],
])('takes only the names from %j', (text, names) => {
  expect(found(text).map((span) => span.replace(/^\S+ /, ''))).toEqual(names);
});

it('replaces a given name that a trade word happens to begin with', () => {
  expect(anonymise(['Cc: Harnwick, Mark; Quillby, Debbie\n']).texts[0]).not.toMatch(/Mark|Harnwick/);
});

it.each(['Post', 'Cash', 'Bank', 'Price', 'Street', 'March'])(
  'replaces the surname %s after a form of address',
  (word) => {
    const { texts } = anonymise([`Mr. ${word} said so.`, `We wrote to Mrs ${word} today.`]);
    expect(texts.join()).not.toContain(word);
  },
);

it("keeps a form's label that begins with someone's first name", () => {
  const { texts } = anonymise([
    'Received by: Bill Vorlesh',
    'Vorlesh Joinery Ltd          Bill number      E157650\n5 Heron Road                 Bill date    3 January 2025',
    'Bill phoned about the doors.',
  ]);
  expect(texts[1]).toMatch(/Bill number[\s\S]*Bill date/);
  expect(texts[0] + texts[2]).not.toContain('Bill');
});

it('replaces both parts of a name that an underscore joins, in either order', () => {
  const { texts } = anonymise([
    'We wrote to Mrs Anna Sapele today.',
    'see sapele_anna and anna_sapele for the sapele doors',
  ]);
  expect(texts[1]).toMatch(/^see (?!sapele)\w+_\w+ and \w+_(?!sapele)\w+ for the sapele doors$/);
});
