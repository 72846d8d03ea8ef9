import { appendFileSync, existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Allowance } from '../../src/build/executors/allowance.js';
import { takeIn } from '../../src/build/read/index.js';
import { readingOrder, SourceFiles } from '../../src/build/read/source-files.js';
import { loadRecipe } from '../../src/build/recipe/index.js';
import { walk } from '../../src/build/scope/walk.js';
import { hashesIn } from '../../src/pack/manifest.js';
import { DEFAULT_LIMITS } from '../../src/read/limits.js';
import { FileCache, Workspace } from '../../src/workspace/index.js';
import { built, documentsOf, estate, scratch, write } from './estates.js';

const notes = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, at) => [`${at}.txt`, `The order for ${at} doors was sent today.`]),
  );

function at(name: string, act: () => void) {
  let acted = false;
  return ({ stage }) => {
    if (acted || stage !== name) return;
    acted = true;
    act();
  };
}

it('warns of files that vanish or change during a build, and the next build catches up', async () => {
  const place = estate(notes(4));
  const path = (name) => join(place.folder, name);
  const early = at('Reading files', () => rmSync(path('0.txt')));
  const late = at('Learning names', () => {
    rmSync(path('1.txt'));
    appendFileSync(path('2.txt'), ' It was paid.');
  });
  const first = await built(place, { onProgress: (progress) => [early, late].map((act) => act(progress)) });
  expect(first.warnings).toEqual([expect.stringContaining('3 files changed or vanished')]);
  expect(first.report.intake).toMatchObject({ files: 4, used: 3 });
  const list = join(place.out, 'private/changed.txt');
  expect(readFileSync(list, 'utf8')).toMatch(
    /"0.txt"\tLeft out. It vanished.*\n"1.txt"\tIt vanished after.*\n"2.txt"\tIt changed/,
  );

  const jobs = [];
  expect((await built(place, {}, jobs)).warnings).toEqual([]);
  expect(jobs).toHaveLength(1);
  expect(documentsOf(place.out).map(({ text }) => text)).toContainEqual(
    expect.stringContaining('It was paid.'),
  );
  expect(existsSync(list)).toBe(false);

  const pack = hashesIn(join(place.out, 'pack'));
  const unmounted = at('Reading files', () => renameSync(place.folder, `${place.folder}-away`));
  await expect(built(place, { onProgress: unmounted })).rejects.toThrow(
    /2 of 2 files vanished.*still mounted/,
  );
  expect(hashesIn(join(place.out, 'pack'))).toEqual(pack);
});

it('reads again a file that is written to as it is read', async () => {
  const [file] = walk(write(scratch(), { 'a.txt': 'half' }));
  const meanwhile = async () => appendFileSync(file.location, ' and the rest');
  expect(String(await new SourceFiles().read(file, DEFAULT_LIMITS, meanwhile))).toBe('half and the rest');
});

it('watches a file whose name is not UTF-8 where it really lies', async () => {
  const [folder, list] = [write(scratch(), { 'plain.txt': 'a' }), join(scratch(), 'changed.txt')];
  const odd = Buffer.concat([Buffer.from(`${folder}/`), Buffer.from('caf\xe9.txt', 'latin1')]);
  appendFileSync(odd, 'b');
  const source = new SourceFiles(folder);
  for (const file of walk(folder)) await source.read(file, DEFAULT_LIMITS);
  expect(source.warnings(list)).toEqual([]);
  appendFileSync(odd, ' and more');
  expect(source.warnings(list)).toHaveLength(1);
  expect(readFileSync(list, 'utf8')).toMatch(/^"café.txt"\tIt changed/);
});

it('holds one file more than the executor has slots, also as they grow', async () => {
  const workspace = Workspace.temporary();
  const held = [];
  const executor = { slots: 2, run: () => new Promise<[]>((done) => held.push(done)), close: async () => {} };
  const options = { cache: new FileCache<never>(workspace.database), executor, recipe: loadRecipe() };
  const taking = takeIn(walk(write(scratch(), notes(20))), options);
  await expect.poll(() => held.length, { timeout: 60_000 }).toBe(3);
  executor.slots = 8;
  await expect.poll(() => held.length, { timeout: 60_000 }).toBe(9);
  executor.run = async () => [];
  for (const done of held) done([]);
  expect(await taking).toHaveLength(20);
  workspace.close();
});

it('lets what exceeds an allowance run alone, in its turn', async () => {
  const allowance = new Allowance(() => 10);
  const events = [];
  const work = async (amount) => {
    const free = await allowance.take(amount);
    events.push(amount);
    await new Promise(setImmediate);
    events.push(-amount);
    free();
  };
  await Promise.all([4, 5, 50, 1].map(work));
  expect(events).toEqual([4, 5, -4, -5, 50, -50, 1, -1]);
});

it('starts with the largest files, and leaves the small ones in their order', () => {
  const sizes = { 'a.txt': 9, 'b.txt': 200_000, 'c.txt': 900, 'd.txt': 700_000, 'e.txt': 90 };
  const { folder } = estate(
    Object.fromEntries(Object.entries(sizes).map(([name, size]) => [name, 'x'.repeat(size)])),
  );
  const files = walk(folder).filter(({ path }) => path in sizes);
  expect(readingOrder(files).map((position) => files[position].path)).toEqual([
    'd.txt',
    'b.txt',
    'a.txt',
    'c.txt',
    'e.txt',
  ]);
});
