import { isValidBIC, isValidIBAN } from 'ibantools';
import { stdnum } from 'stdnum';
import { expect, it } from 'vitest';
import { passesLuhn } from '../../src/anonymise/detect/checksums.js';
import { anonymise, plain } from './estate.js';

it("keeps a person's variants variants", () => {
  const forms = [
    'Dear Harriet Vorlesh,',
    'VORLESH, HARRIET',
    'H. Vorlesh',
    'harriet.vorlesh@quenby.com',
    'hvorlesh',
    'HarrietVorlesh',
    'Vor-\nlesh',
  ];
  const [full, ...rest] = anonymise(forms).texts;
  const [, given = '', family = ''] = /^Dear ([A-Z][a-z]+) ([A-Z][a-z]+),$/.exec(full!)!;
  expect(`${given} ${family}`).not.toMatch(/Harriet|Vorlesh/);
  expect(rest).toEqual([
    `${family}, ${given}`.toUpperCase(),
    `${given[0]}. ${family}`,
    expect.stringMatching(new RegExp(`^${given}\\.${family}@[a-z]{6}\\.example$`.toLowerCase())),
    (given[0] + family).toLowerCase(),
    given + family,
    `${family.slice(0, 3)}-\n${family.slice(3)}`,
  ]);
});

it("keeps a firm's cuts, joins and misreadings", () => {
  const forms = ['Northwold Trading Ltd', 'NORTHWOLD TRAD', 'BACS NORTHWO', 'northwoldtrading', 'N0rthwold'];
  const [full, cut, shorter, joined, misread] = anonymise(forms).texts;
  const [, name = ''] = /^(?!Northwold)(\w{9}) Trading Ltd$/.exec(full!)!;
  expect([cut, shorter, joined]).toEqual([
    `${name} TRAD`.toUpperCase(),
    `BACS ${name.slice(0, 7)}`.toUpperCase(),
    `${name}trading`.toLowerCase(),
  ]);
  expect([...misread!].filter((letter, at) => letter !== name[at])).toHaveLength(1);
});

it('cuts a firm of ordinary words where the bank did', () => {
  const [full, cut] = anonymise(['Copper Lantern Ltd', 'COPPER LAN']).texts;
  expect(full).not.toMatch(/Copper|Lantern/);
  expect(cut).toBe(full!.slice(0, 10).toUpperCase());
});

it('gives valid check digits in the same shape', () => {
  const originals = [
    'GB82 WEST 1234 5698 7654 32',
    'FR14 2004 1010 0505 0001 3M02 606',
    '4111 1111 1111 1111',
    'DE136695976',
    'FR40303265045',
    'SIREN 303 265 045',
    'BIC VORLGB2L',
  ];
  const { texts } = anonymise(originals);
  const shape = (text: string) => text.replace(/\d/g, '9').replace(/[A-Z]/g, 'A');
  expect(texts.map(shape)).toEqual(originals.map(shape));
  expect(texts.filter((text) => originals.includes(text))).toEqual([]);
  const [british, french, card, german, vat, siren, bic] = texts.map((text) =>
    text.replace(/^(?:SIREN|BIC)| /g, ''),
  );
  expect([isValidIBAN(british!), isValidIBAN(french!), passesLuhn(card!), isValidBIC(bic!)]).toEqual([
    true,
    true,
    true,
    true,
  ]);
  expect(stdnum.DE!.vat!.validate(german!).isValid).toBe(true);
  expect(stdnum.FR!.tva!.validate(vat!).isValid).toBe(true);
  expect(vat!.slice(4)).toBe(siren);
});

it('maps a phone number alike with and without its country code', () => {
  const [national, international] = anonymise(['020 7946 0123', '+44 20 7946 0123']).texts;
  expect(national).not.toBe('020 7946 0123');
  expect(international).toBe(`+44 ${national!.slice(1)}`);
});

it('maps a reference by its serial number, and no figure that has its digits', () => {
  const figures = '42 chairs at 42.00 on 04/02/2021, £42 in all';
  const { texts, delivered } = anonymise([
    'Invoice INV-2021-0042',
    'BACS 42/21',
    'BACS INV20210042',
    figures,
    plain('', 'Sales/2021/INV-2021-0042.pdf'),
  ]);
  const [, core] = /^Invoice INV-2021-00(?!42)([1-9]\d)$/.exec(texts[0]!)!;
  expect(texts.slice(1, 4)).toEqual([`BACS ${core}/21`, `BACS INV202100${core}`, figures]);
  expect(delivered[4]!.path).toBe(`Sales/2021/INV-2021-00${core}.pdf`);
});

it('reissues a surrogate that a later real name collides with, and only that one', () => {
  const first = anonymise(['Mr Vorlesh', 'Mr Quenby']);
  const second = anonymise(['Mr Vorlesh', 'Mr Quenby', first.texts[0]!], { store: first.store });
  expect(second.anonymiser.reissued).toBe(1);
  expect(second.texts[1]).toBe(first.texts[1]);
  expect(second.texts).not.toContain(first.texts[0]);
  expect(new Set(second.texts).size).toBe(3);
});

it('takes typed text across with the same surrogates', () => {
  const { anonymiser, texts } = anonymise(['Mr Vorlesh']);
  expect(anonymiser.text('Ask Mr Vorlesh and Zyxwell')).toMatch(
    new RegExp(`^Ask ${texts[0]} and (?!Zyxwell)\\w+$`),
  );
});
