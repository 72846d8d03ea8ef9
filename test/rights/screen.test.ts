import { expect, it } from 'vitest';
import { DOMAINS } from '../../src/domains/index.js';
import { extract } from '../../src/extract/index.js';
import { readDocuments } from '../../src/read/index.js';
import { screen } from '../../src/rights/index.js';
import { mail, paper, source } from '../link/builders.js';

const categoryOf = (one, consent = {}) => screen(consent, one, DOMAINS)?.category;

it.each([
  ['health', 'Dana is off sick until Monday.'],
  ['health', 'My father has cancer, so I will miss the audit.'],
  ['health', 'She is due with her baby in November.'],
  ['health', 'Je suis en arrêt maladie jusqu’à lundi.'],
  ['health', 'Herr Vogt ist bis Freitag krankgeschrieben.'],
  ['special-category', 'He is a practising Muslim and asks for Fridays off.'],
  ['offence', 'Our driver was arrested on Sunday.'],
  ['offence', 'Il a été placé en garde à vue.'],
  ['hr', 'Your salary will rise to 31,000 in April.'],
  ['hr', 'Anbei der Aufhebungsvertrag.'],
  ['private', 'See you at eight. Love you.'],
  ['private', 'I must leave at three to pick up the kids.'],
  ['private', 'Dear parents, football practice moves to Friday.'],
  ['private', 'Mein Sohn hat morgen Geburtstag.'],
  ['private', 'I can drive on Saturday, as she has a sleepover.'],
  [undefined, 'We have fitted the lockers at the kindergarten. The parent company pays.'],
  ['secret', 'The password for the portal is Tr0ub4dor'],
  ['secret', 'Mot de passe : soleil'],
  ['privileged', 'Privileged and confidential\n\nWe would lose on the second point.'],
  ['privileged', 'Our solicitor advises that we settle.'],
  ['privileged', 'Anbei der Entwurf.\n\nEva Vogt\nRechtsanwältin'],
  [
    undefined,
    'Invoice attached.\n\nThis email is privileged and confidential and is for the intended recipient only.',
  ],
  [
    undefined,
    'Thanks.\n\nThis message may contain attorney-client privileged matter. If received in error, delete it.',
  ],
  [undefined, 'We have fitted the doors for the cancer ward. I will send the invoice.'],
  [undefined, 'I am sick of chasing this order, and I love your new catalogue.'],
  [undefined, 'Your password is required to sign in. We will resume on Monday.'],
  [undefined, 'The budget has salary and severance accruals of 2m.'],
])('gives %s for "%s"', (category, body) => {
  expect(categoryOf(mail('m', { body }))).toBe(category);
});

it("knows lawyers' domains, listed or plain", () => {
  const from = (domain, consent) => categoryOf(mail('m', { from: `eva@${domain}` }), consent);
  expect(from('vogt-law.example')).toBe('privileged');
  expect(from('mail.vogt.example', { lawyer_domains: ['vogt.example'] })).toBe('privileged');
  expect([from('vogt.example'), from('lawnmowers.example')]).toEqual([undefined, undefined]);
});

it('knows staff papers by their title, their figures or their folder', () => {
  const texts = [
    'Bulletin de paie\nMars 2024',
    'A Reed  Tax code 1257L\nGross pay 2,000.00\nNet pay 1,700.00',
  ];
  const sources = [
    ...texts.map((text) => source('a.pdf', 'other', [], { text })),
    source('HR/a.pdf', 'other', []),
  ];
  expect(sources.map((one) => categoryOf(one))).toEqual(['hr', 'hr', 'hr']);
});

it("keeps a solicitor's invoice and a pharmacy's", () => {
  const texts = [
    'Vogt Solicitors\nFor our legal advice on the lease',
    'Flu vaccine\nAsthma inhaler\nAntibiotics',
  ];
  expect(texts.map((text) => categoryOf(paper('a', 'Acme', '2024-01-01', 1, { text })))).toEqual([
    undefined,
    undefined,
  ]);
});

it.each([
  [
    undefined,
    'Date,Supplier,Expense type,Amount\n2024-01-13,Acme Ltd,Cancer ward,900.00\n2024-01-14,Zenith Ltd,HIV clinic,800.00\n2024-01-15,Acme Ltd,Dementia surgery,700.00\n',
  ],
  [
    undefined,
    'Date,Description,Amount,Balance\n2024-01-13,MY CANCER CHARITY,-5.00,95.00\n2024-01-14,ACME,10.00,105.00\n2024-01-15,FEE,-1.00,104.00\n',
  ],
  ['hr', 'Name,Role,Annual salary\nAda Reed,Joiner,31000\nBen Vogt,Driver,27000\n'],
  ['health', 'Employee,From,Days sick\nAda Reed,2024-01-13,3\nBen Vogt,2024-02-13,1\n'],
])('gives %s for a table', async (category, csv) => {
  const documents = await readDocuments(Buffer.from(csv));
  expect(categoryOf({ id: 'a', document: documents[0], extraction: extract(documents, DOMAINS)[0] })).toBe(
    category,
  );
});

it('lets through only the categories that the consent allows, and never quotes a secret', () => {
  const both = mail('m', { body: 'Dana is off sick. Her password: Tr0ub4dor' });
  expect(categoryOf(both, { allow_sensitive: ['secret'] })).toBe('health');
  expect(screen({ allow_sensitive: ['health'] }, both, DOMAINS)).toEqual({
    inProse: true,
    category: 'secret',
    reason: 'gives a password or a PIN',
  });
});
