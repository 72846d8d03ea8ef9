import { randomBytes } from 'node:crypto';
import { getRequestListener } from '@hono/node-server';
import { Output } from '../../../build/output/index.js';
import { finishStoppedBuild } from '../../../build/output/session.js';
import { listen, type RunningServer } from '../../../runtime/servers/listen.js';
import { createApp } from './app.js';
import { bundlePage } from './bundle.js';
import { Workbench } from './workbench.js';

/** Serves the workbench for a build's `--out`. The `url` holds the token. */
export async function startWorkbench(directory: string, port = 0): Promise<RunningServer> {
  await finishStoppedBuild(new Output(directory));
  const workbench = new Workbench(directory);
  try {
    const token = randomBytes(24).toString('base64url');
    const app = createApp(workbench, { token, script: await bundlePage() });
    const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
    const server = await listen(listener, { host: '127.0.0.1', port });
    return {
      url: `${server.url}/?token=${token}`,
      async close() {
        await server.close();
        await workbench.close();
      },
    };
  } catch (error) {
    await workbench.close();
    throw error;
  }
}
