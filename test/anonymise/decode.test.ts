import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { decode } from '../../src/anonymise/decode/index.js';
import { anonymise, found } from './estate.js';

it.each([
  ['JSON', String.raw`{"to": "J\u00f6rg\nQuill \/ co"}`, '{"to": "Jörg\nQuill / co"}'],
  ['character references', 'Zo&euml; &#381;uk &amp;amp; Co', 'Zoë Žuk & Co'],
  ['percent escapes', 'user=zo%C3%AB%40quill.example', 'user=zoë@quill.example'],
  [
    'a link inside a link',
    'https://a.example/?u=ada%2540b.example%20x',
    'https://a.example/?u=ada@b.example+x',
  ],
  ['quoted-printable', 'Mr M=C3=BCl=\nler', 'Mr Müller'],
  ['invisible characters', 'Thorn\u00adber\u200bry', 'Thornberry'],
  ['look-alike forms', 'Zoe\u0308\u00a0０１２\u2011\ufb01', 'Zoë 012-fi'],
  [
    'a spelt address',
    'ada at quill.org wrote, cc b.c (at) quill dot org',
    'ada@quill.org wrote, cc b.c@quill.org',
  ],
  ['a wrapped label', 'my sort\n> code is', 'my sort code is'],
  ['a wrapped number', 'ring 020 7946\n0412 today', 'ring 020 7946 0412 today'],
])('decodes %s', (_, written, seen) => {
  expect(decode(written).text).toBe(seen);
});

it.each([
  String.raw`saved in "C:\notes\tom" and DOMAIN\nancy`,
  'a rise of 5%20 days later, R&D; x=20 and id=2012',
  'call me 2021-03-04\n700 for the rent',
  'have a look at quill.org',
  'invoice no 1234\n20 boxes',
])('leaves %j as it is', (text) => {
  expect(decode(text).text).toBe(text);
});

it.each([
  [
    'Pay GB29\u00a0NWBK\u00a06016\u00a01331\u00a09268\u00a019 now',
    'IBAN GB29\u00a0NWBK\u00a06016\u00a01331\u00a09268\u00a019',
  ],
  ['the refund goes to de89 3704 0044 0532 0130 00 next week', 'IBAN de89 3704 0044 0532 0130 00'],
  ['Tel: ０６－５５５５－０１９９', 'PHONE ０６－５５５５－０１９９'],
  ['see ?user=hope.stone%40quill.org', 'EMAIL hope.stone%40quill.org'],
  ['pay my account\nnumber 4471 2290 today', 'ACCOUNT 4471 2290'],
])('gives offsets into the text as written: %j', (text, span) => {
  expect(found(text).at(-1)).toBe(span);
});

it('keeps JSON valid, with its keys, line breaks, numbers and literals', () => {
  const note = 'Ring\nMr Jürgen Quillfeder\t"today"';
  const record = { note, password: 'a"b\\c\nd', secret: null, id: 1234567, total: 12.5, paid: true };
  const written = JSON.stringify(record).replace('ü', '\\u00fc');
  const delivered = JSON.parse(anonymise([written]).texts[0]!);
  expect(delivered).toMatchObject({ secret: null, total: 12.5, paid: true, id: expect.any(Number) });
  expect(delivered.note).toMatch(/^Ring\nMr \w+ \w+\t"today"$/);
  expect(delivered.note).not.toMatch(/rgen|Quill/);
  expect(delivered.id).not.toBe(record.id);
  expect(delivered.password).not.toBe(record.password);
});

it('keeps XML and YAML valid, and gives an escaped name the surrogate of the plain one', () => {
  const [plain, xml, yaml] = anonymise([
    'Mrs Zoë Quillfeder',
    '<?xml version="1.0"?><a><b>Mrs Zo&#235; Quillfeder &amp; &lt;Quillfeder&gt;</b></a>',
    String.raw`note: "to\nMrs Zo\u00eb Quillfeder"`,
  ]).texts;
  expect(xml).toBe(`<?xml version="1.0"?><a><b>${plain} &amp; &lt;${plain!.split(' ')[2]}&gt;</b></a>`);
  expect(parse(yaml!)).toEqual({ note: `to\n${plain}` });
});

it('rescans what a reader sees', () => {
  const { rescanner } = anonymise(['From: Ada Quillfeder <ada.quillfeder@lantern.org>']);
  const hidden = ['Quill\u00adfeder', String.raw`Quillf\u0065der`, 'Q&#117;illfeder'];
  expect(hidden.map((name) => rescanner.scanText(`see ${name}.`)[0]?.text)).toEqual(hidden);
});

it('finds a whole name whose UTF-8 was read as Windows-1252', () => {
  expect(decode('ZoÃ« Oâ€™Neill, Ã‰lise, Å\x81ukasz, SÃO PAULO').text).toBe(
    'Zoë O’Neill, Élise, Łukasz, SÃO PAULO',
  );
  expect(JSON.stringify(found('Dear JÃ¼rgen MÃ¼ller, the shelf is ready.'))).toContain('JÃ¼rgen MÃ¼ller');
});

it('replaces all of a name from a DOS file that was read as Windows-1252', () => {
  const [text] = anonymise([
    'Please pay J\ufffdrgen M\ufffdller, and ask J”rg Sch„fer if it\ufffds due.',
  ]).texts;
  expect(text).toMatch(/^Please pay [\p{L} '-]+, and ask [\p{L} '-]+ if it\ufffds due\.$/u);
  expect(text).not.toMatch(/rgen|ller\b|fer\b/);
});
