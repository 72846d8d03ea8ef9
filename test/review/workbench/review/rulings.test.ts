import { expect, test } from 'vitest';
import {
  buildLexicon,
  createAnonymiser,
  createRescanner,
  findSpans,
  harvest,
} from '../../../../src/anonymise/index.js';
import { DOMAINS } from '../../../../src/domains/index.js';
import { extract } from '../../../../src/extract/index.js';
import { textAt } from '../../../../src/model/content.js';
import { boundInPercent, upperBound } from '../../../../src/pack/report/bound.js';
import { ReviewAmendments } from '../../../../src/review/decisions/amendments.js';
import { corrected } from '../../../../src/review/decisions/corrections.js';
import { passagesOf } from '../../../../src/review/decisions/sample.js';

function delivered(text: string, decisions, neverReplace = []) {
  const document = { path: 'note.txt', hash: '', format: 'text', status: 'read', text };
  const source = { id: 'doc_0', document, extraction: extract([document], DOMAINS)[0] };
  const found = harvest(document, source.extraction);
  const amendments = new ReviewAmendments(decisions);
  const taught = amendments.taught([{ path: document.path, harvest: found }]);
  const lexicon = amendments.lexicon(buildLexicon(taught, { organisation: ['Plain Oak'], neverReplace }));
  const anonymiser = createAnonymiser({ key: new Uint8Array(32), lexicon, store: new Map() });
  const result = anonymiser.deliver(source, findSpans(source, found, lexicon)).content.text;
  expect(createRescanner(lexicon).scanText(result)).toEqual([]);
  return result;
}
const mark = (text, type = 'PERSON', anyCase = true) => ({ kind: 'name', text, type, anyCase });

test.each([
  ['a surname that is a title', 'Please ask Anna Lord today.', mark('Lord'), /Lord/],
  [
    'a firm over a quoted line break',
    'we paid blue\n> door joinery today',
    mark('Blue Door Joinery', 'ORG'),
    /blue|door/,
  ],
  [
    'a firm with and without its "and"',
    'from hill and dale, and hill & dale',
    mark('Hill & Dale', 'ORG'),
    /hill|dale/,
  ],
  [
    'a firm of trade words alone',
    'order it from timber supplies',
    mark('timber supplies', 'ORG'),
    /timber supplies/,
  ],
  [
    'a name inside an address',
    'See https://example.com/staff/hunter or write to hunter@example.com',
    mark('hunter'),
    /hunter/,
  ],
  ['a name in another Unicode form', 'the e\u0301toile list', mark('Étoile', 'ORG'), /toile/],
  ['a possessive without its apostrophe', 'take hunters van', mark('hunter'), /hunter/],
  ['a login', 'the user is jhunter or hunterj', mark('hunter'), /hunter/],
  ['a name broken over a line', 'ask hun-\nter', mark('hunter'), /hun|\nter/],
  ['a name run together, though that is a word', 'ask willpower', mark('will power'), /power/],
  ['a name in other orders', 'for field, rose or r. field or mr field', mark('rose field'), /field/],
  ['a number', 'the locker is 48213 now', mark('48213', 'ID_NUMBER'), /48213/],
])('a mark replaces %s', (_, text, decision, original) => {
  expect(delivered(text, [decision])).not.toMatch(original);
});

test('a mark spares dates, amounts and, on request, the ordinary word', () => {
  const text = 'Bill and May paid the bill of 1204.50 on 3 May 2024.';
  const decisions = [mark('Bill', 'PERSON', false), mark('May', 'PERSON', false), mark('1204', 'ID_NUMBER')];
  expect(delivered(text, decisions)).toMatch(
    /^(?!Bill )\w+ and (?!May )\w+ paid the bill of 1204\.50 on 3 May 2024\.$/,
  );
});

