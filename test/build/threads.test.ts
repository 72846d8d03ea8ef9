import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { JobFailure } from '../../src/build/executors/executor.js';
import { ThreadExecutor } from '../../src/build/executors/threads.js';
import { scratch, write } from './folders.js';

const MOODY_READER = `
import { parentPort } from 'node:worker_threads';
parentPort.on('message', async ({ bytes }) => {
  const mood = Buffer.from(bytes).toString();
  while (mood === 'hang');
  if (mood === 'throw') throw new Error('bad table');
  if (mood === 'exit') process.exit(7);
  parentPort.postMessage([mood]);
});
parentPort.postMessage('ready');`;

const job = (text) => ({ bytes: Buffer.from(text), options: {} });
const executorOf = (code) => {
  const main = pathToFileURL(join(write(scratch(), { 'main.mjs': code }), 'main.mjs'));
  return new ThreadExecutor({ jobs: 2, secondsPerFile: 3, main });
};

it('lets a hang, a throw or an exit cost one job', async () => {
  const executor = executorOf(MOODY_READER);
  const moods = ['hang', 'a', 'throw', 'b', 'exit', 'c'];
  const outcomes = await Promise.all(moods.map((mood) => executor.run(job(mood)).catch((error) => error)));
  await executor.close();
  expect(outcomes.map((outcome) => (outcome instanceof JobFailure ? outcome.message : outcome))).toEqual([
    expect.stringContaining('over 3 seconds'),
    ['a'],
    expect.stringContaining('bad table'),
    ['b'],
    expect.stringContaining('code 7'),
    ['c'],
  ]);
});

it('does not blame a file when a thread cannot start', async () => {
  const executor = executorOf("throw new Error('broken install')");
  const error = await executor.run(job('a')).catch((thrown) => thrown);
  await executor.close();
  expect(error.message).toBe('broken install');
  expect(error).not.toBeInstanceOf(JobFailure);
});
