import { chmodSync, cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { Truth } from '../../samples/generator/truth.js';
import { mineTasks } from '../../src/domains/families.js';
import { type BuildResult, build } from '../../src/index.js';
import { sum } from '../../src/model/collections.js';
import { readEvidence } from '../../src/pack/world/evidence-reader.js';
import { openWorld } from '../../src/pack/world/open.js';
import { startEpisode } from '../../src/runtime/episode.js';
import { readKeyedTasks } from '../../src/runtime/half-files.js';
import type { World } from '../../src/runtime/world/world.js';
import { Evidence } from '../../src/tasks/evidence.js';
import { findLeaks } from '../support/leaks.js';
import { keyFaults } from '../support/truth/index.js';
import { generateSecondEstate } from './index.js';

const KEY = '61'.repeat(32);
/** Without the long jobs, and without families that go beyond the sixteen. */
const CATALOGUE =
  `apply-cash prepare-payment book-entry three-way-match reconcile fix-error bill-customer who-owes-what
  tax-return keep-register restore-formulas next-version answer-request route-inbox file-documents`.split(
    /\s+/,
  );
/** The other families' comparisons know the first sample's file names. */
const WITH_TRUTH = [
  'apply-cash',
  'book-entry',
  'prepare-payment',
  'who-owes-what',
  'reconcile',
  'fix-error',
  'trace-thread',
];

const scratch = mkdtempSync(join(tmpdir(), 'deskwork-second-'));
let truth: Truth;
let built: BuildResult;

beforeAll(async () => {
  const [estate, keyFile] = [join(scratch, 'estate'), join(scratch, 'key')];
  truth = await generateSecondEstate(estate);
  writeFileSync(keyFile, KEY);
  built = await build(estate, { out: join(scratch, 'out'), keyFile, jobs: 1 });
});
afterAll(() => rmSync(scratch, { recursive: true }));

it('leaves no identifier in any byte or decoded text of the pack', () => {
  expect(findLeaks(built.pack!, truth.identifiers)).toEqual([]);
});

const tasksOf = (split) => readKeyedTasks(join(built.pack!, split));
const SPLITS = ['train', 'heldout'];

it('gives proven tasks in ten or more of the sixteen families, payroll apart', () => {
  const families = new Set(SPLITS.flatMap(tasksOf).map(({ task }) => task.family));
  expect(CATALOGUE.filter((family) => families.has(family)).length).toBeGreaterThanOrEqual(10);
  expect(families).not.toContain('run-payroll');
});

it.each(SPLITS)("has keys in the %s half that agree with the generator's truth", (split) => {
  const keyed = tasksOf(split).filter(({ task }) => WITH_TRUTH.includes(task.family));
  expect(keyed.length).toBeGreaterThan(5);
  expect(keyFaults(join(built.pack!, split), keyed, truth, Buffer.from(KEY, 'hex'))).toEqual([]);
});

describe('payroll, where a recipe asks for it', () => {
  let world: World;
  let runs: ReturnType<typeof tasksOf>;
  beforeAll(() => {
    const half = join(built.pack!, 'heldout');
    world = openWorld(join(half, 'world.sqlite'));
    const evidence = new Evidence(readEvidence(join(half, 'evidence.sqlite')));
    runs = mineTasks(world, evidence, { split: 'heldout', families: ['run-payroll'] }).proven;
  });
  afterAll(() => world.close());

  it("pays out each real run's total, and posts it to the real accounts", () => {
    expect(runs.length).toBeGreaterThanOrEqual(2);
    for (const { task, key } of runs) {
      const real = truth.bankLines.filter(
        ({ purpose, date }) => purpose === 'pay' && date === task.view.before,
      );
      const paid = key.solution.map(({ arguments: { amount = 0 } }) => Math.round(Number(amount) * 100));
      expect(sum(paid)).toBe(-sum(real.map(({ amount }) => amount)));
      const journal = key.solution.find(({ tool }) => tool === 'post_journal')!.arguments.lines as {
        account;
      }[];
      expect(journal.map(({ account }) => account)).toEqual(['1200', '4120', '4660']);
    }
  });

  it("shows nobody's real pay, and says that its figures are generated", () => {
    const real = truth.bankLines.filter(({ purpose }) => purpose === 'pay');
    for (const run of runs) {
      const figures = JSON.stringify(run).match(/\d+\.\d\d/g);
      for (const { amount } of real) expect(figures).not.toContain((-amount / 100).toFixed(2));
      expect(run.task.origin).toBe('derived');
      expect(run.task.brief).toContain('are generated');
    }
  });

  it('gives nothing for copying last month', () => {
    for (const { task, key } of runs) {
      const episode = startEpisode(world, task, key);
      const copied = key.proof.heuristics['copy last month']!;
      for (const call of copied) expect(episode.call(call.tool, call.arguments)).not.toHaveProperty('error');
      expect([copied.length, episode.score().reward]).toEqual([10, 0]);
    }
  });
});

it('does not get there by withholding the estate', () => {
  const { used, duplicates } = built.report.intake;
  expect(used + duplicates).toBeGreaterThanOrEqual(0.9 * truth.files.length);
});

it('would find every identifier if the pack held it', () => {
  const spoilt = join(scratch, 'spoilt');
  cpSync(built.pack!, spoilt, { recursive: true });
  const file = join('train', 'world.sqlite');
  chmodSync(join(spoilt, file), 0o600);
  const world = new Database(join(spoilt, file));
  world.exec('CREATE TABLE planted (text)');
  for (const { value } of truth.identifiers)
    world.prepare('INSERT INTO planted VALUES (?)').run(value.toUpperCase());
  world.close();
  const found = findLeaks(spoilt, truth.identifiers).filter((leak) => leak.file === file);
  expect(found.map(({ identifier }) => identifier).sort()).toEqual(
    truth.identifiers.map(({ value }) => value).sort(),
  );
});
