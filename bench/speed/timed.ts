import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { sum } from '../../src/model/collections.js';

/** In seconds. */
export interface Cost {
  wall: number;
  cpu: number;
}

/** Node cannot ask what a child has used, and the shell's `times` can: its second line is the children's. */
const SHELL = '"$@"; status=$?; times >&3; exit $status';

/** Each job has a core, so libraries that start threads of their own would only spin. */
const ONE_THREAD = { OMP_NUM_THREADS: '1', OMP_THREAD_LIMIT: '1', OPENBLAS_NUM_THREADS: '1' };

/** Runs a program to its end, and counts the processes that it starts too. */
export async function timed(
  command: string[],
  { input = '', accepted = [0] }: { input?: string; accepted?: number[] } = {},
): Promise<Cost & { stdout: string }> {
  const started = performance.now();
  const child = spawn('sh', ['-c', SHELL, 'sh', ...command], {
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    env: { ...process.env, ...ONE_THREAD },
  });
  // A program that ends without reading its input is reported by its status.
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, times, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    text(child.stdio[3] as Readable),
    once(child, 'close'),
  ]);
  if (!accepted.includes(status)) {
    throw new Error(`${command.join(' ')} ended with status ${status}:\n${stderr.slice(-800)}`);
  }
  const children = [...times.matchAll(/(\d+)m([\d.]+)s/g)].slice(2);
  const cpu = sum(children.map(([, minutes, seconds]) => 60 * Number(minutes) + Number(seconds)));
  return { wall: (performance.now() - started) / 1000, cpu, stdout };
}
