import { existsSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { beforeAll, describe, expect, it } from 'vitest';
import type { BuildResult } from '../../src/build/context.js';
import { JobFailure } from '../../src/build/executors/executor.js';
import { VERSION } from '../../src/build/package-root.js';
import { readJob } from '../../src/build/read/process-file.js';
import { sum } from '../../src/model/collections.js';
import { filesIn, hashesIn, readManifest } from '../../src/pack/manifest.js';
import { reportSchema } from '../../src/pack/report/schema.js';
import { buildOn } from '../../src/review/batches.js';
import { Workspace } from '../../src/workspace/index.js';
import { built, consent, documentsOf, estate, holding, mail, scratch, spendList, write } from './estates.js';

const NOTE = 'Please ring Tobias Wrenfield about the oak for the new stairs.\n';
const FILES = {
  'Books/spend.csv': spendList(),
  'Notes/Wrenfield <b>.txt': NOTE,
  'Notes/copy.txt': NOTE,
  'Notes/blank.txt': ' \n',
  'old.zip': zipSync({ 'letter.txt': Buffer.from('The order for the doors was sent to the yard today.\n') }),
  'broken.pdf': '%PDF-1.4 cut short',
};

describe('a build', () => {
  const place = estate(FILES);
  const before = hashesIn(place.folder);
  const jobs = [];
  let result: BuildResult;
  beforeAll(async () => {
    result = await built(place, {}, jobs);
  });

  it('writes the layout, and nothing into the source', () => {
    const half = (split) =>
      ['evidence.sqlite', 'keys.jsonl', 'tasks.jsonl', 'world.sqlite'].map((name) => `pack/${split}/${name}`);
    expect(filesIn(place.out)).toEqual([
      ...['manifest.json', 'report.html', 'report.json'].map((name) => `batches/1/${name}`),
      ...['LICENSE.md', 'README.md', 'croissant.json'].map((name) => `pack/${name}`),
      ...half('heldout'),
      ...['manifest.json', 'report.html', 'report.json'].map((name) => `pack/${name}`),
      ...half('train'),
      ...['key', 'report.html', 'results.sqlite', 'review-index.sqlite', 'workspace.sqlite'].map(
        (name) => `private/${name}`,
      ),
    ]);
    expect(hashesIn(place.folder)).toEqual(before);
    expect(result.report.halves.map((half) => half.tasks > 0)).toEqual([true, true]);
  });

  it('keeps private to its owner', () => {
    for (const path of ['', ...filesIn(join(place.out, 'private'))]) {
      expect(statSync(join(place.out, 'private', path)).mode & 0o077).toBe(0);
    }
  });

  it('accounts for every document, and delivers copies but not containers', () => {
    const { intake } = reportSchema.parse(
      JSON.parse(readFileSync(join(place.out, 'pack/report.json'), 'utf8')),
    );
    expect(intake).toMatchObject({ files: 6, documents: 7, used: 3, duplicates: 1 });
    expect(intake.excluded.container).toBe(1);
    expect(sum(Object.values({ ...intake.excluded, ...intake.unreadable }))).toBe(3);
    expect(documentsOf(place.out)).toHaveLength(4);
  });

  it('names originals to the operator only', () => {
    for (const name of [
      'Wrenfield',
      'Quillfeather',
      'Thrale',
      'Brackwater',
      'broken.pdf',
      before['Books/spend.csv'],
    ]) {
      expect(holding(place.out, name).filter((path) => !path.startsWith('private/'))).toEqual([]);
    }
    const page = readFileSync(result.operatorReport, 'utf8');
    expect(page).toContain('broken.pdf');
    expect(page).toContain('Wrenfield &#60;b&#62;.txt');
  });

  it('reads identical files once, and none on a rerun, which gives the same bytes', async () => {
    expect(jobs).toHaveLength(5);
    const pack = hashesIn(join(place.out, 'pack'));
    const again = [];
    expect((await built(place, {}, again)).batch).toBe(2);
    expect(again).toEqual([]);
    expect(hashesIn(join(place.out, 'pack'))).toEqual(pack);
    const elsewhere = estate(FILES);
    await built(elsewhere);
    expect(hashesIn(join(elsewhere.out, 'pack'))).toEqual(pack);
  });

  it('analyses again without reading when only a later stage has changed', async () => {
    const workspace = Workspace.open(join(place.out, 'private'));
    workspace.database.exec("UPDATE files SET analysis_stamp = 'older'");
    workspace.close();
    const again = [];
    await built(place, {}, again);
    expect(again.map((job) => 'documents' in job)).toEqual(Array(5).fill(true));
  });

  it('reads every file again that another version of Deskwork read', async () => {
    const workspace = Workspace.open(join(place.out, 'private'));
    workspace.database.prepare("UPDATE files SET read_stamp = replace(read_stamp, ?, '0.0.0')").run(VERSION);
    workspace.close();
    const again = [];
    await built(place, {}, again);
    expect(again.map((job) => 'bytes' in job)).toEqual(Array(5).fill(true));
  });

  it('keeps the surrogates and the cut as the folder grows, until a new split is asked for', async () => {
    const note = documentsOf(place.out).find(({ path }) => path.endsWith('copy.txt'));
    write(place.folder, { 'Books/next.csv': spendList().replaceAll('2024-', '2025-') });
    const grown = await built(place);
    expect(documentsOf(place.out)).toContainEqual(note);
    expect(grown.report.split).toMatchObject({ generation: 1, cut: result.report.split.cut });
    const { split } = (await built(place, { newSplit: true })).report;
    expect(split.generation).toBe(2);
    expect(split.cut > grown.report.split.cut).toBe(true);
    expect(split.canary).not.toBe(grown.report.split.canary);
  });

  it('leaves the previous pack when it fails', async () => {
    const pack = hashesIn(join(place.out, 'pack'));
    const onProgress = ({ stage }) => {
      if (stage.startsWith('Rescanning')) throw new Error('stopped');
    };
    await expect(built(place, { newSplit: true, onProgress })).rejects.toThrow('stopped');
    expect(hashesIn(join(place.out, 'pack'))).toEqual(pack);
    expect(filesIn(join(place.out, 'private'))).toEqual([
      'key',
      'report.html',
      'results.sqlite',
      'review-index.sqlite',
      'workspace.sqlite',
    ]);
  });

  it('refuses a second build on one output, and another key', async () => {
    const first = built(place);
    await expect(built(place)).rejects.toThrow(/Another build/);
    await first;
    const keyFile = join(write(scratch(), { key: 'cd'.repeat(32) }), 'key');
    await expect(built(place, { keyFile })).rejects.toMatchObject({ exitCode: 2 });
  });
});

describe('rights', () => {
  it.each([
    ['expired', consent('expires: 2020-02-01'), undefined],
    ['for no use that a pack has', consent('', 'license-corpus'), undefined],
    ["without contributors' grants", consent(), 'personal'],
  ])('refuses a consent that is %s before reading or writing', async (_, text, pipeline) => {
    const place = estate({ 'consent.yaml': text, 'a.txt': NOTE });
    const jobs = [];
    await expect(built(place, { pipeline }, jobs)).rejects.toMatchObject({ exitCode: 3 });
    expect(jobs).toEqual([]);
    expect(existsSync(place.out)).toBe(false);
  });

  it('never opens what is out of scope, behind a link, or its own settings', async () => {
    const outside = write(scratch(), { 'secret.txt': 'A letter that is kept elsewhere.' });
    const place = estate({
      'consent.yaml': consent('scope: { exclude_folders: [Board] }'),
      'Board/minutes.txt': 'The board met.',
      'my.key': 'ab'.repeat(32),
      'a.txt': NOTE,
    });
    symlinkSync(outside, join(place.folder, 'linked'));
    symlinkSync(join(place.folder, 'Board/minutes.txt'), join(place.folder, 'minutes.txt'));
    const jobs = [];
    const { report } = await built(place, { keyFile: join(place.folder, 'my.key') }, jobs);
    expect(jobs.map((job) => job.bytes.toString())).toEqual([NOTE]);
    expect(report.intake.excluded).toEqual({ 'not-a-document': 2, 'out-of-scope': 1 });
  });

  it('says so when no document could be used', async () => {
    const place = estate({ 'consent.yaml': consent('scope: { folders: [Sales] }'), 'Board/a.txt': NOTE });
    const { operatorReport } = await built(place);
    expect(readFileSync(operatorReport, 'utf8')).toContain('No document could be used.');
  });

  it("refuses an output inside the source, also through a link, and a pack folder that is someone else's", async () => {
    const place = estate({ 'a.txt': NOTE });
    const door = join(scratch(), 'door');
    symlinkSync(place.folder, door);
    for (const out of [place.folder, join(place.folder, 'out'), join(door, 'new/out')]) {
      await expect(built({ ...place, out })).rejects.toThrow(/inside/);
    }
    write(place.out, { 'pack/mine.txt': 'keep' });
    await expect(built(place)).rejects.toThrow(/not a pack/);
    expect(filesIn(place.folder)).toEqual(['a.txt', 'consent.yaml']);
  });

  it.each([
    ['train', 'train', 'heldout'],
    ['evaluate', 'heldout', 'train'],
  ])('with only the use %s has only the %s half', async (use, kept, dropped) => {
    const terms = 'recipients: [Lantern Labs, Quillfeather Joinery Ltd]\nexpires: 2999-01-01';
    const place = estate({ 'consent.yaml': consent(terms, use), 'a.txt': NOTE });
    const { pack } = await built(place);
    expect(readManifest(pack)).toMatchObject({
      uses: [use],
      splits: [kept],
      expires: '2999-01-01',
      recipients: ['Lantern Labs', expect.stringMatching(/^recipient_/)],
    });
    expect(existsSync(join(pack, dropped))).toBe(false);
  });

  it('does not count as delivered what only the missing half would hold', async () => {
    const days = Array.from({ length: 10 }, (_, at) => at + 10);
    const mails = days.map((day) => [
      `${day}.eml`,
      mail({ id: `${day}`, subject: `Order ${day}`, body: `We need ${day} doors.` }).replace(
        'Mon, 4 Mar',
        `${day} Mar`,
      ),
    ]);
    const place = estate({ 'consent.yaml': consent('', 'train'), ...Object.fromEntries(mails) });
    const { intake } = (await built(place)).report;
    expect(intake.used).toBe(documentsOf(place.out, 'train').length);
    expect(intake.excluded.split).toBe(10 - intake.used);
  });

  it('withholds a sensitive thread with its attachments and copies, and still learns its names', async () => {
    const attached = 'The workshop is closed on the first day of the month.';
    const secret = '-----BEGIN RSA PRIVATE KEY-----\nMIIEowIBAAKCAQEAx\n-----END RSA PRIVATE KEY-----';
    const place = estate({
      '1.eml': mail({ id: '1', subject: 'Server', body: 'Can you send it to me?', attached }),
      '2.eml': mail({
        id: '2',
        from: 'Dorcas Pellingbrook',
        subject: 'Re: Server',
        reply: '1',
        body: secret,
      }),
      'saved.txt': attached,
      '3.eml': mail({ id: '3', subject: 'Lunch', body: 'I will ask pellingbrook to book the table for us.' }),
    });
    await built(place);
    expect(documentsOf(place.out).map(({ path }) => path)).toEqual(['3.eml']);
    expect(holding(join(place.out, 'pack'), 'pellingbrook')).toEqual([]);
  });
});

it('a dry run gives the yield, and stores no pack, batch, split or surrogate', async () => {
  const place = estate({ 'spend.csv': spendList() });
  const dry = await built(place, { dryRun: true });
  expect(filesIn(place.out)).toEqual([
    'private/dry-run.html',
    'private/key',
    'private/results.sqlite',
    'private/workspace.sqlite',
  ]);
  const workspace = Workspace.open(join(place.out, 'private'));
  expect(
    workspace.database
      .prepare("SELECT name FROM state WHERE name <> 'reading' UNION SELECT original FROM surrogates")
      .all(),
  ).toEqual([]);
  workspace.close();
  expect(await built(place)).toMatchObject({ batch: 1, report: dry.report });
});

it('with no task still writes the pack, and says what each family lacks', async () => {
  const place = estate({ 'a.txt': NOTE });
  const { report } = await built(place);
  expect(report.verdict).toBe('no-tasks');
  const page = readFileSync(join(place.out, 'pack/report.html'), 'utf8');
  for (const { missing } of report.halves[0].families) expect(page).toContain(missing);
  expect(page).toContain('Not run: there is no task to prove.');
  expect(documentsOf(place.out)).toHaveLength(1);
});

// Only Linux stores a name that is not UTF-8.
it.runIf(process.platform === 'linux')('keeps apart one name in two encodings', async () => {
  const place = estate({ 'café.txt': NOTE });
  const oldName = Buffer.concat([Buffer.from(`${place.folder}/`), Buffer.from('café.txt', 'latin1')]);
  writeFileSync(oldName, 'The order for the doors was sent to the yard today.');
  expect((await built(place)).report.intake).toMatchObject({ files: 2, used: 2 });
});

it('builds an empty folder', async () => {
  expect((await built(estate({}))).report).toMatchObject({ verdict: 'no-tasks', intake: { documents: 0 } });
});

it('loses only the file that a reader fails on, and tries it again next time', async () => {
  const place = estate({ 'a.txt': NOTE, 'b.txt': 'The poison pill.' });
  const run = ({ input: job }) =>
    job.bytes.includes('poison') ? Promise.reject(new JobFailure('It hung.')) : readJob.open().run(job);
  const first = await buildOn(() => ({ slots: 2, run, close: async () => {} }), place.folder, {
    out: place.out,
  });
  expect(first.report.intake).toMatchObject({ used: 1, unreadable: { unreadable: 1 } });
  expect((await built(place, { keyFile: undefined })).report.intake.used).toBe(2);
});

it('is not stopped by names that are also its own words', async () => {
  const place = estate({
    'consent.yaml': consent('always_replace: [Deskwork, Ledger, Observed, Flag, csv]')
      .replace('Quillfeather', 'Example')
      .replace('Osric Thrale', 'A. Example'),
    'spend.csv': spendList(),
    'a.eml': mail({
      id: '1',
      from: 'Mark Ledger',
      subject: 'Deskwork',
      body: 'Please ask Mr Flag to ring me.',
    }),
  });
  const { report } = await built(place);
  expect(report).toMatchObject({ verdict: 'proven', intake: { used: 2 } });
  expect(
    documentsOf(place.out)
      .map(({ text }) => text)
      .join(),
  ).not.toMatch(/Ledger|Deskwork|Flag/);
});
