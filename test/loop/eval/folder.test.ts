import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { evaluate } from '../../../src/loop/eval/evaluate.js';
import { readRolloutAt, readRollouts } from '../../../src/loop/eval/folder.js';
import { rescore } from '../../../src/loop/eval/rescore.js';
import { hashesIn } from '../../../src/pack/manifest.js';
import { linesOf, scratch, scriptedEndpoint, smallPack, solved } from '../support.js';

const SLOPPY = { policy: 'sloppy', rollouts: 4 };

async function finished(options = {}, pack = smallPack()) {
  const out = scratch();
  const run = (changes = {}) => evaluate(pack, { out, ...SLOPPY, ...options, ...changes });
  return { pack, out, run, summary: await run(), file: join(out, 'rollouts.jsonl') };
}

it.each([
  ['cut in a line', (text) => text.slice(0, text.length / 2)],
  ['cut before the last line end', (text) => text.slice(0, -1)],
  ['emptied', () => ''],
  ['saved on Windows', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}\r\n`],
])('resumes to the same bytes from a file %s', async (_, damage) => {
  const { out, run, file } = await finished();
  const whole = hashesIn(out);
  writeFileSync(file, damage(readFileSync(file, 'utf8')));
  await run();
  expect(hashesIn(out)).toEqual(whole);
});

it('holds its folder until it is killed, and then goes on without playing anything twice', async () => {
  const [pack, out] = [smallPack(), scratch()];
  const { requests, ...endpoint } = await scriptedEndpoint((_, n) => (n === 2 ? 'hang' : solved()));
  const flags = [
    '--model',
    endpoint.model,
    '--base-url',
    endpoint.baseUrl,
    '--out',
    out,
    '--concurrency',
    '1',
  ];
  const child = spawn(process.execPath, ['--import', 'tsx', 'src/cli/main.ts', 'eval', pack, ...flags], {
    env: { ...process.env, OPENAI_API_KEY: 'from-the-environment' },
  });
  onTestFinished(() => void child.kill());
  await vi.waitFor(() => expect(requests).toHaveLength(3), { timeout: 120_000 });
  expect(requests[0].headers.authorization).toBe('Bearer from-the-environment');
  await expect(evaluate(pack, { out, ...endpoint })).rejects.toThrow(/Another eval is writing/);
  child.kill('SIGKILL');
  await once(child, 'close');
  appendFileSync(join(out, 'rollouts.jsonl'), '{"version":1,"task_id":"tra');
  expect((await evaluate(pack, { out, ...endpoint })).overall).toMatchObject({
    rollouts: 4,
    reward: { value: 1 },
  });
  expect(requests).toHaveLength(5);
});

it('refuses other settings, and leaves the folder as it was', async () => {
  const { out, run } = await finished();
  const whole = hashesIn(out);
  await expect(run({ seed: '1' })).rejects.toThrow(/its seed is "0", and here "1"/);
  await expect(run({ weakness: 'exceptions' })).rejects.toThrow(/its agent weakness is not set/);
  await expect(run({ limit: 1 })).rejects.toThrow(/its tasks are others/);
  await expect(evaluate(smallPack({ recipients: ['Other'] }), { out, ...SLOPPY })).rejects.toThrow(
    /pack_digest/,
  );
  expect(hashesIn(out)).toEqual(whole);
});

it.each([
  [(first) => `{"task_id\n${first}\n`, /line 1, cannot be read/],
  [(first) => `${first}\r${first}\r`, /line 1, cannot be read.*one JSON object on each line/s],
  [(first) => JSON.stringify([JSON.parse(first)], null, 2), /one JSON object on each line/],
  [(first) => `${first}\n{"task_id\n`, /line 2, cannot be read.*Delete that line/s],
  [(first) => `${first}\n${first}\n`, /line 2, repeats/],
  [(first) => `${first.replace('"version":1', '"version":2')}\n`, /version 2.*Upgrade/],
  [(first) => `${first.replace('train_0', 'stranger')}\n`, /not of this eval/],
])('names a damaged line, and loses nothing: %#', async (damage, message) => {
  const { run, file } = await finished({ policy: 'noop' });
  const damaged = damage(readFileSync(file, 'utf8').split('\n')[0]);
  writeFileSync(file, damaged);
  await expect(run()).rejects.toThrow(message);
  expect(readFileSync(file, 'utf8')).toBe(damaged);
});

it('reads lines longer than its buffer, and finds them again', async () => {
  const pack = smallPack({ edit: (task) => Object.assign(task, { brief: '語'.repeat(400_000) }) });
  const { out } = await finished({ policy: 'noop', rollouts: 1 }, pack);
  const read = [...readRollouts(out)];
  expect(read.map(({ rollout }) => rollout.brief.length)).toEqual(Array(4).fill(400_000));
  expect(readRolloutAt(out, read[2].place).task_id).toBe('train_2');
});

it("writes neither into the pack nor among someone's files", async () => {
  const [pack, out] = [smallPack(), scratch()];
  writeFileSync(join(out, 'summary.md'), 'Mine');
  await expect(evaluate(pack, { out, ...SLOPPY })).rejects.toThrow(/holds other files/);
  await expect(evaluate(pack, { out: join(pack, 'eval'), ...SLOPPY })).rejects.toThrow(/inside the pack/);
});

it.each([
  [{ uses: ['evaluate'] }, /does not allow the use "train"/],
  [{ expires: '2020-01-01' }, /ended on 2020-01-01/],
])('keeps to the terms %j', async (terms, message) => {
  await expect(finished({}, smallPack(terms))).rejects.toMatchObject({
    exitCode: 3,
    message: expect.stringMatching(message),
  });
});

it('scores saved calls again, against the keys as they are now', async () => {
  const { pack, out: from, file } = await finished();
  const same = scratch();
  expect(rescore(pack, { from, out: same }).rescored).toEqual({ changed: 0, diverged: 0 });
  expect(readFileSync(join(same, 'rollouts.jsonl'))).toEqual(readFileSync(file));

  const solution = await finished({ policy: 'solution', rollouts: 1 });
  const edit = (task, key) => {
    if (task.id === 'train_0') key.checks[0].rules[0].expected[0].amount++;
    if (task.id === 'train_1') task.items[0].facts.received = 'ten';
  };
  const out = scratch();
  expect(rescore(smallPack({ edit }), { from: solution.out, out }).rescored).toEqual({
    changed: 1,
    diverged: 1,
  });
  expect(linesOf(out).map(({ reward }) => reward)).toEqual([0.375, 1, 1, 1]);
  expect(() => rescore(pack, { from, out: from })).toThrow(/another --out/);
});

it('reports the gap between the halves, and lays nothing held out for training', async () => {
  const edit = (task, key) =>
    task.id.startsWith('heldout') && task.family === 'reconcile' && key.solution.pop();
  const train = await finished({ policy: 'solution' }, smallPack({ edit }));
  const { summary, out } = await finished(
    { policy: 'solution', split: 'heldout', compare: train.out },
    train.pack,
  );
  expect(summary.gap).toMatchObject({
    overall: { gap: { value: 0.5 } },
    by_family: { 'apply-cash': { gap: { value: 0 } }, reconcile: { gap: { value: 1 } } },
  });
  expect(readFileSync(join(out, 'summary.md'), 'utf8')).toContain('Training less held-out: 0.500');
  expect([train.out, out].map((folder) => existsSync(join(folder, 'signals')))).toEqual([true, false]);
  await expect(finished({ split: 'heldout', compare: train.out }, train.pack)).rejects.toThrow(/one agent/);
  await expect(finished({ compare: train.out }, train.pack)).rejects.toThrow(/also of the train half/);
});
