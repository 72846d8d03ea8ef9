import { createRequire } from 'node:module';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { errorFrom, explainDeath, type Failure } from './failures.js';
import { Bench, type Order } from './shifts.js';

/** Takes one order at a time. */
export interface Hand {
  run(order: Order): Promise<unknown>;
  close(): Promise<void>;
}

const FROM_SOURCE = import.meta.url.endsWith('.ts');
const THREAD_MAIN = new URL(`./thread-main.${FROM_SOURCE ? 'ts' : 'js'}`, import.meta.url);

export function inlineHand(): Hand {
  const bench = new Bench();
  let closed = false;
  return {
    async run(order) {
      // Signals and progress get their turn between jobs.
      await setImmediate();
      if (closed) throw new Error('The build has stopped.');
      return bench.run(order);
    },
    async close() {
      closed = true;
      bench.close();
    },
  };
}

export function threadHand(): Hand {
  const worker = spawn();
  worker.stdout.resume();
  worker.stderr.resume();
  let waiting: { resolve(result: unknown): void; reject(error: Error): void } | undefined;
  let death: Error | undefined;
  const die = (error: Error): void => {
    death ??= error;
    waiting?.reject(death);
  };
  worker.on('error', (error) => die(explainDeath(error)));
  worker.on('exit', (code) => die(new Error(`A thread ended with code ${code}.`)));
  worker.on('message', (reply: { result?: unknown; failure?: Failure }) =>
    reply.failure ? waiting?.reject(errorFrom(reply.failure)) : waiting?.resolve(reply.result),
  );
  return {
    run: (order) =>
      new Promise((resolve, reject) => {
        if (death) return reject(death);
        waiting = { resolve, reject };
        worker.postMessage(order);
      }),
    async close() {
      await worker.terminate();
    },
  };
}

function spawn(): Worker {
  // Libraries print warnings that can quote a document, so the threads' output goes nowhere.
  const options = { stdout: true, stderr: true, execArgv: [] };
  if (!FROM_SOURCE) return new Worker(THREAD_MAIN, options);
  const api = createRequire(import.meta.url)
    .resolve('tsx/esm/api')
    .replace(/cjs$/, 'mjs');
  const [tsx, script] = [pathToFileURL(api), THREAD_MAIN].map((url) => JSON.stringify(url.href));
  const start = `import(${tsx}).then(({ register }) => register()).then(() => import(${script}));`;
  return new Worker(start, { ...options, eval: true });
}
