import { describe, expect, it } from 'vitest';
import { changedFigures, measureRecall } from '../../src/anonymise/index.js';
import { anonymise, found, KEY, plain, read } from './estate.js';

it.each([
  ['thanks @quiet_otter for this', 'HANDLE quiet_otter'],
  ['over to [~zquill] now', 'HANDLE zquill'],
  ['over to <@U0AB12CD3> now', 'RECORD_ID U0AB12CD3'],
  ['it is in /home/marble/notes', 'HANDLE marble'],
  ['fixed by dawn.vorlesh today', 'HANDLE dawn.vorlesh'],
  ['{"owner": {"name": "marble", "active": true}}', 'HANDLE marble'],
  ['paid, id:9f3ab21c', 'RECORD_ID 9f3ab21c'],
  ['transfer 4KX81726LM5509123 came', 'RECORD_ID 4KX81726LM5509123'],
  ['for cus_QzkTrWbLpV7Hxa only', 'RECORD_ID QzkTrWbLpV7Hxa'],
  ['the plan W/48213 was refused', 'REFERENCE 48213'],
  [
    'sent to 0x7c41fade09b2beef55a0d3c8e61f4b7a90de12ab',
    'RECORD_ID 0x7c41fade09b2beef55a0d3c8e61f4b7a90de12ab',
  ],
  ['a reward for #4312', 'REFERENCE 4312'],
  ['a reward for #2014', 'RECORD_ID 2014'],
  ['customer no. 12 345 678 9', 'ACCOUNT 12 345 678 9'],
  ['moved to 40-47-84 today', 'ACCOUNT 40-47-84'],
  ['the card ending in 4821', 'CARD 4821'],
  ['the van is ZZ19 HOT and it is red', 'ID_NUMBER ZZ19 HOT'],
  ['{"address": "3 Long Acre"}', 'ADDRESS 3 Long Acre'],
])('replaces the identifier in %j', (text, span) => {
  expect(found(text)).toEqual([span]);
  expect(anonymise([text]).texts[0]).not.toContain(span.replace(/^\S+ /, ''));
});

it.each([
  '12 x M8x40mm bolts, 2440x1220x18 boards and 2x500ml',
  'version 3.3.0 in UTF-8, as of 20210226T053036Z',
  'tell @everyone, at 10 @each',
  '{"size": 20480123, "updated": 1658508848, "ts": "1636000000.123400", "id": 7}',
  'paid on 12-03-21',
])('leaves %j', (text) => {
  expect(found(text)).toEqual([]);
});

it('gives a handle the surrogate of the name that it is made from', () => {
  const [name, handles] = anonymise([
    'From: Odile Vorlesh <odile.vorlesh@lantern.org>',
    '@odile-vorlesh and @odilevorlesh',
  ]).texts;
  const [given, family] = name!.toLowerCase().split(' ').slice(1, 3);
  expect(handles).toBe(`@${given}-${family} and @${given}${family}`);
});

it('learns a handle once, and replaces it in text, links and file names', () => {
  const { delivered, rescanner } = anonymise([
    'login: will.stone84',
    plain('as will.stone84 said, see https://a.example/will.stone84', 'notes/will_stone84.txt'),
  ]);
  const { content, path } = delivered[1]!;
  expect(`${content.text} ${path}`).not.toMatch(/will|stone|84/);
  expect(rescanner.scanText('will.stone84')).toHaveLength(1);
});

