import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check } from '../../src/pack/check.js';
import { combine } from '../../src/pack/combine/index.js';
import { exportPack } from '../../src/pack/exports/index.js';
import { readManifest } from '../../src/pack/manifest.js';
import { openPack } from '../../src/pack/open.js';
import { built, consent, documentsOf, estate, scratch, spendList, tasksOf, write } from '../build/estates.js';

const KEY = Buffer.alloc(32, 9);

async function packOf(digits, { terms = '', uses = 'train, evaluate', pipeline = 'default' } = {}) {
  const place = estate({ 'consent.yaml': consent(terms, uses), 'Books/spend.csv': spendList() });
  const keyFile = join(write(scratch(), { key: digits.repeat(32) }), 'key');
  const { report } = await built(place, { keyFile, pipeline });
  return { ...place, pack: join(place.out, 'pack'), report };
}

const out = scratch();
const pack = join(out, 'pack');
const split = await packOf('11', {
  uses: 'train, evaluate, license-corpus, hosted-model',
  terms: 'recipients: [Lab One, Lab Two]\nexpires: 2098-01-01',
});
const whole = await packOf('22', {
  uses: 'train, evaluate, license-corpus',
  terms: 'recipients: [Lab Two]\nexpires: 2097-01-01',
  pipeline: 'heldout',
});
await combine([split.pack, whole.pack], { out: pack, key: KEY });

test('every task is kept under its id, and passes the check', () => {
  const ids = (from) => tasksOf(from).map(({ id }) => id);
  expect(ids(whole.out).length).toBeGreaterThan(0);
  expect(ids(out).sort()).toEqual([...ids(split.out), ...ids(whole.out)].sort());
  expect(check(pack).failures).toEqual([]);
});

test('an estate that is held out whole is nowhere in training', () => {
  expect(whole.report.halves.map(({ tasks }) => tasks > 0)).toEqual([false, true]);
  expect(documentsOf(out, 'train')).toEqual(documentsOf(split.out, 'train'));
  expect(documentsOf(out, 'heldout')).toHaveLength(2);
});

test("a task's tools answer as in its own pack, and know nothing of the other estate", () => {
  const [own, both] = [whole.pack, pack].map((from) => openPack(from, { split: 'heldout' }));
  const [[ours], [theirs]] = [documentsOf(whole.out), documentsOf(split.out)];
  const calls = [
    ['list_documents', {}],
    ['list_documents', { folder: 'Books' }],
    ['search', { query: 'Materials' }],
    ['query_table', { document: ours.id }],
    ['query_table', { document: theirs.id }],
    ['read_document', { document: theirs.id }],
  ];
  for (const { id } of own.tasks) {
    const [alone, combined] = [own, both].map((environment) => {
      const episode = environment.start(id);
      return calls.map((call) => episode.call(...call));
    });
    expect(combined).toEqual(alone);
    expect(combined.map((reply) => 'error' in reply)).toEqual([false, false, false, false, true, true]);
  }
  own.close();
  both.close();
});

test('the terms are those that all allow, and each source is cited', () => {
  const manifest = readManifest(pack);
  expect(manifest).toMatchObject({
    uses: ['train', 'evaluate', 'license-corpus'],
    recipients: ['Lab Two'],
    expires: '2097-01-01',
  });
  expect(manifest.estates.map(({ digest }) => digest).sort()).toEqual(
    [split, whole].map((member) => readManifest(member.pack).digest).sort(),
  );
});

test("the corpus names each document's estate, and no paper speaks of one organisation", async () => {
  const corpus = scratch();
  await exportPack(pack, { to: 'corpus', split: 'heldout', out: corpus });
  const rows = readFileSync(join(corpus, 'data/heldout-00000.jsonl'), 'utf8').trim().split('\n');
  expect(rows.map((row) => JSON.parse(row).estate)).toEqual(readManifest(pack).estates.map(({ id }) => id));
  for (const folder of [pack, corpus])
    expect(readFileSync(join(folder, 'croissant.json'), 'utf8')).not.toMatch(/one organisation/i);
});

test('the order of the packs changes no byte', async () => {
  const { digest } = await combine([whole.pack, split.pack], { out: scratch(), key: KEY });
  expect(digest).toBe(readManifest(pack).digest);
});

test('it refuses, and writes nothing, where packs do not go together', async () => {
  const damaged = join(scratch(), 'pack');
  cpSync(whole.pack, damaged, { recursive: true });
  writeFileSync(join(damaged, 'heldout/tasks.jsonl'), '');
  const target = join(scratch(), 'both');
  for (const [other, cause] of [
    [split.pack, /same estate/],
    [pack, /already combined/],
    [damaged, /has changed/],
    [(await packOf('33', { terms: 'recipients: [Lab Three]' })).pack, /No recipient/],
    [(await packOf('11', { pipeline: 'heldout' })).pack, /key of its own/],
  ]) {
    await expect(combine([split.pack, other], { out: target })).rejects.toThrow(cause);
    expect(existsSync(target)).toBe(false);
  }
});

test('memorising the training half pays where each supplier keeps its category', () => {
  const { tasks, solved } = split.report.split.memorised;
  expect(solved).toBeGreaterThan(0);
  expect(tasks).toBe(split.report.halves[1].tasks);
});
