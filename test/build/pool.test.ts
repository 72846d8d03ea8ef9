import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it, vi } from 'vitest';
import { defineJob, JobFailure } from '../../src/build/executors/executor.js';
import { ThreadPool } from '../../src/build/executors/pool.js';
import { PROCESS_CRASH, ProcessPool } from '../../src/build/executors/processes.js';
import { RenewablePool } from '../../src/build/executors/renewable.js';
import { scratch, write } from './folders.js';

const MOODY_READER = `
export const reader = { open: () => ({ run(mood) {
  console.warn('Wrenfield');
  while (mood === 'hang');
  if (mood === 'throw') throw new Error('bad table');
  if (mood === 'exit') process.exit(7);
  return [mood];
} }) };`;

function poolOf(code, options: object = { secondsPerFile: 3 }) {
  const module = pathToFileURL(join(write(scratch(), { 'main.mjs': code }), 'main.mjs')).href;
  const [pool, kind] = [new ThreadPool({ threads: 2, ...options }), defineJob(module, 'reader', vi.fn())];
  return { run: (input, setup?) => pool.run({ kind, setup, input }), close: () => pool.close() };
}

it('lets a hang, a throw or an exit cost one job', async () => {
  const executor = poolOf(MOODY_READER);
  const printed = vi.spyOn(process.stderr, 'write');
  const moods = ['hang', 'a', 'throw', 'b', 'exit', 'c'];
  const outcomes = await Promise.all(moods.map((mood) => executor.run(mood).catch((error) => error)));
  await executor.close();
  expect(printed.mock.calls.join()).not.toContain('Wrenfield');
  expect(outcomes.map((outcome) => (outcome instanceof JobFailure ? outcome.message : outcome))).toEqual([
    expect.stringContaining('over 3 seconds'),
    ['a'],
    expect.stringContaining('bad table'),
    ['b'],
    expect.stringContaining('code: 7'),
    ['c'],
  ]);
});

it('does not blame a file when a thread cannot start', async () => {
  const executor = poolOf("throw new Error('broken install')");
  const error = await executor.run('a').catch((thrown) => thrown);
  await executor.close();
  expect(error.message).toBe('broken install');
  expect(error).not.toBeInstanceOf(JobFailure);
});

it('opens a handler once for the jobs of one setup', async () => {
  const code = 'export const reader = { open: ({ from }) => ({ run: () => from++ }) };';
  const [executor, first, second] = [poolOf(code, { threads: 1 }), { from: 1 }, { from: 10 }];
  const counts = await Promise.all([first, first, second, second].map((setup) => executor.run('', setup)));
  await executor.close();
  expect(counts).toEqual([1, 2, 10, 11]);
});

it('says so when a job with no time limit runs out of memory', async () => {
  const code =
    'export const reader = { open: () => ({ run() { for (const all = []; ; ) all.push([{}]); } }) };';
  const executor = poolOf(code, { threads: 1, resourceLimits: { maxOldGenerationSizeMb: 32 } });
  await expect(executor.run('')).rejects.toThrow(/needs more memory/);
  await executor.close();
});

it('lets a crash of the whole process cost one job, where jobs run in processes', async () => {
  const code = MOODY_READER.replace(
    'return',
    "if (mood === 'die') process.kill(process.pid, 'SIGKILL'); return",
  );
  const kind = defineJob(
    pathToFileURL(join(write(scratch(), { 'a.mjs': code }), 'a.mjs')).href,
    'reader',
    vi.fn(),
  );
  const pool = new ProcessPool(1, 60);
  const outcomes = await Promise.all(
    ['die', 'a', 'throw'].map((input) => pool.run({ kind, setup: undefined, input }).catch((error) => error)),
  );
  await pool.close();
  expect(outcomes).toEqual([new JobFailure(PROCESS_CRASH), ['a'], expect.any(JobFailure)]);
});

it('hands over threads that have warmed up, and they then have no time limit', async () => {
  const code = `let runs = 0;
export const reader = { open: () => ({ run: (wait) => new Promise((done) => setTimeout(done, wait, ++runs)) }) };`;
  const module = pathToFileURL(join(write(scratch(), { 'main.mjs': code }), 'main.mjs')).href;
  const job = (input) => ({ kind: defineJob(module, 'reader', vi.fn()), setup: undefined, input });
  const pool = new ThreadPool({ threads: 1, secondsPerFile: 0.001 });
  await pool.run(job(0), undefined, 30);
  expect(pool.handOver()).toBeUndefined();
  for (let run = 1; run < 20; run++) await pool.run(job(0), undefined, 30);
  const heir = pool.handOver();
  await pool.close();
  expect(await heir.run(job(50))).toBe(21);
  await heir.close();
});

it('finishes the jobs in hand before it renews its threads, which then hold nothing of them', async () => {
  const code = `const seen = [];
    export const reader = { open: (setup) => ({ run: (input) => seen.push(setup.name + input) && seen }) };`;
  const module = pathToFileURL(join(write(scratch(), { 'main.mjs': code }), 'main.mjs')).href;
  const pool = new RenewablePool(() => new ThreadPool({ threads: 1 }));
  const job = { kind: defineJob(module, 'reader', vi.fn()), setup: { name: 'job ' } };
  const before = [1, 2].map((input) => pool.run({ ...job, input }));
  await pool.renew();
  const after = await pool.run({ ...job, input: 3 });
  await pool.close();
  expect([...(await Promise.all(before)), after]).toEqual([['job 1'], ['job 1', 'job 2'], ['job 3']]);
});

it('gives a job to the thread that has preloaded its module, under the time limit that is set later', async () => {
  const code = `import { writeFileSync } from 'node:fs';
writeFileSync(new URL('loaded', import.meta.url), 'x', { flag: 'ax' });
export const reader = { open: () => ({ run: (wait) => new Promise((done) => setTimeout(done, wait, 'read')) }) };`;
  const folder = write(scratch(), { 'main.mjs': code });
  const module = pathToFileURL(join(folder, 'main.mjs')).href;
  const job = (input) => ({ kind: defineJob(module, 'reader', vi.fn()), setup: undefined, input });
  const early = new ThreadPool({ threads: 1 });
  early.preload(module);
  await vi.waitUntil(() => existsSync(join(folder, 'loaded')), 30_000);
  const pool = early.withLimit(0.001);
  expect(await pool.run(job(0), undefined, 30)).toBe('read');
  await expect(pool.run(job(60_000))).rejects.toBeInstanceOf(JobFailure);
  await pool.close();
});
