import { expect, it } from 'vitest';
import { decode } from '../../src/anonymise/decode/index.js';
import { changedFigures, findSpans, harvest } from '../../src/anonymise/index.js';
import { withRulings } from '../../src/anonymise/review/rulings.js';
import { memoised } from '../../src/anonymise/words/memo.js';
import { tokenBlocks, tokenise } from '../../src/anonymise/words/tokens.js';
import { Rescan } from '../../src/build/rescan/index.js';
import { partOfRows } from '../../src/build/rescan/parts.js';
import { packed } from '../../src/model/packed.js';
import { noteRead, withReads } from '../../src/model/reads.js';
import { anonymise, plain, read } from './estate.js';

// Each short cut that spares work on a long or repetitive text is given an original that it could have hidden.

const { lexicon, rescanner } = anonymise([
  'From: Bill Featherwick\nTo: Copper Lantern Ltd\n\nPay account no. 4031926819, or write to sales@lantern.com. Login: quillo_77',
]);
const textsOf = (hits) => hits.map(({ text }) => text);
const rowsOf = (count, row) => Array.from({ length: count }, (_, at) => row(at)).join('\n');

it.each([
  ['J100001 abc5def', 'j 100001 abc5def'],
  ["isn't Søren R&amp;D M&#252;ller", "isn't soren r d muller"],
  [
    'deadbeef-0000-4000-8000-00000000abcd 12345678-1234',
    'deadbeef-0000-4000-8000-00000000abcd 12345678 1234',
  ],
  ['12345678-0000-4000-8000-00000000abcd 0123456789ab', '12345678-0000-4000-8000-00000000abcd 0123456789ab'],
  // The two words have one hash.
  ['Aa BB Aa', 'aa bb aa'],
])('reads the words of %s', (text, keys) => {
  expect(
    tokenise(text)
      .map(({ key }) => key)
      .join(' '),
  ).toBe(keys);
});

it('gives each token of a long text to one block, and cuts no name in two', () => {
  const text = rowsOf(3000, (at) => `${at}\tCopper Lantern\nLtd${' x'.repeat(at % 3)}`);
  const blocks = [...tokenBlocks(text)];
  expect(blocks.length).toBeGreaterThan(3);
  expect(blocks.flatMap(({ tokens, from, to }) => tokens.slice(from, to))).toEqual(tokenise(text));
  const names = textsOf(rescanner.scanText(text)).filter((name) => name.endsWith('Ltd'));
  expect(names).toHaveLength(3000);
  const source = plain(text);
  const spans = findSpans(source, harvest(source.document, source.extraction), lexicon);
  expect(spans.filter(({ start, end }) => text.slice(start, end).includes('Copper Lantern'))).toHaveLength(
    3000,
  );
});

it('finds a marked name that runs across the cells at which blocks end', () => {
  const source = plain(rowsOf(4000, () => 'quiet\tharbour'));
  const marks = [{ text: 'quiet harbour', type: 'ORG' as const, anyCase: true }];
  const ruled = withRulings(lexicon, { marks, released: [], merges: [] });
  expect(findSpans(source, harvest(source.document, source.extraction), ruled)).toHaveLength(4000);
});

it('replaces what one cell of a long, repetitive book holds, whether its rows are packed or not', async () => {
  const odd = {
    300: '12 Orchard Lane',
    450: '4031926819',
    500: 'IBAN GB00 TEST 1234 5678 9012 34',
    599: 'ada@quill.org',
  };
  const row = (at) =>
    `0${1 + (at % 9)}/03/2025,Vorlesh Joinery Ltd,INV-${7001 + (at % 5)},${odd[at] ?? 'Timber'},12.50`;
  const source = await read('book.csv', `Date,Supplier,Reference,Details,Amount\n${rowsOf(600, row)}\n`);
  const { texts, spans, delivered, anonymiser, lexicon: own } = anonymise([source]);
  for (const original of ['Vorlesh', 'INV-7003', 'Orchard', '4031926819', '1234 5678', 'quill'])
    expect(texts[0]).not.toContain(original);

  const view = packed(source);
  const fromView = findSpans(view, harvest(view.document, view.extraction), own);
  expect(fromView).toEqual(spans[0]);
  expect(JSON.stringify(anonymiser.deliver(view, fromView))).toBe(JSON.stringify(delivered[0]));

  const { content } = delivered[0]!;
  const at = content.text.indexOf('12.50', 9000);
  const text = `${content.text.slice(0, at)}13${content.text.slice(at + 2)}`;
  expect(changedFigures(view, { ...delivered[0]!, content: { ...content, text } }, fromView)).toEqual([
    '12.50',
  ]);
});

