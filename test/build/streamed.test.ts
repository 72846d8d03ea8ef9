import { createCipheriv } from 'node:crypto';
import { appendFileSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gzipSync } from 'node:zlib';
import { expect, it, vi } from 'vitest';
import { JobFailure } from '../../src/build/executors/executor.js';
import { InlineExecutor } from '../../src/build/executors/inline.js';
import { takeIn } from '../../src/build/read/index.js';
import { loadRecipe } from '../../src/build/recipe/index.js';
import { walk } from '../../src/build/scope/walk.js';
import { readDocuments } from '../../src/read/index.js';
import { DEFAULT_LIMITS, streamLimits } from '../../src/read/limits.js';
import { splitMbox, streamMbox } from '../../src/read/mail/mbox.js';
import { FileCache, ResultStore, Workspace } from '../../src/workspace/index.js';
import { attachment, eml, mbox, multipart, zip } from '../read/builders.js';
import { scratch, write } from './estates.js';

// A worker takes seconds to start from source.
vi.mock('../../src/build/executors/index.js', async () => {
  const { InlineExecutor } = await import('../../src/build/executors/inline.js');
  return { threads: () => () => new InlineExecutor() };
});

const noise = (seed, size) =>
  createCipheriv('aes-128-ctr', Buffer.alloc(16, seed), Buffer.alloc(16)).update(Buffer.alloc(size));
const MAILBOX = Buffer.from(
  mbox(
    Array.from({ length: 12 }, (_, at) =>
      multipart([`\nOrder ${at}.\n>From the yard.`, attachment(`plan ${at}.bin`, noise(at, 750_000))]),
    ),
  ),
);

async function taken(bytes, { limits = {}, meddle = (_job, _file) => {}, again = false, ...means } = {}) {
  const workspace = Workspace.temporary();
  const cache = new FileCache<never>(workspace.database);
  const files = walk(write(scratch(), { large: bytes }));
  const jobs = [];
  const run = async (job) => {
    jobs.push(job.input);
    meddle(job.input, files[0]);
    return job.kind.open(job.setup).run(job.input);
  };
  const options = {
    cache,
    executor: Object.assign(new InlineExecutor(), { run }),
    recipe: { ...loadRecipe(), limits },
    ...means,
  };
  const [file] = await takeIn(files, options);
  if (again) {
    workspace.database.exec("UPDATE files SET analysis_stamp = ''");
    await takeIn(files, options);
  }
  const documents = file.hash ? cache.all('document', file.hash) : [];
  workspace.close();
  return { file, documents, jobs };
}

it.each([
  ['an mbox', () => MAILBOX],
  ['a gzipped mbox', () => gzipSync(MAILBOX, { level: 1 })],
  [
    'a ZIP with an mbox',
    () => zip({ 'a.txt': 'Minutes', 'Mail/All.mbox': MAILBOX, 'b.bin': noise(99, 9e6) }, 0),
  ],
])(
  'reads %s in batches, to the documents that it gives whole',
  async (_, make) => {
    const bytes = make();
    const { documents, jobs } = await taken(bytes);
    expect(jobs.length).toBeGreaterThan(2);
    expect(jobs.every((job) => 'members' in job)).toBe(true);
    expect(documents).toEqual(await readDocuments(bytes));
  },
  30_000,
);

it('does the same with an OST, and analyses it again without reading it', async () => {
  const path = 'pst-extractor/example/testdata/pstextractortest@outlook.com.ost';
  const [bytes, limits] = [
    readFileSync(createRequire(import.meta.url).resolve(path)),
    { pages: 0, pixels: 1 },
  ];
  const { documents, jobs } = await taken(bytes, { limits, again: true });
  const told = ({ path, parent, hash, status, text }) => ({ path, parent, hash, status, text });
  expect(documents.map(told)).toEqual((await readDocuments(bytes, { limits })).map(told));
  expect(new Set(jobs.map((job) => Object.keys(job)[0]))).toEqual(new Set(['members', 'documents']));
}, 60_000);

it('finds the same messages wherever the chunks of a stream end', async () => {
  const bytes = Buffer.from(
    mbox([1, 2, 3, 4].map((at) => eml(`Note ${at}\nFrom here on, 1:30.\n>From me\n`))),
  );
  for (let size = 1; size < bytes.length; size += 13) {
    const chunks = (async function* () {
      for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
    })();
    const found: unknown[] = [];
    for await (const message of streamMbox(chunks, DEFAULT_LIMITS)) found.push(message);
    expect(found).toEqual(splitMbox(bytes));
  }
});

it('loses only the message that crashes its reader', async () => {
  const meddle = ({ members }) => {
    if (members.some(({ child }) => child.name === '00003.eml' && !child.failure))
      throw new JobFailure('It crashed.');
  };
  const messages = (await taken(MAILBOX, { meddle })).documents.filter(({ parent }) => parent === '');
  expect(messages).toHaveLength(12);
  expect(messages.filter(({ status }) => status !== 'read')).toMatchObject([
    { path: '00003.eml', reason: 'It crashed.' },
  ]);
});

it('goes on with a mailbox after the last batch that a stopped build read', async () => {
  const streamedBatches = new ResultStore(scratch());
  const meddle = ({ members }) => {
    if (members.some(({ child }) => child.name === '00012.eml')) throw new Error('Stopped.');
  };
  await expect(taken(MAILBOX, { meddle, streamedBatches })).rejects.toThrow('Stopped.');
  const { documents, jobs } = await taken(MAILBOX, { streamedBatches });
  streamedBatches.close();
  expect(jobs).toHaveLength(1);
  expect(documents).toEqual(await readDocuments(MAILBOX));
});

it('leaves out a mailbox that is written to while it is read', async () => {
  const { file } = await taken(MAILBOX, { meddle: (_, { location }) => appendFileSync(location, '\n') });
  expect(file.skipped.reason).toMatch(/kept changing/);
});

it('keeps the limits that a recipe sets, and widens the others with the file', async () => {
  expect((await taken(MAILBOX, { limits: { fileBytes: 9e6 } })).file.skipped.reason).toMatch(/fileBytes/);
  expect((await taken(MAILBOX, { limits: { archiveMembers: 10 } })).documents).toMatchObject([
    { format: 'mbox', status: 'unreadable', reason: expect.stringMatching(/archiveMembers/) },
  ]);
  expect(streamLimits(50e9).expandedBytes).toBeGreaterThan(500e9);
});

it('reports a large archive that is cut short, and a member that is damaged', async () => {
  const whole = Buffer.from(zip({ 'All.mbox': MAILBOX, 'a.txt': 'Minutes' }, 0));
  expect((await taken(whole.subarray(0, -200))).documents).toMatchObject([
    { reason: expect.stringMatching(/cut short/) },
  ]);
  whole[5e6]! ^= 1;
  expect((await taken(whole)).documents).toMatchObject([
    { status: 'read' },
    { path: 'All.mbox', reason: expect.stringMatching(/checksum/) },
    { path: 'a.txt', status: 'read' },
  ]);
});