test.each([
  ['May', 'It is due in May, or by the end of May. See the May 2024 list.\nJan\tFeb\tMar\tApr\tMay\tJun\n'],
  ['Bill', 'Bill to: us\nBill No: 14\nBill date\tnone\n'],
])('marking %s replaces the person, and not the month or the label', (name, plain) => {
  const people = `We asked ${name}. It is from ${name}, and in ${name}'s van. Give ${name} to understand.\n${name}: yes\n`;
  const result = delivered(plain + people, [mark(name, 'PERSON', false)]);
  expect(result.slice(0, plain.length)).toBe(plain);
  expect(result.slice(plain.length)).not.toContain(name);
});

const merge = (text, into, type) => ({ kind: 'merge', text, into, type });

test('a merged firm has the surrogate of the other in every form', () => {
  const forms = (first, second) => [
    `${first} ${second} Ltd`,
    first,
    `${first} ${second.slice(0, 4)}`.toUpperCase(),
    `accounts@${first}${second}.co.uk`.toLowerCase(),
    `https://${first}-${second}.com`.toLowerCase(),
  ];
  const lines = [...forms('Kestrelby', 'Timber'), ...forms('Dravonix', 'Supplies')].map(
    (form) => `We paid ${form} today.`,
  );
  const result = delivered(lines.join('\n'), [
    merge('Kestrelby Timber Ltd', 'Dravonix Supplies Ltd', 'ORG'),
  ]).split('\n');
  expect(result.slice(0, 5)).toEqual(result.slice(5));
  expect(result.join()).not.toMatch(/kestrel|dravon/i);
});

test('a merged person takes her address and surname along, and leaves her namesakes alone', () => {
  const forms = (surname) => [
    `Mrs Anna ${surname}`,
    `Mrs ${surname}`,
    `anna.${surname.toLowerCase()}@example.com`,
    `${surname}, Anna`,
  ];
  const lines = [
    ...forms('Quellby'),
    ...forms('Voskuhl'),
    'Mr Tom Harkaway',
    'Mr Joe Harkaway',
    'Mr Thomas Zindler',
  ].map((form) => `Ask ${form} today.`);
  const decisions = [
    merge('Anna Quellby', 'Anna Voskuhl', 'PERSON'),
    merge('Tom Harkaway', 'Thomas Zindler', 'PERSON'),
  ];
  const [before, after] = [[], decisions].map((some) => delivered(lines.join('\n'), some).split('\n'));
  expect(after.slice(0, 4)).toEqual(after.slice(4, 8));
  expect(after.slice(8)).toEqual([before[10], before[9], before[10]]);
});

test.each([
  'Harrowgate Wainwright Ltd',
  'Mrs Alexandra Richardson',
  'Mrs Margaret Williamson',
  'Silver Meadows Catering Ltd',
])('a bank cuts the surrogate of %s as it cut the name', (name) => {
  const bare = name.replace('Mrs ', '');
  const cuts = [12, 15, 18].flatMap((width) =>
    Array(6).fill(`PAID ${bare.slice(0, width).toUpperCase()}, 12.00`),
  );
  const [full, ...rest] = delivered([`We owe ${name}`, ...cuts].join('\n'), []).split('\n');
  const words = full
    .replace(/^We owe (Mrs )?/, '')
    .toUpperCase()
    .split(' ');
  for (const line of rest)
    for (const [at, word] of line.slice(5, -7).trim().split(' ').entries())
      expect(words[at].slice(0, word.length)).toBe(word);
});

test('a mark outweighs never_replace, and a release frees only the whole finding', () => {
  expect(delivered('Ask Zorblat now.', [mark('Zorblat')], ['Zorblat'])).not.toContain('Zorblat');
  const text = delivered('We use Sapele here. Mrs Anna Sapele agrees.', [
    { kind: 'release', text: 'sapele' },
  ]);
  expect(text).toMatch(/^We use Sapele here\. Mrs (?!Anna)\w+ (?!Sapele)\w+ agrees\.$/);
});

