// A real worker process whose reader does as each file says. Arguments: the queue's folder of code, and the URL.
import { existsSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { isMainThread } from 'node:worker_threads';

async function run({ bytes }) {
  const [mood, detail] = Buffer.from(bytes.subarray(0, 200)).toString().split(' ');
  while (mood === 'hang');
  if (mood === 'throw') throw new Error(`bad table of ${detail}`);
  if (mood === 'flaky' && !existsSync(detail)) {
    writeFileSync(detail, '');
    throw new Error('out of luck');
  }
  if (mood === 'slow' || mood === 'deadly') await sleep(Number(detail));
  if (mood === 'deadly') process.kill(process.pid, 'SIGKILL');
  return [mood === 'echo' ? bytes : mood];
}

export const readJob = { module: import.meta.url, name: 'readJob', open: () => ({ run }) };

if (isMainThread) {
  const [code, url, version] = process.argv.slice(2);
  const { queueAddress } = await import(pathToFileURL(`${code}/address.js`));
  const { QueueWorker } = await import(pathToFileURL(`${code}/worker.js`));
  await QueueWorker.start(queueAddress(url), {
    jobs: 3,
    lockMs: 1000,
    log: console.log,
    kinds: [readJob],
    version,
  });
  console.log('ready');
}
