import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, evaluate, evolve } from '../../../src/index.js';
import { pointsOf } from '../../../src/loop/eval/report.js';
import { readManifest } from '../../../src/pack/manifest.js';
import { openWorld } from '../../../src/pack/world/open.js';
import { write } from '../../build/estates.js';
import { altered, builtPack, evalOf, fresh, KEY, trainingTasks } from './support.js';

const SMALL = { tasks: 3, key: KEY };
const RECIPE =
  'families: [book-entry]\ngenerate:\n  tool-graph: { tasks: 4, settings: { steps: 3, hints: 1 } }';

const pack = await builtPack('recipients: [Lab One]\nexpires: 2098-01-01', RECIPE);
const from = await evalOf(pack, { policy: 'noop' });
const child = fresh();
const evolution = await evolve(pack, { from, out: child, ...SMALL });

const bytesOf = (...path) => readFileSync(join(...path)).toString('latin1');
const reportOf = (of) => JSON.parse(bytesOf(of, 'report.json'));

test('the new pack passes its check, cites its parent and keeps its terms and held-out bytes', () => {
  expect(check(child).failures).toEqual([]);
  const { digest, signer, signature, uses, recipients, expires, rights_id } = readManifest(pack);
  const terms = { uses, recipients, expires, rights_id };
  expect(readManifest(child)).toMatchObject({ ...terms, parent: { digest, signer, signature } });
  for (const file of readdirSync(join(pack, 'heldout')))
    expect(bytesOf(child, 'heldout', file) === bytesOf(pack, 'heldout', file)).toBe(true);
  expect(reportOf(child).halves[0].tasks).toBe(trainingTasks(child).length);
});

test('old tasks stay with their results, and an agent that fails them gets gentler ones', () => {
  const [old, now] = [trainingTasks(pack), trainingTasks(child)];
  const measured = [{ model: 'policy:noop', rollouts: 2, passes: 0 }];
  expect(now.slice(0, old.length)).toEqual(old.map((task) => ({ ...task, measured })));
  expect(old.find(({ family }) => family === 'tool-graph').knobs).toMatchObject({ steps: 3, hints: 1 });
  expect(now.slice(old.length).map(({ knobs }) => [knobs.steps, knobs.hints])).toEqual(Array(3).fill([3, 2]));
  expect(evolution.makers[0].aims[0].untried).toBe(true);
  expect(Object.keys(evolution.unchanged)).toEqual(['book-entry']);
});

test('it can be evolved again with no task twice, and an agent that passes gets more severe ones', async () => {
  const out = fresh();
  const next = await evolve(child, { from: await evalOf(child, { policy: 'solution' }), out, ...SMALL });
  expect(next).toMatchObject({ round: 2, parent: { digest: readManifest(child).digest } });
  expect(next.new_tasks.filter(({ settings }) => settings.steps <= 3)).toEqual([]);
  expect(new Set(trainingTasks(out).map(({ id }) => id)).size).toBe(
    trainingTasks(child).length + next.new_tasks.length,
  );
}, 60_000);

test('a maker gives other jobs, which pass the check', async () => {
  const [jobs, out] = [await builtPack('', 'families: [continue]'), fresh()];
  const { new_tasks } = await evolve(jobs, {
    from: await evalOf(jobs, { policy: 'solution' }),
    out,
    tasks: 2,
  });
  const old = trainingTasks(jobs).map(({ id }) => id);
  expect(new_tasks.filter(({ id, family }) => family === 'continue' && !old.includes(id))).not.toEqual([]);
  expect(check(out).failures).toEqual([]);
}, 60_000);

test('the held-out half changes no task, whether it is absent or damaged', async () => {
  const copies = [
    altered(pack, (copy) => rmSync(join(copy, 'heldout'), { recursive: true })),
    altered(pack, (copy) => write(copy, { 'heldout/tasks.jsonl': '?' })),
  ];
  for (const parent of copies) {
    const out = fresh();
    expect((await evolve(parent, { from, out, ...SMALL })).warnings).toHaveLength(1);
    expect(bytesOf(out, 'train', 'keys.jsonl')).toBe(bytesOf(child, 'train', 'keys.jsonl'));
    expect(existsSync(join(out, 'heldout'))).toBe(false);
    expect(bytesOf(out, 'README.md')).not.toContain(reportOf(pack).split.canary);
  }
});

