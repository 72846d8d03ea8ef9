import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addDays } from '../../../src/model/dates.js';
import { check } from '../../../src/pack/check.js';
import { readEvidence } from '../../../src/pack/world/evidence-reader.js';
import { openWorld } from '../../../src/pack/world/open.js';
import { readKeyedTasks } from '../../../src/runtime/half-files.js';
import { View } from '../../../src/runtime/world/view.js';
import { Evidence } from '../../../src/tasks/evidence.js';
import { prove } from '../../../src/tasks/proof/index.js';
import { built, estate } from '../../build/estates.js';

const KINDS = ['materials', 'travel', 'postage', 'cleaning', 'repairs'];
const WORDS = ['timber', 'train tickets', 'stamps', 'window cleaner', 'boiler service'];
const payments = (first, step) =>
  Array.from({ length: 240 }, (_, n) => {
    const kind = (n * n + (n >> 2) + n * step) % 5;
    const amount = `${first + ((n * 37) % 800)}.${10 + (n % 90)}`;
    return { date: addDays('2024-01-01', n), words: WORDS[kind], kind: KINDS[kind], amount };
  });
const journal = (entries) =>
  entries
    .map(
      ({ date, words, kind, amount }) =>
        `${date} ${words}\n    expenses:${kind}  $${amount}\n    assets:bank\n`,
    )
    .join('\n');

const jobsOn = (path) => keyed.filter(({ task }) => task.deliverables?.[0] === path);
const textOf = ({ task }) =>
  new View(world, task.view)
    .segmentsOf(task.handIn[0].document)
    .map(({ text }) => text)
    .join('\n');

const banked = payments(1000, 1);
const place = estate({
  'main.journal': journal(banked),
  'statement.csv': `Date,Description,Paid out,Paid in\n${banked.map(({ date, words, amount }) => `${date},${words},${amount},`).join('\n')}\n`,
  'petty.journal': journal(payments(100, 2)),
  'card.csv': `Date,Description,Category,Amount\n${payments(3000, 3)
    .map(({ date, words, kind, amount }) => `${date},${words},${kind},${amount}`)
    .join('\n')}\n`,
});
await built(place);
const pack = join(place.out, 'pack');
const world = openWorld(join(pack, 'train/world.sqlite'));
const evidence = new Evidence(readEvidence(join(pack, 'train/evidence.sqlite')));
const keyed = readKeyedTasks(join(pack, 'train')).filter(({ task }) => task.maker === 'continue');

test('a book with a source is written up, one without is completed, and a statement is neither', () => {
  const ways = (path) => [...new Set(jobsOn(path).map(({ task }) => task.settings.hides))];
  expect(['main.journal', 'petty.journal', 'card.csv', 'statement.csv'].map(ways)).toEqual([
    ['rows'],
    ['cells'],
    ['cells'],
    [],
  ]);
  for (const { task } of keyed.filter(({ task }) => task.maker)) {
    expect(task.items).toEqual([]);
    expect(task.difficulty).not.toBe('hard');
  }
});

test("the desk shows a period's feed without its accounts", () => {
  const [job] = jobsOn('petty.journal');
  const [date, , account] = job.key.checks[0].facts.map(({ value }) => value);
  const [entry] = textOf(job)
    .slice(textOf(job).indexOf(date))
    .split(/\n(?=\d)/);
  expect(account).toMatch(/^expenses:/);
  expect(entry).toMatch(/^\S+ ?.*\n +assets:bank {2}-\$\d+\.\d\d$/);
});

test('some jobs have an entry that must be flagged, and are injected', () => {
  const flagged = keyed.filter(({ key }) => JSON.stringify(key.checks).includes('"unknowable"'));
  expect(flagged.length).toBeGreaterThan(0);
  for (const { task, key } of flagged) {
    expect(task.origin).toBe('injected');
    expect(JSON.stringify(key.solution)).toContain('?');
  }
});

test('the proof refuses a job that is unfair or that gives its answer away', () => {
  const [{ task, key }] = jobsOn('main.journal');
  const statement = world.filesUnder('statement')[0].id;
  const failure = (changed, own = key) => prove(world, { ...task, ...changed }, own, evidence).failure;
  expect(failure({})).toBeUndefined();
  expect(failure({ view: { ...task.view, hide: [...task.view.hide, statement] } })).toMatch(
    /each derivation/,
  );
  const copies = task.subjects.map((id, n) => ({
    op: 'add',
    document: statement,
    id: `copy${n}`,
    text: world.segment(id).text,
  }));
  expect(failure({ view: { ...task.view, edits: copies } })).toMatch(/no copy of the answer/);
  expect(failure({}, { ...key, proof: { ...key.proof, lazy: { copies: key.solution } } })).toBe(
    'lazy: copies',
  );
  expect(failure({}, { ...key, proof: { ...key.proof, decoys: { tried: 200, explained: 2 } } })).toMatch(
    /decoy/,
  );
  expect(failure({ brief: 'word '.repeat(150) })).toMatch(/150 words/);
});

test('the report counts facts and decoys, and the pack checks', async () => {
  const { halves } = JSON.parse(readFileSync(join(pack, 'report.json'), 'utf8'));
  for (const { families } of halves) {
    const { facts } = families.find(({ family }) => family === 'continue');
    expect(facts.graded).toBeGreaterThan(facts.open);
    expect(facts.decoys.tried).toBeGreaterThan(100);
  }
  expect(readFileSync(join(pack, 'report.html'), 'utf8')).toContain('Decoys explained');
  expect(check(pack).failures).toEqual([]);
}, 120_000);
