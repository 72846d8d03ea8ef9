import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { beforeAll, expect, it } from 'vitest';
import { hashesIn } from '../../src/pack/manifest.js';
import { SignoffStore } from '../../src/workspace/signoff.js';
import { built, consent, estate, holding } from './estates.js';

const place = estate({ 'a.txt': 'The stairs are ready for the painter.' });
const inPrivate = (name) => join(place.out, 'private', name);

async function isSkipped(options = {}) {
  const stages = new Set();
  await built(place, { ...options, onProgress: ({ stage }) => stages.add(stage) });
  return !stages.has('Pseudonymising');
}

function inWorkspace(use) {
  const database = new Database(inPrivate('workspace.sqlite'));
  const result = use(database);
  database.close();
  return result;
}

let first: Awaited<ReturnType<typeof built>>;
beforeAll(async () => {
  first = await built(place);
});

it('publishes the same pack as a new batch, with its reports and lineage', async () => {
  const before = hashesIn(join(place.out, 'pack'));
  expect(await isSkipped()).toBe(true);
  const third = await built(place);
  expect(third).toEqual({ ...first, batch: 3 });
  expect(hashesIn(join(place.out, 'pack'))).toEqual(before);
  expect(hashesIn(join(place.out, 'batches/3'))).toEqual(hashesIn(join(place.out, 'batches/1')));
  expect(readFileSync(third.operatorReport, 'utf8')).toContain('the pack made in batch 1');
  const sql = 'SELECT document, split, tasks FROM lineage WHERE batch = ?';
  const [early, late] = [1, 3].map((batch) => inWorkspace((database) => database.prepare(sql).all(batch)));
  expect(early).not.toEqual([]);
  expect(late).toEqual(early);
});

it.each([
  ['a changed file', () => appendFileSync(join(place.folder, 'a.txt'), ' So is the door.')],
  ['a new file', () => writeFileSync(join(place.folder, 'b.txt'), 'The glass has come.')],
  [
    'a changed consent',
    () => writeFileSync(join(place.folder, 'consent.yaml'), consent('always_replace: [painter]')),
  ],
  ['a private file of a new kind', () => writeFileSync(inPrivate('verdicts.json'), '[]')],
  ['a table of a new kind', () => inWorkspace((database) => database.exec('CREATE TABLE t AS SELECT 1'))],
  [
    'a state of a new kind',
    () => inWorkspace((database) => database.exec("INSERT INTO state VALUES ('x', '1')")),
  ],
  ['a changed pack', () => appendFileSync(join(place.out, 'pack/README.md'), 'tampered')],
  ['a file added to the pack', () => writeFileSync(join(place.out, 'pack/more.txt'), 'tampered')],
  ['a changed report', () => appendFileSync(inPrivate('report.html'), 'tampered')],
  [
    'a decision at the desk',
    () =>
      new SignoffStore(inPrivate('')).decisions.add({
        type: 'unsigned',
        family: 'apply-cash',
        by: { kind: 'model', name: 'A test', role: 'Clerk' },
      }),
  ],
])('builds again after %s, and only once', async (_, change) => {
  change();
  expect([await isSkipped(), await isSkipped()]).toEqual([false, true]);
  expect(holding(place.out, 'tampered')).toEqual([]);
});

it.each([{ dryRun: true }, { newSplit: true }, { optionOfANewKind: 'x' }])(
  'never skips with %o',
  async (options) => {
    expect([await isSkipped(options), await isSkipped(options)]).toEqual([false, false]);
  },
);

it('builds again when the recipe says something else', async () => {
  const pipeline = join(place.out, '../recipe.yaml');
  writeFileSync(pipeline, 'version: 1\n');
  expect([await isSkipped({ pipeline }), await isSkipped({ pipeline })]).toEqual([false, true]);
  appendFileSync(pipeline, 'heldOutShare: 0.5\n');
  expect(await isSkipped({ pipeline })).toBe(false);
});
