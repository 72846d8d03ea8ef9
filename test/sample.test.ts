import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { loadTruth } from '../samples/generator/truth.js';
import { build, desk, grade, openPack, serve } from '../src/index.js';
import { filesIn } from '../src/pack/manifest.js';
import { readDocuments } from '../src/read/index.js';
import { readKeyedTasks } from '../src/runtime/half-files.js';
import { findLeaks } from './support/leaks.js';
import { keyFaults } from './support/truth/index.js';

const SPLITS = ['train', 'heldout'];
const KEY = Buffer.alloc(32, 7);
const truth = loadTruth('samples/truth.json');
const scratch = mkdtempSync(join(tmpdir(), 'deskwork-sample-'));
// CI has just built it with the demo, under the same key.
const built = process.env.DESKWORK_SAMPLE_PACK;
const pack = built ?? join(scratch, 'out', 'pack');
const tasksOf = (split) => readKeyedTasks(join(pack, split));

beforeAll(async () => {
  if (built) return;
  const keyFile = join(scratch, 'key');
  writeFileSync(keyFile, KEY.toString('hex'));
  await build('samples/estate', { out: join(scratch, 'out'), keyFile });
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test('the sample gives 200 tasks on 1,000 items in 14 families, with the core ones in both halves', () => {
  const tasks = SPLITS.flatMap(tasksOf).map(({ task }) => task);
  const shareOf = (has) => tasks.filter(has).length / tasks.length;
  expect(tasks.length).toBeGreaterThanOrEqual(200);
  expect(new Set(tasks.flatMap(({ items }) => items.map(({ id }) => id))).size).toBeGreaterThanOrEqual(1000);
  expect(new Set(tasks.map(({ family }) => family)).size).toBeGreaterThanOrEqual(14);
  expect(shareOf(({ origin }) => origin === 'observed')).toBeGreaterThanOrEqual(0.5);
  expect(shareOf(({ difficulty }) => difficulty !== 'easy')).toBeGreaterThanOrEqual(0.3);
  for (const split of SPLITS) {
    const families = new Set(tasksOf(split).map(({ task }) => task.family));
    expect([...families]).toEqual(
      expect.arrayContaining(['apply-cash', 'book-entry', 'keep-register', 'file-documents']),
    );
  }
});

test('no identifier is anywhere in the pack', () => {
  expect(findLeaks(pack, truth.identifiers)).toEqual([]);
});

test("the latest job's folder earns 1 when solved and 0 when not, and holds no identifier", async () => {
  vi.stubEnv('DESKWORK_CACHE', join(scratch, 'cache'));
  const jobs = tasksOf('heldout').flatMap(({ task }) => (task.maker && task.view.before ? task : []));
  const { id: task } = jobs.sort((a, b) => a.view.before.localeCompare(b.view.before)).at(-1);
  for (const solved of [false, true]) {
    const folder = join(scratch, 'desks', `${solved}`);
    await desk(pack, { task, split: 'heldout', out: folder, solved });
    expect(grade(pack, { task, split: 'heldout', folder }).reward).toBe(Number(solved));
  }
  // Reading a PDF back is slow, so one in ten is read.
  const folder = join(scratch, 'desks', 'true');
  const texts = filesIn(folder);
  for (const path of filesIn(folder).filter((name, at) => !/\.pdf$/i.test(name) || at % 10 === 0)) {
    const bytes = readFileSync(join(folder, path));
    if (path.endsWith('.xlsx')) texts.push(...Object.values(unzipSync(bytes)).map((part) => strFromU8(part)));
    else texts.push(...(await readDocuments(bytes)).map(({ text }) => text));
  }
  const decoded = mkdtempSync(join(scratch, 'decoded-'));
  writeFileSync(join(decoded, 'texts.json'), JSON.stringify(texts));
  expect(texts.length).toBeGreaterThan(1000);
  expect(findLeaks(decoded, truth.identifiers)).toEqual([]);
});

describe.each(SPLITS)('the %s half', (split) => {
  test("every key agrees with the generator's truth", () => {
    expect(keyFaults(join(pack, split), tasksOf(split), truth, KEY)).toEqual([]);
  });

  test("and would not, if items had each other's answers", () => {
    for (const keyed of tasksOf(split).filter(({ task }) => !task.short && !task.maker)) {
      const checks = keyed.key.checks.filter(({ type }) => type !== 'scope');
      const swapped = checks.map((own, at) => ({ ...checks.at(at - 1), item: own.item }));
      const faults = keyFaults(
        join(pack, split),
        [{ ...keyed, key: { ...keyed.key, checks: swapped } }],
        truth,
        KEY,
      );
      expect(faults, keyed.task.family).not.toEqual([]);
    }
  });

  test('over HTTP, each solution scores 1 and doing nothing scores 0', async () => {
    const environment = openPack(pack, { split });
    const server = await serve(environment, { port: 0 });
    const post = async (path, body = {}) =>
      (await fetch(server.url + path, { method: 'POST', body: JSON.stringify(body) })).json();
    const play = async (id, calls) => {
      const episode = `/episodes/${(await post('/episodes', { task_id: id })).episode_id}`;
      for (const call of calls) await post(`${episode}/tools/${call.tool}`, call.arguments);
      return (await post(`${episode}/score`)).reward;
    };
    for (const { task, key } of tasksOf(split)) {
      expect([await play(task.id, key.solution), await play(task.id, [])]).toEqual([1, 0]);
    }
    await server.close();
    environment.close();
  });
});
