import type { Command } from 'commander';
import { counted } from '../../pack/report/figures.js';
import { examples, filled, printable, wholeNumber } from '../terminal.js';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

const URL_HELP = `
The URL is redis://[user@]host[:port][/db], rediss://… for TLS, or unix:///path.
After "?" it may have ca=FILE, cert=FILE and key=FILE, joined by "&".
Give the password in DESKWORK_QUEUE_PASSWORD, where "ps" does not show it.
DESKWORK_QUEUE_SECRET must be the same as the build's, and have at least 32 characters.`;

export function addWorker(program: Command): void {
  program
    .command('worker')
    .description('read files and make tasks for the builds on a queue, until stopped')
    .requiredOption('--queue <url>', 'the Redis or Valkey server that the builds use', filled)
    .option('--jobs <n>', 'jobs run at once (default: one per core, at most 8)', wholeNumber(1, 1024))
    .addHelpText('after', URL_HELP)
    .addHelpText(
      'after',
      examples(
        'worker --queue redis://queue.internal',
        'worker --queue "rediss://queue.internal:6380?ca=ca.pem" --jobs 16',
      ),
    )
    .action(async ({ queue, jobs }: { queue: string; jobs?: number }) => {
      const { queueAddress } = await import('../../build/executors/queue/address.js');
      const address = queueAddress(queue);
      const { QueueWorker } = await import('../../build/executors/queue/worker.js');
      const log = (line: string): void => console.error(printable(line));
      const worker = await QueueWorker.start(address, { jobs, log });
      const signal = nextSignal();
      console.log(
        `Worker ${worker.version} is ready on ${address.shown}, with ${counted(worker.slots, 'thread')}.`,
      );
      await signal;
      log('Finishing the jobs in hand. Another signal stops at once, and other workers take them.');
      await worker.stop();
      // BullMQ may still be waiting for a server that has gone.
      process.stdout.write(`Stopped after ${counted(worker.done, 'job')}.\n`, () => process.exit());
    });
}

function nextSignal(): Promise<void> {
  return new Promise((resolve) => {
    const heard = (): void => {
      for (const signal of SIGNALS) process.off(signal, heard);
      resolve();
    };
    for (const signal of SIGNALS) process.on(signal, heard);
  });
}
