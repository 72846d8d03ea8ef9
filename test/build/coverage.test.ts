import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { readParent } from '../../src/loop/derived/parent.js';
import { check } from '../../src/pack/check.js';
import { exportPack } from '../../src/pack/exports/index.js';
import { readManifest } from '../../src/pack/manifest.js';
import { openPack } from '../../src/pack/open.js';
import { withdrawOn } from '../../src/review/batches.js';
import {
  built,
  consent,
  documentsOf,
  estate,
  holding,
  inline,
  mail,
  scratch,
  spendList,
  write,
} from './estates.js';

const terms = (place, extra = '', uses?: string) =>
  write(place.folder, { 'consent.yaml': consent(extra, uses) });
const revoked = (place) => JSON.parse(readFileSync(join(place.out, 'revocations.json'), 'utf8')).packs;
const delivered = (place) =>
  ['train', 'heldout'].flatMap((split) => documentsOf(place.out, split).map(({ text }) => text)).join('\n');
const office = () =>
  estate({
    'Books/spend.csv': spendList(),
    'Board/minutes.txt': 'The board resolved to sell the steam kiln.',
    'Mail.zip': zipSync({
      '1.eml': Buffer.from(
        mail({ id: '1', from: 'Dorcas Pellingbrook', subject: 'Tins', body: 'The shellac came.' }),
      ),
      '2.eml': Buffer.from(mail({ id: '2', subject: 'Hinges', body: 'The hinges are late.' })),
    }),
  });

describe('an exclusion that matches nothing', () => {
  it.each([
    ['exclude_folders: [Board, Personel]', '"Personel"'],
    ['exclude_custodians: [Dorkas Pellingbrook]', '"Dorkas Pellingbrook"'],
  ])('stops the build: %s', async (scope, named) => {
    const place = office();
    terms(place, `scope: { ${scope} }`);
    await expect(built(place)).rejects.toMatchObject({
      exitCode: 3,
      message: expect.stringContaining(`excludes ${named}, and nothing`),
    });
    expect(existsSync(join(place.out, 'pack'))).toBe(false);
  });

  it("may be a lapsed contributor's folder, and leaves no pack that breaks the other exclusions", async () => {
    const place = office();
    await built(place);
    const grant = '{ name: Ada Reed, folder: Adda, granted: 2020-01-15, uses: [train], withdrawn: true }';
    terms(place, `scope: { exclude_folders: [Board] }\ncontributors: [${grant}]`);
    await expect(built(place)).rejects.toThrow(/excludes "Adda"/);
    expect(existsSync(join(place.out, 'pack'))).toBe(false);
    expect(holding(place.out, 'kiln')).toEqual([]);
  });

  it('is not one reading of a name with a comma, nor a folder inside an archive', async () => {
    const place = office();
    terms(place, 'scope:\n  exclude_folders: [2.eml]\n  exclude_custodians: Pellingbrook, Dorcas');
    await built(place);
    expect(delivered(place)).not.toMatch(/shellac|hinges/);
  });
});

