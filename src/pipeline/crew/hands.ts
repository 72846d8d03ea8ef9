import { setImmediate } from 'node:timers/promises';
import { startThread, threadMainBeside } from '../thread.js';
import { errorFrom, explainDeath, type Failure } from './failures.js';
import { Bench, type Order } from './shifts.js';
import { thisMachine } from './size.js';

/** Takes one order at a time. */
export interface Hand {
  run(order: Order): Promise<unknown>;
  close(): Promise<void>;
}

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
  // Node would stop a thread at 4 GB, however large the machine.
  const maxOldGenerationSizeMb = Math.floor(thisMachine().memory / 2 ** 20);
  const worker = startThread(threadMainBeside(import.meta.url), { maxOldGenerationSizeMb });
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
