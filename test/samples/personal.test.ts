import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { generatePersonal, type PersonalTruth } from '../../samples/generator/personal/index.js';
import { MISTYPED } from '../../samples/generator/personal/papers.js';
import { claimable } from '../../src/domains/books/families/claim-expenses.js';
import { type BuildResult, build } from '../../src/index.js';
import { sum } from '../../src/model/collections.js';
import { keyedId } from '../../src/model/ids.js';
import { openWorld } from '../../src/pack/world/open.js';
import { startEpisode } from '../../src/runtime/episode.js';
import { readKeyedTasks } from '../../src/runtime/half-files.js';
import type { World } from '../../src/runtime/world/world.js';
import { findLeaks } from '../support/leaks.js';

const SAMPLE = 'samples/personal';
const KEY = Buffer.alloc(32, 7);
const scratch = mkdtempSync(join(tmpdir(), 'deskwork-personal-'));
const worlds: World[] = [];
let generated: Awaited<ReturnType<typeof generatePersonal>>;
let truth: PersonalTruth;
let built: BuildResult;

beforeAll(async () => {
  generated = await generatePersonal();
  truth = generated.truth;
  const keyFile = join(scratch, 'key');
  writeFileSync(keyFile, KEY.toString('hex'));
  built = await build(SAMPLE, { out: join(scratch, 'out'), keyFile, pipeline: 'personal', jobs: 1 });
});
afterAll(() => {
  for (const world of worlds) world.close();
  rmSync(scratch, { recursive: true });
});

const byId = <T>(files: Map<string, T>) =>
  new Map([...files].map(([path, facts]) => [keyedId('doc', KEY, path), facts]));

function tasksOf(family: string) {
  return ['train', 'heldout'].flatMap((split) => {
    const world = openWorld(join(built.pack!, split, 'world.sqlite'));
    worlds.push(world);
    return readKeyedTasks(join(built.pack!, split))
      .filter(({ task }) => task.family === family)
      .map((keyed) => ({ ...keyed, world }));
  });
}

it('is what the generator makes, and is small', () => {
  const paths = readdirSync(SAMPLE, { recursive: true, encoding: 'utf8' }).filter((path) =>
    statSync(join(SAMPLE, path)).isFile(),
  );
  expect(paths.map((path) => path.replaceAll('\\', '/')).sort()).toEqual(
    [...generated.folder.contents.keys()].sort(),
  );
  expect(sum(paths.map((path) => statSync(join(SAMPLE, path)).size))).toBeLessThan(300_000);
  for (const path of truth.statements.keys())
    expect(readFileSync(join(SAMPLE, path))).toEqual(generated.folder.contents.get(path));
});

it('leaks nothing, and withholds only what the withdrawn contributor gave', () => {
  expect(findLeaks(built.pack!, truth.identifiers)).toEqual([]);
  expect(built.report.intake.excluded).toEqual({ 'out-of-scope': 1 });
});

describe('expense claims', () => {
  it('are observed where earlier claims show the way and derived where not, and doing what the truth says scores 1', () => {
    const receipts = byId(truth.receipts);
    const tasks = tasksOf('claim-expenses');
    expect(new Set(tasks.map(({ task }) => task.origin))).toEqual(new Set(['observed', 'derived']));
    const done = tasks.flatMap(({ world, task, key }) => {
      const episode = startEpisode(world, task, key);
      const kinds = task.items.map(({ id: item }) => {
        const { date, total, claim, payee } = receipts.get(item)!;
        if (payee.endsWith('Stationers')) expect(task.origin).toBe('derived');
        if (task.origin === 'observed' && !claim) {
          episode.call('flag', { item, reason: 'private' });
          return 'private';
        }
        const known = { date, amount: (claim?.amount ?? total) / 100, category: claim?.category };
        const values = Object.fromEntries(task.form!.map(({ name }) => [name, known[name]]));
        episode.call('append_row', { item, values });
        return claim && claim.amount < total ? 'limited' : 'whole';
      });
      expect(episode.score().reward).toBe(1);
      return kinds;
    });
    expect(new Set(done)).toEqual(new Set(['private', 'limited', 'whole']));
  });

  it('take a limit from two precedents, and not from one', () => {
    const meal = (total, minor) => ({
      total,
      row: { id: `row${total}`, record: { amount: { value: { minor } } } },
    });
    const receipt = { paper: { id: 'new' }, total: 1500 };
    expect(claimable(receipt, [meal(1400, 1200), meal(1300, 1200)])).toMatchObject({
      op: 'precedent',
      rows: ['row1400', 'row1300'],
    });
    expect(claimable(receipt, [meal(1400, 1200), meal(900, 900)])).toBeUndefined();
    expect(claimable(receipt, [meal(1400, 1200), meal(1300, 1100)])).toBeUndefined();
  });
});

describe('budgets', () => {
  const statementOf = ({ task, world }) => world.segment(task.subjects[0]).document;

  it('are observed only where a budget was kept, and doing what the truth says scores 1', () => {
    const statements = byId(truth.statements);
    const tasks = tasksOf('fill-budget');
    expect(new Set(tasks.map(({ task }) => task.origin))).toEqual(new Set(['observed', 'derived']));
    for (const keyed of tasks) {
      const purchases = statements.get(statementOf(keyed))!;
      const keepsBudget = purchases.some(({ heading }) => heading === MISTYPED.heading);
      if (!keepsBudget) expect(keyed.task.origin).toBe('derived');
      const episode = startEpisode(keyed.world, keyed.task, keyed.key);
      for (const { id: item, facts } of keyed.task.items) {
        const own = purchases.filter(
          ({ date, heading }) => date.startsWith(facts.month!) && heading === facts.heading,
        );
        episode.call('append_row', { item, values: { spent: sum(own.map(({ total }) => total)) / 100 } });
        if (keyed.task.origin === 'observed' && keyed.key.checks.some(({ id }) => id === item))
          expect([facts.heading, Number(facts.month!.slice(5))]).not.toEqual([
            MISTYPED.heading,
            MISTYPED.month,
          ]);
      }
      expect(episode.score().reward).toBe(1);
    }
  });

  it("show earlier months' headings, and neither the month's own nor its total", () => {
    for (const keyed of tasksOf('fill-budget')) {
      const episode = startEpisode(keyed.world, keyed.task, keyed.key);
      for (const { facts } of keyed.task.items) {
        const found = JSON.stringify(episode.call('search', { query: facts.heading }));
        expect(found).toContain(facts.heading);
        for (const row of keyed.task.subjects) expect(found).not.toContain(row);
        expect(found).not.toContain('Budget');
      }
    }
  });
});