describe('a narrowed consent', () => {
  it('takes documents out of private, revokes their batch, and gives them back when it is widened', async () => {
    const place = office();
    await built(place);
    const { digest } = readManifest(join(place.out, 'pack'));
    cpSync(join(place.out, 'pack'), join(place.out, 'copy'), { recursive: true });
    terms(place, 'scope: { exclude_folders: [Board], exclude_custodians: [Dorcas Pellingbrook] }');

    await built(place, { dryRun: true });
    expect(existsSync(join(place.out, 'revocations.json'))).toBe(false);

    const { warnings } = await built(place);
    expect(warnings).toEqual([expect.stringContaining('revocations.json')]);
    expect(revoked(place)).toMatchObject([{ batch: 1, digest, documents: { length: 2 } }]);
    expect(() => check(join(place.out, 'copy'))).toThrow(/revokes batch 1/);
    expect(() => openPack(join(place.out, 'copy'))).toThrow(/revokes batch 1/);
    expect(() => readParent(join(place.out, 'copy'))).toThrow(/revokes batch 1/);
    await expect(exportPack(join(place.out, 'copy'), { to: 'corpus', out: scratch() })).rejects.toThrow(
      /revokes/,
    );
    rmSync(join(place.out, 'copy'), { recursive: true });
    expect(['kiln', 'shellac'].flatMap((word) => holding(place.out, word))).toEqual([]);
    expect(check(join(place.out, 'pack')).failures).toEqual([]);

    const jobs = [];
    write(place.folder, { 'note.txt': 'Buy more glue.' });
    expect((await built(place, {}, jobs)).warnings).toEqual([]);
    expect(jobs).toHaveLength(1);

    terms(place);
    await built(place);
    expect(delivered(place)).toMatch(/kiln/);
    expect(delivered(place)).toMatch(/shellac/);
  });

  it('knows a custodian with a middle initial, and then by the address alone', async () => {
    const from = (sender, body) =>
      mail({ id: body, subject: body, body }).replace(/From: .*/, `From: ${sender}`);
    const place = estate({
      '1.eml': from('Dorcas M. Pellingbrook <dmp@quillfeather.test>', 'beeswax'),
      '2.eml': from('dmp@quillfeather.test', 'gimlet'),
      'Books/spend.csv': spendList(),
    });
    terms(place, 'scope: { exclude_custodians: [Dorcas Pellingbrook] }');
    await built(place);
    write(place.folder, { '3.eml': from('dmp@quillfeather.test', 'bradawl') });
    await built(place);
    expect(['beeswax', 'gimlet', 'bradawl'].flatMap((word) => holding(place.out, word))).toEqual([]);
  });

  it('revokes a batch that held a section which is no longer allowed', async () => {
    const items = ['Roof', 'Paths', 'Lights', 'Staff', 'Gates'].map(
      (title, at) =>
        `${at + 1}. ${title}\n${at === 3 ? 'The warden is off sick.' : 'The report was read and noted.'}\n`,
    );
    const place = estate({ 'minutes.txt': `Minutes\n\n${items.join('\n')}`, 'Books/spend.csv': spendList() });
    terms(place, 'allow_sensitive: [health]');
    await built(place);
    terms(place);
    await built(place);
    expect(delivered(place)).toContain('[withheld]');
    expect(revoked(place)).toMatchObject([{ batch: 1, documents: { length: 1 } }]);
  });

  it('covers a file again once it is moved into scope', async () => {
    const place = office();
    write(place.folder, { 'Board/agenda.txt': 'The board will meet.' });
    await built(place);
    terms(place, 'scope: { exclude_folders: [Board] }');
    await built(place);
    mkdirSync(join(place.folder, 'Open'));
    renameSync(join(place.folder, 'Board/minutes.txt'), join(place.folder, 'Open/minutes.txt'));
    await built(place);
    expect(delivered(place)).toMatch(/kiln/);
  });

  it('revokes a half whose use is gone, and a category that is no longer allowed', async () => {
    const place = office();
    write(place.folder, { 'note.txt': 'He is off sick until Friday.' });
    terms(place, 'allow_sensitive: [health]');
    await built(place);
    terms(place);
    await built(place);
    expect(revoked(place)).toMatchObject([{ batch: 1, documents: { length: 1 } }]);
    terms(place, '', 'evaluate');
    await built(place);
    expect(revoked(place).map(({ batch }) => batch)).toEqual([1, 2]);
  });

  it('leaves no pack and no document once it is withdrawn, unless it is another consent', async () => {
    const place = office();
    await built(place);
    write(place.out, { 'other.yaml': consent('withdrawn: true') });
    await expect(built(place, { consent: join(place.out, 'other.yaml') })).rejects.toMatchObject({
      exitCode: 3,
    });
    expect(check(join(place.out, 'pack')).failures).toEqual([]);
    terms(place, 'withdrawn: true');
    await expect(built(place)).rejects.toMatchObject({ exitCode: 3 });
    expect(existsSync(join(place.out, 'pack'))).toBe(false);
    expect(revoked(place)).toMatchObject([{ batch: 1 }]);
    expect(['kiln', 'Brackwater'].flatMap((word) => holding(place.out, word))).toEqual([]);
  });
});

describe('a withdrawal', () => {
  it('leaves no revoked pack when the next build fails', async () => {
    const place = office();
    await built(place);
    rmSync(place.folder, { recursive: true });
    await expect(withdrawOn(inline(), place.out, { path: 'Board' })).rejects.toThrow(/has been deleted/);
    expect(existsSync(join(place.out, 'pack'))).toBe(false);
  });

  it("takes a nickname's logins, unless they could be a namesake's", async () => {
    const place = estate({
      '1.eml': mail({ id: '1', from: 'Robert Quillon', subject: 'Keys', body: 'Found.' }),
      '2.eml': mail({ id: '2', from: 'Brenda Quillon', subject: 'Tins', body: 'Sent.' }),
      'bobquillon.txt': 'Bought some rivets.',
      'bquillon.txt': 'Bought some dowels.',
    });
    await built(place);
    await withdrawOn(inline(), place.out, { person: 'Robert Quillon' });
    expect(holding(place.out, 'rivets')).toEqual([]);
    expect(holding(place.out, 'dowels')).not.toEqual([]);
  });

  it("works on the last release's workspace before any build has brought it up to date", async () => {
    const [oldest] = readdirSync('test/fixtures/formats').sort();
    const home = write(scratch(), unzipSync(readFileSync(join('test/fixtures/formats', oldest))));
    const withdrawing = withdrawOn(inline(), join(home, 'out'), { person: 'Zebulon Quarkwright' });
    await expect(withdrawing).rejects.toThrow(/No document that a batch has read matches/);
  });

  it('keeps replacing a name that only the withdrawn document showed to be one', async () => {
    const note = { 'Books/spend.csv': spendList(), 'note.txt': 'the keys are with summer field today' };
    const alone = estate(note);
    await built(alone);
    expect(delivered(alone)).toContain('summer field');

    const place = estate({
      ...note,
      '1.eml': mail({ id: '1', from: 'Summer Field', subject: 'Keys', body: 'Found.' }),
    });
    await built(place);
    await withdrawOn(inline(), place.out, { path: '1.eml' });
    expect(delivered(place)).toContain('the keys are with');
    expect(delivered(place)).not.toContain('summer field');
    await withdrawOn(inline(), place.out, { path: 'note.txt' });
    expect(holding(place.out, 'summer field')).toEqual([]);
  });
});