test("none of the parent's sign-off is claimed, and a rejection closes its family", async () => {
  const evolvedWith = async (review, out = fresh()) => {
    const report = reportOf(pack);
    for (const family of report.signoff.families) Object.assign(family, review);
    const signed = altered(pack, (copy) => write(copy, { 'report.json': JSON.stringify(report) }), {});
    await evolve(signed, { from: await evalOf(signed, { policy: 'noop' }), out, tasks: 1 });
    return reportOf(out).signoff.families[0];
  };
  const signers = [{ role: 'Bookkeeper', kind: 'person' }];
  expect(await evolvedWith({ state: 'signed', signers })).toMatchObject({ state: 'unreviewed', signers: [] });
  await expect(evolvedWith({ closed: true })).rejects.toThrow('a reviewer rejected work');
});

test('wrong evals and packs are refused, and nothing is written', async () => {
  const out = fresh();
  const refusal = (parent, results = from) => expect(evolve(parent, { from: results, out })).rejects;
  const signed = (fields) => altered(pack, () => {}, fields);
  await refusal(pack, await evalOf(pack, { policy: 'noop', split: 'heldout' })).toThrow('held-out half');
  await refusal(signed({})).toThrow('another pack');
  await refusal(pack, await evalOf(pack, { policy: 'noop', family: ['book-entry'] })).toMatchObject({
    exitCode: 5,
  });
  await refusal(signed({ expires: '2020-01-01' })).toMatchObject({ exitCode: 3 });
  await refusal(signed({ uses: ['evaluate'] })).toMatchObject({ exitCode: 3 });
  await refusal(signed({ estates: [] })).toThrow('several estates');
  await refusal(altered(pack, (copy) => write(copy, { 'train/keys.jsonl': '' }))).toMatchObject({
    exitCode: 4,
  });
  expect(existsSync(out)).toBe(false);
});

test('no new task asks about the days after distress, though the pack does not tell the date', async () => {
  const [distressed, out] = [
    await builtPack('distress_date: 2024-07-01', `heldOutShare: 0\n${RECIPE}`),
    fresh(),
  ];
  const { new_tasks } = await evolve(distressed, {
    from: await evalOf(distressed, { policy: 'noop' }),
    out,
    tasks: 8,
  });
  const world = openWorld(join(out, 'train/world.sqlite'));
  const made = trainingTasks(out).slice(-new_tasks.length);
  const days = made.flatMap(({ subjects }) => subjects.map((id) => world.segment(id).knownAt));
  world.close();
  expect(days.sort().at(-1)).toMatch(/^2024-0[1-6]/);
});

test('a recipe that asks for a level or a maker that does not exist is refused', async () => {
  await expect(builtPack('', 'generate: { tool-graph: { settings: { steps: 5 } } }')).rejects.toThrow(
    'steps (3, 4,',
  );
  await expect(builtPack('', 'generate: { audits: 5 }')).rejects.toThrow('which takes');
});

test('eval warns when training scores rose and held-out ones did not', async () => {
  const noop = { policy: 'noop', rollouts: 1 };
  const since = [from, await evalOf(pack, { ...noop, split: 'heldout' })];
  const now = { policy: 'solution', split: 'heldout', compare: await evalOf(child, { policy: 'solution' }) };
  const trendSince = (earlier) => evaluate(child, { ...now, out: fresh(), since: earlier });
  const both = await trendSince(since);
  expect(both.trend).toMatchObject({ arena: { change: { value: 1 } }, overfitting: false });
  const alone = await trendSince([since[0], await evalOf(pack, { policy: 'solution', split: 'heldout' })]);
  expect(alone.trend).toMatchObject({ heldout: { change: { value: 0 } }, overfitting: true });
  expect(pointsOf(alone).join()).toContain('training scores rose and held-out scores did not');
  await expect(trendSince([since[0], since[0]])).rejects.toThrow('two earlier evals');
});
