import { expect, it } from 'vitest';
import { buildLexicon, findSpans, measureRecall, withSpans } from '../../src/anonymise/index.js';
import { anonymise, KEY, plain } from './estate.js';

const { rescanner, texts, lexicon } = anonymise([
  'From: Bill Featherwick\nTo: Copper Lantern Ltd\n\nPay account no. 31926819, or write to sales@lantern.com.',
]);

it.each(['featherwick', 'COPPER LANTERN', '3192 6819', 'sales@lantern.com'])('flags %s', (original) => {
  expect(rescanner.scanText(`see ${original} here`).map((hit) => hit.text)).toEqual([original]);
});

it('passes surrogates, ordinary words and opaque ids', () => {
  expect(rescanner.scanText(`${texts[0]} Bill the copper. doc_ab31926819cd 31926819.50`)).toEqual([]);
  expect(rescanner.scanBytes(Buffer.from(texts[0]!))).toEqual([]);
});

it.each(['utf8', 'utf16le'] as const)('finds an original among binary bytes in %s', (encoding) => {
  const bytes = Buffer.concat([
    Buffer.alloc((1 << 20) - 4, 0xff),
    Buffer.from(' Featherwick ', encoding),
    Buffer.alloc(9),
  ]);
  expect(rescanner.scanBytes(bytes).map((hit) => hit.text)).toContain('Featherwick');
});

it("learns from another detector's spans", () => {
  const { sources, harvests } = anonymise(['quiet harbour called', 'Quiet Harbour']);
  const spans = [{ start: 0, end: 13, type: 'ORG' as const, reason: 'a model' }];
  const taught = buildLexicon([{ path: 'a', harvest: withSpans(harvests[0], sources[0]!.document, spans) }], {
    organisation: [],
  });
  expect(findSpans(sources[1]!, harvests[1], taught)).toMatchObject([{ start: 0, end: 13, type: 'ORG' }]);
});

it('plants no person at the start of a code', () => {
  const { sources, lexicon: taught } = anonymise(['Dorcas Pellingbrook wrote it.', 'see pellingbrook256k1']);
  const places = (source) =>
    measureRecall([source], { key: KEY, lexicon: taught })
      .find(({ type }) => type === 'PERSON')
      ?.places.map(({ place }) => place) ?? [];
  expect(sources.map((source) => places(source).includes('running text'))).toEqual([true, false]);
});

it('measures recall on planted identifiers without learning them', () => {
  const before = structuredClone(lexicon);
  const sample = Array.from({ length: 10 }, (_, at) =>
    plain('the goods were sent and we expect them soon '.repeat(30), `${at}.txt`),
  );
  const recall = measureRecall(sample, { key: KEY, lexicon });
  expect(recall.find(({ type }) => type === 'IBAN')).toMatchObject({ planted: 10, found: 10 });
  expect(recall.filter(({ planted, found }) => planted !== 10 || found < 6)).toEqual([]);
  expect(lexicon).toEqual(before);
});
