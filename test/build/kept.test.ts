import { cpSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { beforeAll, expect, it, vi } from 'vitest';
import { buildLexicon } from '../../src/anonymise/index.js';
import { memoised } from '../../src/anonymise/words/memo.js';
import { InlineExecutor } from '../../src/build/executors/inline.js';
import { InlineFirst } from '../../src/build/executors/inline-first.js';
import { rescanJob } from '../../src/build/rescan/pack.js';
import { partOfRows } from '../../src/build/rescan/parts.js';
import { mineJob } from '../../src/build/tasks/jobs.js';
import { watchLookups, withReads } from '../../src/model/reads.js';
import { Steps } from '../../src/model/steps.js';
import { HalfMiner } from '../../src/pack/half-miner.js';
import { hashesIn } from '../../src/pack/manifest.js';
import { shared } from '../../src/tasks/findings.js';
import { Player } from '../../src/tasks/proof/player.js';
import { ResultStore } from '../../src/workspace/results.js';
import { ReviewStore } from '../../src/workspace/review-store.js';
import { built, consent, documentsOf, estate, holding, mail, scratch, spendList, write } from './estates.js';

const place = estate({
  'books/spend.csv': spendList(),
  'mail/1.eml': mail({
    id: '1',
    subject: 'Stairs',
    body: 'The stairs are ready, so ask lantern to paint them.',
  }),
  'private/note.txt': 'The gate was mended with marmalade.',
});
const results = (out = place.out) => join(out, 'private/results.sqlite');

function decide(decision) {
  const store = new ReviewStore(join(place.out, 'private'));
  store.add(`name:${decision.text}`, decision, { kind: 'model', name: 'A test', role: 'Clerk' });
  store.close();
}

/** Builds, checks the pack against that of a build which kept nothing, and names the jobs that did their work. */
async function rebuilt() {
  const cold = { ...place, out: join(scratch(), 'out') };
  cpSync(place.out, cold.out, { recursive: true });
  rmSync(results(cold.out));
  await built(cold);
  const run = vi.spyOn(InlineExecutor.prototype, 'run');
  await built(place);
  const done = run.mock.calls.flatMap(([{ kind, input }], at) =>
    run.mock.settledResults[at].value?.result ? (input.input.id ?? kind.name) : [],
  );
  run.mockRestore();
  expect(hashesIn(join(place.out, 'pack'))).toEqual(hashesIn(join(cold.out, 'pack')));
  return done;
}

beforeAll(() => built(place), 60_000);

it('replaces a marked name, and mines no book again for a name in a message', async () => {
  expect(JSON.stringify(documentsOf(place.out))).toContain('lantern');
  decide({ kind: 'name', text: 'lantern', type: 'PERSON', anyCase: true });
  const done = await rebuilt();
  expect(JSON.stringify(documentsOf(place.out))).not.toContain('lantern');
  expect(done).toEqual(expect.arrayContaining(['pseudonymiseJob', 'trace-thread']));
  for (const spared of ['screenJob', 'book-entry']) expect(done).not.toContain(spared);
});

it('pseudonymises nothing again for a name that stands nowhere', async () => {
  decide({ kind: 'name', text: 'Zyzzogeton', type: 'ORG', anyCase: true });
  // The report counts the decision, so its parts are rescanned.
  expect(new Set(await rebuilt())).toEqual(new Set(['lexiconJob', 'rescanJob']));
});

it('mines the books again for a name that stands in them', async () => {
  decide({ kind: 'name', text: 'Carriage', type: 'ORG', anyCase: true });
  expect(await rebuilt()).toEqual(expect.arrayContaining(['book-entry', 'continue', 'chain']));
  expect(holding(join(place.out, 'pack'), 'Carriage')).toEqual([]);
});

/** Mines a family in a copy of the held-out half after a change to its world, and counts the tasks that were played. */
function minedAfter(change, id, earlier) {
  const directory = join(scratch(), 'half');
  cpSync(join(place.out, 'pack/heldout'), directory, { recursive: true });
  new Database(join(directory, 'world.sqlite')).exec(change).close();
  const handler = mineJob.open({ directory, options: { split: 'heldout' } });
  const play = vi.spyOn(Player.prototype, 'play');
  const reply = handler.run({ input: { id, isJudged: true }, earlier });
  const played = new Set(play.mock.contexts.map(({ task }) => task.id)).size;
  play.mockRestore();
  handler.close();
  return { reply, played };
}

const inFile = (name) => `(SELECT id FROM files WHERE path LIKE '%${name}')`;

it.each(['book-entry', 'continue'])('proves a task of %s again only if its proof read what changed', (id) => {
  const first = minedAfter('', id);
  expect(first.played).toBeGreaterThan(0);
  // With another digest, the family is mined again whatever the change.
  const earlier = { ...first.reply.reads, digest: '' };
  const unread = `UPDATE segments SET text = text || ' Thanks.' WHERE document IN ${inFile('.eml')}`;
  const kept = minedAfter(unread, id, earlier);
  expect(kept.played).toBe(0);
  expect(kept.reply.result).toEqual(first.reply.result);
  expect(kept.reply.reads.names.toSorted()).toEqual(first.reply.reads.names.toSorted());

  // These leave the tasks and keys as they were, so only the reads can tell.
  for (const change of [
    `UPDATE segments SET text = text || ' ' WHERE document IN ${inFile('.csv')} AND NOT line`,
    "UPDATE files SET path = 'moved/' || path WHERE path LIKE '%.txt'",
    // A queue of book lines is proven from its rows and records, and not from the table's columns.
    ...(id === 'continue' ? [`UPDATE files SET tables = tables || ' ' WHERE id IN ${inFile('.csv')}`] : []),
  ]) {
    const again = minedAfter(change, id, earlier);
    expect(again.reply.result).toEqual(first.reply.result);
    expect(again.played, change).toBe(first.played);
  }
});

it('mines again for a name that heads a column only the families that read its table', async () => {
  write(place.folder, { 'books/keys.csv': 'Door,lanyard\nFront,2\nBack,3\nSide,1\n' });
  await built(place);
  decide({ kind: 'name', text: 'lanyard', type: 'PERSON', anyCase: true });
  const done = await rebuilt();
  expect(holding(join(place.out, 'pack'), 'lanyard')).toEqual([]);
  expect(done).toContain('rebuild');
  expect(done).not.toContain('book-entry');
});

it('does again only the steps that read a changed part, also after a run that kept them', () => {
  let saved: Uint8Array | undefined;
  const stepsDone = (entries) => {
    const words = new Map(entries);
    const steps = new Steps(watchLookups({ words }), saved);
    const done = [];
    const { value, names } = withReads(() =>
      ['oak', 'elm'].map((word) => steps.run(word, () => done.push(word) && words.get(word))),
    );
    expect(value).toEqual([words.get('oak'), words.get('elm')]);
    expect([...names]).toEqual(expect.arrayContaining(['oak', 'elm']));
    saved = steps.save();
    return done;
  };
  expect(stepsDone([['oak', 1]])).toEqual(['oak', 'elm']);
  expect(stepsDone(Object.entries({ oak: 1, elm: 2 }))).toEqual(['elm']);
  expect(stepsDone(Object.entries({ oak: 3, elm: 2 }))).toEqual(['oak']);
});

it('replaces in an old file the name that a new file teaches', async () => {
  write(place.folder, {
    'mail/2.eml': mail({ id: '2', from: 'Ida Marmalade', subject: 'Gate', body: 'Done.' }),
  });
  expect(await rebuilt()).toContain('pseudonymiseJob');
});

it('keeps nothing of what the consent no longer covers', async () => {
  expect(holding(place.out, 'gate was mended')).toContain('private/results.sqlite');
  writeFileSync(join(place.folder, 'consent.yaml'), consent('scope: { exclude_folders: [private] }'));
  await built(place, { onProgress: ({ stage }) => stage === 'Learning names' && stop() }).catch(() => {});
  expect(holding(place.out, 'gate was mended')).toEqual([]);
  await built(place);
});

const stop = () => {
  throw new Error('Stopped.');
};

it('resumes a stopped build after the last job that it finished', async () => {
  rmSync(results());
  const stopsLate = ({ stage }) => stage === 'Writing the reports' && stop();
  await expect(built(place, { dryRun: true, onProgress: stopsLate })).rejects.toThrow('Stopped.');
  writeFileSync(join(place.out, 'pack/README.md'), 'So that the last pack cannot stand.');
  expect(new Set(await rebuilt())).toEqual(new Set(['rescanJob']));
});

it('starts afresh from a damaged store', async () => {
  writeFileSync(results(), 'not a database'.repeat(1000));
  decide({ kind: 'name', text: 'Quagga', type: 'ORG', anyCase: true });
  expect(await rebuilt()).toContain('screenJob');
});

it('searches a part that it has passed again for a new original, but not for one that is absent', () => {
  const [rows, bytes] = [partOfRows([['Ask Quenneville.']]), Buffer.from('\0Ask Quenneville.\0')];
  const scanner = (...alwaysReplace) =>
    rescanJob.open(buildLexicon([], { organisation: ['Oak Ltd'], alwaysReplace }));
  for (const input of [{ rows, mayBeJson: true }, { bytes }]) {
    const { result, reads: earlier } = scanner().run({ input });
    expect(result).toEqual([]);
    expect(scanner('Zyzzogeton').run({ input, earlier })).toBe('unchanged');
    expect(scanner('Quenneville').run({ input, earlier }).result[0].text).toBe('Quenneville');
  }
});

it('hands the jobs that still wait to the pool, once its time is spent', async () => {
  const pool = { slots: 2, run: async ({ input }) => `pool ${input}`, close: async () => {} };
  const run = (input) => {
    for (const start = process.cpuUsage(); process.cpuUsage(start).user === 0; );
    return `here ${input}`;
  };
  const [executor, kind] = [new InlineFirst(pool, 1e-9), { open: () => ({ run }) }];
  const results = await Promise.all([1, 2, 3].map((input) => executor.run({ kind, input })));
  expect(results).toEqual(['here 1', 'pool 2', 'pool 3']);
});

it('stores values of any size, and drops those that a build did not use', () => {
  const directory = scratch();
  const values = [0, 3, 2 ** 20 - 4, 2_500_000, 1].map((length, at) => Buffer.alloc(length, at));
  const first = new ResultStore(directory);
  for (const key of ['used', 'unused']) first.put(key, values);
  first.close();
  const second = new ResultStore(directory);
  expect([...second.get('used')].map((value, at) => value.equals(values[at]))).toEqual(
    values.map(() => true),
  );
  second.dropUnused();
  expect([...second.get('unused')]).toEqual([]);
  second.clear();
  expect(existsSync(join(directory, 'results.sqlite'))).toBe(false);
});

it('notes what a remembered answer was made from, and keys that are not there', () => {
  const words = new Map([['oak', 1]]);
  const before = watchLookups({ words });
  const isKnown = memoised((word) => words.has(word));
  isKnown('elm');
  expect([...withReads(() => isKnown('elm')).names]).toEqual(['elm']);
  const [whole] = withReads(() => [...words]).names;
  const after = watchLookups({ words: new Map([...words, ['elm', 2]]) });
  expect(['oak', 'elm', whole].map((name) => before(name) === after(name))).toEqual([true, false, false]);
});

it.each(['Screening documents', 'Mining and proving', 'Rescanning the pack'])(
  'says so when the output folder is deleted during "%s"',
  async (during) => {
    const small = estate({ 'a.txt': 'The doors came.' });
    const onProgress = ({ stage }) => stage === during && rmSync(small.out, { recursive: true, force: true });
    await expect(built(small, { onProgress })).rejects.toMatchObject({
      exitCode: 2,
      message: expect.stringContaining('was deleted or moved'),
    });
  },
);

it('counts as read by a family what an earlier one left in a finding or a cache', () => {
  const miner = new HalfMiner(join(place.out, 'pack/heldout'), { split: 'heldout' });
  const [{ id }] = documentsOf(place.out);
  const byWorld = new WeakMap();
  const uses = [
    ({ world }) => byWorld.get(world) ?? byWorld.set(world, world.textOf(id)),
    ({ world, evidence }) => shared(evidence, 'text', () => world.textOf(id)),
  ];
  for (const use of [...uses, ...uses.toReversed()]) {
    const family = { id: 'a', title: 'A', needs: 'a', mine: (context) => use(context) && [] };
    expect(withReads(() => miner.propose(family)).names).toContain(id);
  }
  miner.close();
});
