import { setImmediate } from 'node:timers/promises';
import { thisMachine } from '../executors/size.js';
import { startThread, threadMainBeside } from '../thread.js';
import { errorFrom, explainDeath, type Failure } from './failures.js';
import { Bench, type Order } from './shifts.js';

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

/** A heap that has grown this large is handed back slowly, and a new thread costs little beside what filled it. */
const LARGE_HEAP = 96 * 2 ** 20;

/** Its thread is replaced when it turns to other work with a large heap. */
export function threadHand(): Hand {
  let thread = oneThread();
  let work: string | undefined;
  let closed = false;
  return {
    async run(order) {
      if (order.shift && order.shift.name !== work && thread.heap > LARGE_HEAP) {
        await thread.close();
        if (!closed) thread = oneThread();
      }
      work = order.shift?.name ?? work;
      return thread.run(order);
    },
    close() {
      closed = true;
      return thread.close();
    },
  };
}

/** `heap` is in bytes, after the last order. */
function oneThread(): Hand & { heap: number } {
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
  worker.on('message', (reply: { result?: unknown; failure?: Failure; heap?: number }) => {
    hand.heap = reply.heap ?? 0;
    if (reply.failure) waiting?.reject(errorFrom(reply.failure));
    else waiting?.resolve(reply.result);
  });
  const hand: Hand & { heap: number } = {
    heap: 0,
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
  return hand;
}
