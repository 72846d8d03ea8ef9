import { getHeapStatistics } from 'node:v8';
import { parentPort } from 'node:worker_threads';
import { describeFailure } from './failures.js';
import { Bench, type Order } from './shifts.js';

const bench = new Bench();
parentPort?.on('message', (order: Order) => {
  try {
    parentPort?.postMessage({ result: bench.run(order), heap: getHeapStatistics().total_heap_size });
  } catch (error) {
    parentPort?.postMessage({ failure: describeFailure(error) });
  }
});