it('replaces every value of a tag that holds people, and none of a tag that holds purposes', () => {
  const { texts } = anonymise([
    '10 #subs:oliver\n10 #subs:emily\n10 #subs:marble\n-5 #costs:rent\n-5 #costs:water',
    '10 #subs:cat\n-5 #costs:paint',
  ]);
  expect(texts.join('\n')).not.toMatch(/oliver|emily|marble|:cat\b/);
  expect(texts.join('\n').match(/#costs:\w+/g)).toEqual(['#costs:rent', '#costs:water', '#costs:paint']);
});

it('maps the ids of two books alike, also the one that is all digits and the one that is cut short', async () => {
  const ids = ['9f3ab21c', '0c41d7e2', 'b7710ae9', '48213377'];
  const [table, notes] = anonymise([
    await read('export.csv', `batch,note\n${ids.map((id) => `${id},fee`).join('\n')}\n`),
    `${ids.join(' and ')} and 9f3ab21c-1111-4222-8333-444455556666`,
  ]).texts;
  const mapped = table!.match(/\b[\da-f]{8}\b/g)!;
  expect(mapped.filter((id) => !ids.includes(id))).toHaveLength(4);
  expect(notes).toContain(`${mapped.join(' and ')} and ${mapped[0]}-`);
});

it('maps the parts of a known IBAN as they map inside it', () => {
  const [iban, narrative] = anonymise(['GB29NWBK60161331926819', 'to 601613, then 31926819']).texts;
  expect(narrative).toBe(`to ${iban!.slice(8, 14)}, then ${iban!.slice(14)}`);
});

it.each(['14 Bank Bottom', 'Cash Green 7', 'The Old Forge'])(
  'replaces the street %j above a postcode',
  (street) => {
    expect(found(`Mrs Ada Quill\n${street}\nStroud\nGL5 4RA`)).toContain(`ADDRESS ${street}`);
  },
);

describe('dates and amounts', () => {
  const text =
    'Mrs May Vorlesh paid £1,204.50 on 4 May 2021: https://quill.example/2021/02/26/x-2021-02-27?sum=12.50';
  const { sources, delivered, spans } = anonymise([plain(text, 'minutes/vorlesh-2021-02-26.txt')]);
  const [source, done] = [sources[0]!, delivered[0]!];

  it('stay, in links and paths too', () => {
    expect(done.content.text).toMatch(
      /£1,204\.50 on 4 May 2021: .*\/2021\/02\/26\/.*-2021-02-27\?sum=12\.50$/,
    );
    expect(done.path).toMatch(/-2021-02-26\.txt$/);
    expect(changedFigures(source, done, spans[0]!)).toEqual([]);
  });

  it('are reported when they differ', () => {
    const changed = done.content.text.replace('1,204', '1,240').replace('02-27', '08-87');
    const spoilt = { ...done, path: 'minutes/x.txt', content: { text: changed } };
    expect(changedFigures(source, spoilt, spans[0]!)).toEqual(['2021-02-26', '£1,204.50', '2021-02-27']);
  });

  it('are not made up of two cells', async () => {
    const book = anonymise([
      await read('a.csv', 'Date,Reference,Amount\n2021-03-01,INV-651,864.00\n2021-03-02,INV-652,12.00\n'),
    ]);
    expect(book.texts[0]).not.toContain('651');
    expect(changedFigures(book.sources[0]!, book.delivered[0]!, book.spans[0]!)).toEqual([]);
  });

  it('may differ for a birth date', () => {
    const born = anonymise(['born 14/02/1980, joined 01/03/2020']);
    expect(born.texts[0]).not.toContain('14/02/1980');
    expect(changedFigures(born.sources[0]!, born.delivered[0]!, born.spans[0]!)).toEqual([]);
  });
});

it("plants in the estate's own tags, and misses more when the estate has not learnt them", () => {
  const months = ['oliver', 'emily', 'george', 'hannah', 'thomas', 'laura', 'peter', 'susan'].flatMap(
    (name) =>
      [1, 2].map((month) => plain(`10 #subs:${name}\n`, `${month}/${name.length}${name.charAt(0)}.txt`)),
  );
  const { lexicon } = anonymise(months);
  const inTags = () =>
    measureRecall(months, { key: KEY, lexicon })
      .find(({ type }) => type === 'HANDLE')!
      .places.find(({ place }) => place === 'fields and tags')!;
  expect(inTags()).toMatchObject({ planted: 16, found: 16 });
  lexicon.identifiers.userTags.clear();
  const untaught = inTags();
  expect(untaught.found).toBeLessThan(untaught.planted);
});
