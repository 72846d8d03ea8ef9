import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { executorOf } from '../../src/build/executors/index.js';
import { queueAddress } from '../../src/build/executors/queue/address.js';
import { connect } from '../../src/build/executors/queue/connection.js';
import { takeIn, withExecutor } from '../../src/build/read/index.js';
import { loadRecipe } from '../../src/build/recipe/index.js';
import { walk } from '../../src/build/scope/walk.js';
import { sum } from '../../src/model/collections.js';
import { FileCache, Workspace } from '../../src/workspace/index.js';

/** What a queue cannot spread: the CPU time of the build and of the server, while workers read a folder. */
export async function run([folder, queue]: string[]): Promise<void> {
  if (!folder || !queue) {
    console.error('Usage: npm run bench -- queue <folder> <url>, with a server and a worker running');
    process.exitCode = 2;
    return;
  }
  const redis = await connect(queueAddress(queue));
  const serverMs = async (): Promise<number> =>
    1000 *
    sum([...(await redis.info('cpu')).matchAll(/^used_cpu_(?:sys|user):(.*)/gm)].map(([, s]) => Number(s)));
  const directory = mkdtempSync(join(tmpdir(), 'deskwork-bench-'));
  const workspace = Workspace.open(directory);
  try {
    const [files, recipe] = [walk(folder), loadRecipe()];
    const megabytes = sum(files.map(({ location }) => statSync(location).size)) / 2 ** 20;
    await withExecutor(executorOf({ queue }), recipe, async (executor) => {
      const [serverBefore, before] = [await serverMs(), process.cpuUsage()];
      await takeIn(files, { cache: new FileCache(workspace.database), executor, recipe });
      const { user, system } = process.cpuUsage(before);
      const each = (ms: number): string => `${(ms / files.length).toFixed(1)} CPU-ms a file`;
      console.log(`${files.length} files, ${megabytes.toFixed(1)} MB`);
      console.log(
        `Build: ${each((user + system) / 1000)}\nServer: ${each((await serverMs()) - serverBefore)}`,
      );
    });
  } finally {
    redis.disconnect();
    workspace.close();
    rmSync(directory, { recursive: true });
  }
}
