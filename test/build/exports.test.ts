import { join } from 'node:path';
import Database from 'better-sqlite3';
import { beforeAll, describe, expect, it } from 'vitest';
import { withdrawOn } from '../../src/review/batches.js';
import { CONTACTS, discordChannel, GITHUB, jiraIssue, SLACK, said } from '../read/export-files.js';
import { built, consent, documentsOf, estate, holding, inline, write } from './estates.js';

const talk = [
  'I gave the key to Will, and Jun has the other.',
  'Long said that the file is in Box now.',
  'Will you take the long plank? It is due on Jun 5.',
  'Ask zorvik or nuts-and-bolts about the glue.',
  'The saw is with <@U01AAAAAAA5> now.',
  '<@U01AAAAAAA5> Vrenk is late, and so is the Oda House Vrenk order.',
  'See thandeka/glue-docs#905, and <#G01AAAAAAA2|mpdm-tadhg--zorvik-1>.',
];
const FILES = {
  ...SLACK,
  'workshop/2024-03-12.json': JSON.stringify(
    talk.map((text, at) => said('U01AAAAAAA1', `2024-03-12T1${at}:00`, text)),
  ),
  'partners/attachments/offer.txt': 'An offer for the bandsaw.',
  'tickets/SHOP-101.json': JSON.stringify(jiraIssue()),
  'tickets/SHOP-100.json': JSON.stringify(
    jiraIssue(
      { key: 'SHOP-100' },
      { summary: 'Hinge squeaks', issuelinks: [], labels: ['for-nurlan-sarsenbayev'] },
    ),
  ),
  'tickets/SHOP-102.json': JSON.stringify(
    jiraIssue(
      {
        key: 'SHOP-102',
        changelog: {
          histories: [
            {
              created: '2024-03-06',
              items: [{ field: 'summary', fromString: 'Latch', toString: 'ask oluwaseun about the latch' }],
            },
          ],
        },
      },
      { status: null, resolution: null, issuelinks: [] },
    ),
  ),
  'contacts.vcf': CONTACTS,
  'discord/oak.json': discordChannel('GuildTextChat').replace(
    '"content": "Yes."',
    '"content": "Buy a chisel.", "attachments": [{ "fileName": "price list.txt" }]',
  ),
  'discord/oak.json_Files/price_list-3FA2C.txt': 'One mallet.',
};
const allText = (out: string) =>
  documentsOf(out)
    .map(({ path, text }) => `${path}\n${text}`)
    .join('\n');

describe('a folder of exports', () => {
  const place = estate(FILES);
  let text = '';
  beforeAll(async () => {
    await built(place);
    text = allText(place.out);
  });

  it('delivers no name, handle, id, avatar or token', () => {
    expect(text).toContain('The kiln is off.');
    expect(text).not.toMatch(
      /imogen|sallowby|zorvik|nuts-and|pellingbrook|house|twren|brüningswald|U01AAA|7f3a9c|xoxe|s3cr3t|thandeka|tadhg|oluwaseun|nurlan|sarsen|chisel|mallet/i,
    );
  });

  it('replaces a listed name that is a word only where it stands as the name', () => {
    expect(text).toMatch(/I gave the key to (?!Will)\w+, and (?!Jun\b)\w+ has the other/);
    expect(text).toMatch(/\n(?!Long)\w+ said that the file is in (?!Box)\w+ now/);
    expect(text).toContain('Will you take the long plank? It is due on Jun 5.');
  });

  it('gives one person one surrogate, as an author, in a mention and in a handle', () => {
    const [, asker, asked] = /, ([\w ]+):\nIs the oak & ash in, @([\w ]+)\?/.exec(text) ?? [];
    expect(text).toContain(`, ${asked}:\nYes, see`);
    expect(text).toContain(`@${asker} plane it`);
    expect(text).toContain(`Ask ${asker.replace(' ', '').toLowerCase()} or`);
  });

  it("keeps a link to a ticket under that ticket's new key", () => {
    const key = /^(\S+): Hinge squeaks/m.exec(text)?.[1];
    expect(key).not.toBe('SHOP-100');
    expect(text).toContain(`Link: duplicates ${key}\n`);
  });

  it('knows each message and change from its own day', () => {
    const world = new Database(join(place.out, 'pack/heldout/world.sqlite'), { readonly: true });
    const knownAt = (words) =>
      world.prepare('SELECT DISTINCT known_at FROM segments WHERE instr(text, ?)').pluck().all(words);
    expect(['Is the oak', 'Yes, see', 'Door sticks', 'Resolution:', 'Status:'].flatMap(knownAt)).toEqual([
      '2024-03-04',
      '2024-03-06',
      '2024-03-04',
      '2024-03-08',
      '2024-03-20',
    ]);
    world.close();
  });

  it('withholds private conversations and their files, but for those that the consent names', async () => {
    expect(text).not.toMatch(/lathe|Lunch|bandsaw/);
    write(place.folder, { 'consent.yaml': consent('private_conversations: ["#Partners"]') });
    await built(place);
    expect(
      allText(place.out)
        .match(/lathe|Lunch|bandsaw/g)
        ?.sort(),
    ).toEqual(['bandsaw', 'lathe']);
  });

  it('withdraws the threads of a user whom the messages name only by id', async () => {
    await withdrawOn(inline(), place.out, { person: 'Jun Pellingbrook' });
    await built(place);
    expect(allText(place.out)).not.toContain('The kiln is off.');
    expect(allText(place.out)).toContain('Is the oak');
    expect(holding(place.out, 'Pellingbrook')).toEqual([]);
  });
});

it('leaves out the threads in which an excluded custodian wrote', async () => {
  const place = estate({ ...SLACK, 'consent.yaml': consent('scope: { exclude_custodians: [Will Long] }') });
  await built(place);
  expect(allText(place.out).match(/oak|kiln is/g)).toEqual(['kiln is']);
});

describe('withdrawing a listed user', () => {
  const lines = [
    'Ask nuts-and-bolts for glue.',
    'Ask @oda for nails.',
    'Ask ada-77 for wax.',
    'Ask about the varnish.',
  ];
  const place = estate({
    ...SLACK,
    ...Object.fromEntries(
      lines.map((text, at) => [
        `workshop/2024-03-1${at}.json`,
        JSON.stringify([said('U01AAAAAAA2', `2024-03-1${at}T09:00`, text)]),
      ]),
    ),
    'tracker/12.json': GITHUB['issues/12.json'].replace('zorvik', 'ada-77'),
  });
  const left = async (person: string) => {
    await withdrawOn(inline(), place.out, { person });
    return allText(place.out)
      .match(/glue|nails|wax|varnish|It sticks/g)
      ?.sort();
  };
  beforeAll(() => built(place));

  it('takes the threads that name them only by a handle', async () => {
    expect(await left('Jun Pellingbrook')).toEqual(['It sticks', 'nails', 'varnish', 'wax']);
    expect(holding(place.out, 'nuts-and-bolts')).toEqual([]);
    expect(await left('Oda House')).toEqual(['It sticks', 'varnish', 'wax']);
  });

  it('takes a user name, from the chat and from the tracker', async () => {
    expect(await left('@ada-77')).toEqual(['varnish']);
  });
});
