// npm run bench -- runtime [--pack FOLDER] [--stalls]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { exportPack } from '../../src/pack/exports/index.js';
import { openPack } from '../../src/pack/open.js';
import { readKeyedTasks } from '../../src/runtime/half-files.js';
import { type Started, startServer } from '../../test/labs/support/commands.js';
import { samplePack } from '../../test/labs/support/sample-pack.js';
import { concurrency, memory } from './crowd.js';
import type { Finding } from './measures.js';
import { startPeer } from './peer.js';
import { resetTime } from './reset.js';
import { stalls } from './stalls.js';
import { throughput } from './throughput.js';

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    options: { pack: { type: 'string' }, stalls: { type: 'boolean' } },
    allowPositionals: true,
  });
  const pack = values.pack ?? positionals[0] ?? (await samplePack());
  const environment = openPack(pack);
  const tasks = readKeyedTasks(join(pack, 'train'));
  const scratch = mkdtempSync(join(tmpdir(), 'deskwork-bench-'));
  try {
    // The server under test is the one that a lab gets.
    await exportPack(pack, { to: 'inspect', out: join(scratch, 'export') });
    const ours = (): Promise<Started> =>
      startServer(process.execPath, [join(scratch, 'export/runtime/deskwork.mjs'), 'serve', '--port', '0']);
    print(await using(ours, (server) => stalls(server, join(pack, 'train'), tasks)));
    if (values.stalls) return;
    print(
      await using(startPeer, (peer) => using(ours, (server) => throughput(server, peer, environment, tasks))),
    );
    print(await using(ours, (server) => memory(server, tasks)));
    print(await using(ours, (server) => concurrency(server, environment, tasks)));
    print(resetTime(join(pack, 'train'), scratch));
  } finally {
    environment.close();
    rmSync(scratch, { recursive: true });
  }
}

async function using(
  start: () => Promise<Started>,
  measure: (server: Started) => Promise<Finding>,
): Promise<Finding> {
  const server = await start();
  return measure(server).finally(server.stop);
}

function print({ lines, target, met }: Finding): void {
  console.log(`${lines.join('\n')}\n${met ? 'Met' : 'MISSED'}: ${target}\n`);
}
