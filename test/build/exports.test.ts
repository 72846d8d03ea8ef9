import { join } from 'node:path';
import Database from 'better-sqlite3';
import { beforeAll, describe, expect, it } from 'vitest';
import { withdrawOn } from '../../src/review/batches.js';
import { CONTACTS, jiraIssue, SLACK, said } from '../read/export-files.js';
import { built, consent, documentsOf, estate, holding, inline, write } from './estates.js';

const talk = [
  'I gave the key to Will, and Jun has the other.',
  'Long said that the file is in Box now.',
  'Will you take the long plank? It is due on Jun 5.',
  'Ask zorvik or nuts-and-bolts about the glue.',
  'The saw is with <@U01AAAAAAA5> now.',
  '<@U01AAAAAAA5> Vrenk is late, and so is the Oda House Vrenk order.',
];
const FILES = {
  ...SLACK,
  'workshop/2024-03-12.json': JSON.stringify(
    talk.map((text, at) => said('U01AAAAAAA1', `2024-03-12T1${at}:00`, text)),
  ),
  'partners/attachments/offer.txt': 'An offer for the bandsaw.',
  'tickets/SHOP-101.json': JSON.stringify(jiraIssue()),
  'tickets/SHOP-100.json': JSON.stringify(
    jiraIssue({ key: 'SHOP-100' }, { summary: 'Hinge squeaks', issuelinks: [] }),
  ),
  'contacts.vcf': CONTACTS,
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
      /imogen|sallowby|zorvik|nuts-and|pellingbrook|house|twren|brüningswald|U01AAA|7f3a9c|xoxe|s3cr3t/i,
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