test('a mark leaves other words that hold it', () => {
  const text = 'the prose is in a field';
  expect(delivered(text, [mark('rose'), mark('anna field')])).toBe(text);
});

test.each([
  ['Sapele', 'Ask Mr Sapele or Dr. Sapele.'],
  ['Sapele', 'Mrs Anna Sapele agrees.\n\nKind regards,\nSapele\n'],
  ['Sapele', 'Mrs Anna Sapele agrees.\nName: Sapele\n'],
  ['Sapele', 'Mrs Anna Sapele agrees. See Sapele_Anna for more.'],
  ['Green', 'Anna Green agrees. Ask Mr Green.'],
])('releasing %s frees the word and not the person of %j', (word, text) => {
  const result = delivered(`We use ${word} here. ${text}`, [{ kind: 'release', text: word }]);
  expect(result.match(new RegExp(`.{0,4}${word}`, 'gi'))).toEqual([`use ${word}`]);
});

test("the consent's own names cannot be released", () => {
  expect(delivered('It is from Plain Oak today.', [{ kind: 'release', text: 'Plain Oak' }])).not.toContain(
    'Oak',
  );
});

test('a correction repairs what OCR misread, and moves what follows', () => {
  const text = 'No. A17 Total 1,234.00 end';
  const words = [...text.matchAll(/\S+/g)].map(({ index, 0: word }) => ({
    ...{ start: index, end: index + word.length },
    box: { x: index, y: 0, width: word.length, height: 1 },
  }));
  const page = { start: 0, end: text.length, width: 30, height: 9, source: 'ocr', words };
  const record = {
    ...{ type: 'invoice', lines: [], taxes: [] },
    number: { kind: 'text', value: 'A17', at: { start: 4, end: 7 }, confirmedBy: [] },
    total: {
      kind: 'money',
      value: { minor: 123_400, currency: 'GBP' },
      at: { start: 14, end: 22 },
      confirmedBy: [],
    },
  };
  const sourceOf = (source) => ({
    document: { text, pages: [{ ...page, source }] },
    extraction: { records: [record], warnings: [] },
  });
  const decision = { record: 0, type: 'invoice', values: { number: 'A-17', total: '1284.00' } };
  const { document, extraction } = corrected(sourceOf('ocr'), [decision]).source;
  expect(document.text).toBe('No. A-17 Total 1,284.00 end');
  expect(document.pages[0].words.map((word) => textAt(document, word))).toEqual(document.text.split(' '));
  const [{ total }] = extraction.records;
  expect([textAt(document, total.at), total.value.minor, total.confirmedBy]).toEqual([
    '1,284.00',
    128_400,
    ['reviewer'],
  ]);
  expect(corrected(sourceOf('text'), [decision]).source.document.text).toBe(text);
  expect(corrected(sourceOf('ocr'), [{ ...decision, type: 'receipt' }]).source.extraction.records).toEqual([
    record,
  ]);
});

// From SciPy: beta.ppf(0.95, misses + 1, trials - misses).
test.each([
  [0, 60, 0.048703],
  [0, 300, 0.009936],
  [1, 100, 0.04656],
  [5, 100, 0.102253],
  [900, 3000, 0.314069],
  [3, 3, 1],
])('%i misses in %i bound the rate at %f', (misses, trials, bound) => {
  expect(upperBound(misses, trials)).toBeCloseTo(bound, 5);
});

test('a bound is rounded up', () => {
  expect([0.009936, 0.01, 0.01001].map(boundInPercent)).toEqual(['1.0%', '1.0%', '1.1%']);
});

test.each(['', 'a', 'word '.repeat(999), 'x'.repeat(5000), 'a line\n'.repeat(999)])(
  'passages cover text %# once',
  (text) => {
    const passages = passagesOf(text);
    expect(passages.map(({ start, end }) => text.slice(start, end)).join('')).toBe(text);
    expect(passages.filter(({ start, end }) => end - start > 1800)).toEqual([]);
  },
);
