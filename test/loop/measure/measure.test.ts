import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, desk, evaluate, exportPack, measure, openPack } from '../../../src/index.js';
import { readManifest } from '../../../src/pack/manifest.js';
import { write } from '../../build/estates.js';
import { altered, builtPack, evalOf, fresh, trainingTasks } from '../evolve/support.js';
import { linesOf } from '../support.js';

const pack = await builtPack('recipients: [Lab One]\nexpires: 2098-01-01');
const ids = trainingTasks(pack).map(({ id }) => id);
const solved = await evalOf(pack, { policy: 'solution', task: ids.slice(0, 2) });
const idle = await evalOf(pack, { policy: 'noop', task: ids.slice(0, 3) });
const [first, second] = [fresh(), fresh()];
await measure(pack, { from: solved, out: first });
await measure(first, { from: idle, out: second });

/** An eval as a model would have written it, with `change` made to each rollout. */
async function modelEval(options, change = (_rollout) => {}) {
  const folder = await evalOf(pack, options);
  const settings = JSON.parse(readFileSync(join(folder, 'eval.json'), 'utf8'));
  const rollouts = linesOf(folder);
  rollouts.forEach(change);
  return write(folder, {
    'eval.json': JSON.stringify({ ...settings, agent: { kind: 'desks', name: 'fictional' } }),
    'rollouts.jsonl': rollouts.map((rollout) => `${JSON.stringify(rollout)}\n`).join(''),
  });
}

test('pass rates go into a signed pack by model, which keeps the terms and cites its parent', () => {
  expect(
    trainingTasks(second)
      .map(({ measured }) => measured)
      .slice(1, 4),
  ).toEqual([
    [
      { model: 'policy:noop', rollouts: 2, passes: 0 },
      { model: 'policy:solution', rollouts: 2, passes: 2 },
    ],
    [{ model: 'policy:noop', rollouts: 2, passes: 0 }],
    undefined,
  ]);
  expect(check(second).failures).toEqual([]);
  const { uses, recipients, expires, rights_id, splits } = readManifest(pack);
  const parent = { digest: readManifest(first).digest };
  expect(readManifest(second)).toMatchObject({ uses, recipients, expires, rights_id, splits, parent });
  expect(readFileSync(join(second, 'report.html'), 'utf8')).toContain('Measured difficulty');
});

test('results add up, but a masked rollout never counts, and no rollout counts twice', async () => {
  const task = [ids[0]];
  const passes = await modelEval({ policy: 'solution', task, rollouts: 3 }, (rollout) => {
    if (rollout.rollout === 2) Object.assign(rollout, { masked: true, reward: null, success: false });
  });
  const [once, twice] = [fresh(), fresh()];
  const { evals } = await measure(pack, { from: [passes, passes], out: once });
  expect(evals).toMatchObject([
    { added: 2, masked: 1, repeated: 0 },
    { added: 0, repeated: 2 },
  ]);
  await measure(once, { from: [passes, await modelEval({ policy: 'noop', task })], out: twice });
  expect(trainingTasks(twice)[0].measured).toEqual([{ model: 'fictional', rollouts: 4, passes: 2 }]);
});

test('revoking the first pack revokes one that is two steps from it', () => {
  const copy = altered(second, () => {});
  const packs = [{ batch: 1, digest: readManifest(pack).digest, documents: [], tasks: [] }];
  writeFileSync(join(copy, '../revocations.json'), JSON.stringify({ version: 1, notice: '', packs }));
  expect(() => openPack(copy)).toThrow('revokes batch 1');
});

test("another pack's eval, an expired pack and a changed half are refused", async () => {
  const refusal = (parent, from) => expect(measure(parent, { from, out: fresh() })).rejects;
  await refusal(pack, await evalOf(first, { task: [ids[0]] })).toThrow('another pack');
  await refusal(
    altered(pack, () => {}, { expires: '2020-01-01' }),
    idle,
  ).toMatchObject({ exitCode: 3 });
  await refusal(
    altered(pack, (copy) => write(copy, { 'train/keys.jsonl': '' })),
    idle,
  ).toMatchObject({ exitCode: 4 });
});

test('a band chooses the tasks that are served, and says what became of the others', () => {
  const opened = (of, options) => {
    const environment = openPack(of, options);
    environment.close();
    return environment;
  };
  const idsOf = (...args) => opened(...args).tasks.map(({ id }) => id);
  const low = { band: '0-70', bandModel: 'policy:noop' };
  expect(idsOf(second, low)).toEqual(ids.slice(0, 3));
  expect(opened(second, low).bandNotice).toContain(`${ids.length - 3} tasks that it has not played`);
  expect(() => opened(second, low).start(ids[3])).toThrow('not in the band');
  expect(idsOf(first, { band: '70% - 100%' })).toEqual(ids.slice(0, 2));
  expect(idsOf(first, { band: '0-70', unmeasured: 'keep' })).toEqual(ids.slice(2));
  expect(() => opened(first, { band: '0-70' })).toThrow('No task is left');
  expect(() => opened(second, { band: '0-70' })).toThrow('policy:noop, policy:solution');
  expect(() => opened(pack, { band: '0-70' })).toThrow('deskwork measure');
  expect(() => opened(first, { unmeasured: 'keep' })).toThrow('need --band');
  for (const band of ['0.2-0.7', '70-20', '70', '0-101', ''])
    expect(() => opened(first, { band })).toThrow('two whole percentages');
});

test('an export has only the tasks in its band, and its runtime is told the band', async () => {
  const out = fresh();
  await exportPack(first, { to: 'inspect', band: '70-100', out });
  expect(linesOf(out, 'tasks.jsonl').map(({ task_id }) => task_id)).toEqual(ids.slice(0, 2));
  expect(linesOf(out, 'runtime/band.json')).toEqual([{ band: '70-100' }]);
  await expect(exportPack(first, { to: 'corpus', band: '0-70', out: fresh() })).rejects.toThrow('no band');
}, 60_000);

test('worked desks are graded as an eval, and measured under the name that is given', async () => {
  const [one, other] = trainingTasks(pack).filter(({ maker }) => maker);
  const [desks, from, out] = [fresh(), fresh(), fresh()];
  await desk(pack, { task: one.id, out: join(desks, 'a', one.id), solved: true });
  await desk(pack, { task: one.id, out: join(desks, 'b', one.id) });
  await desk(pack, { task: other.id, out: join(desks, other.id), solved: true });
  const options = { desks, model: 'fictional', out: from };
  expect(await evaluate(pack, options)).toMatchObject({ planned: 3, overall: { reward: { value: 0.75 } } });
  expect(readdirSync(from)).not.toContain('signals');
  await measure(pack, { from, out });
  expect(trainingTasks(out).flatMap(({ measured }) => measured ?? [])).toEqual([
    { model: 'fictional', rollouts: 2, passes: 1 },
    { model: 'fictional', rollouts: 1, passes: 1 },
  ]);
  await expect(evaluate(pack, { ...options, split: 'heldout', out: fresh() })).rejects.toThrow('has no job');
  await expect(evaluate(pack, { desks, out: fresh() })).rejects.toThrow('needs --model');
});