it('judges a repeated number by where each copy stands', () => {
  const text = `${rowsOf(50, () => '0.4031926819')}\n4031926819\n${rowsOf(50, () => '4031926819,50')}`;
  expect(rescanner.scanText(text.replaceAll('0.', '0,')).map(({ start }) => start)).toEqual([50 * 13]);
});

it.each(['4031926819', '40 3192 6819', 'Featherwick', 'Copper Lantern', 'sales@lantern.com'])(
  'finds %s among the repeated values of a store, decoded and in its bytes',
  (original) => {
    const value = (at) =>
      JSON.stringify({ id: 'row_0123456789ab', text: at === 700 ? original : `${at % 7}0000.00` });
    const rescan = new Rescan(lexicon);
    const rows = partOfRows(Array.from({ length: 900 }, (_, at) => ['doc_0123456789ab', value(at)]));
    expect(rescan.part({ rows, mayBeJson: true })).toMatchObject([
      { text: original, documents: ['doc_0123456789ab'] },
    ]);
    expect(textsOf(rescan.part({ bytes: Buffer.from(rowsOf(900, value)) }))).toEqual([original]);
  },
);

it('takes no piece of bytes for a repeat of one that only has its hash', () => {
  expect(textsOf(rescanner.scanBytes(Buffer.from('"FeatherwidL""Featherwick"')))).toEqual(['Featherwick']);
});

it('makes no tag of a bracket whose partner was a repeat', () => {
  expect(
    textsOf(rescanner.scanBytes(Buffer.from('"<  left""<a b c d"Featherwick"<  left""more > text"'))),
  ).toEqual(['Featherwick']);
});

it('finds a wide original wherever it lies among the bytes', () => {
  for (let lead = 0; lead < 30; lead++) {
    const bytes = Buffer.concat([
      Buffer.alloc(lead),
      Buffer.from('Featherwick', 'utf16le'),
      Buffer.alloc(lead % 3, 1),
    ]);
    expect(textsOf(rescanner.scanBytes(bytes))).toEqual(['Featherwick']);
  }
});

it.each([
  'Feather\\u0077ick',
  'Feather&#119;ick',
  'Feather%77ick',
  'Feather\u00adwick',
  'sales at lantern dot com',
  'quillo_77',
])('decodes %s, though it is one short value', (written) =>
  expect(textsOf(rescanner.scanText(written))).toContain(written),
);

it('moves a range through several decodings, and back', () => {
  const written = 'a\u200b &amp; M%C3%BCller\u00a0\ufb01rm';
  const { text, toWritten, toDecoded } = decode(written);
  expect(text).toBe('a & Müller firm');
  const places = ['&', 'Müller', 'irm'].map((word) => ({
    start: text.indexOf(word),
    end: text.indexOf(word) + word.length,
  }));
  expect(places.map(toWritten).map(({ start, end }) => written.slice(start, end))).toEqual([
    '&amp;',
    'M%C3%BCller',
    '\ufb01rm',
  ]);
  expect(toDecoded(toWritten(places[1]!))).toEqual(places[1]);
});

it('tells each piece of work what a remembered answer had read', () => {
  const answer = memoised((word) => noteRead(word) ?? word);
  const reads = () => [...withReads(() => [answer('oak'), answer('oak')]).names!];
  expect([reads(), reads()]).toEqual([['oak'], ['oak']]);
});
