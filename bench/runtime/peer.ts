import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { listen } from '../../src/runtime/servers/listen.js';
import type { Started } from '../../test/labs/support/commands.js';
import { NEMO_GYM, pythonEnvironment } from '../../test/labs/support/python.js';

const EXAMPLE = 'example_session_state_mgmt';
const PATIENCE_SECONDS = 180;

/** NeMo Gym's example of a server with sessions, started as Gym starts it. It does not use Ray. */
export async function startPeer(): Promise<Started> {
  const python = await pythonEnvironment('nemo-gym', [NEMO_GYM]);
  const packages = await python.run('python', ['-c', 'import site; print(site.getsitepackages()[0])']);
  const { url, close } = await listen(() => {}, { port: 0, host: '127.0.0.1' });
  await close();
  const address = { host: '127.0.0.1', port: Number(new URL(url).port) };
  const config = {
    // Required, though a resources server never calls it.
    head_server: address,
    dry_run: false,
    [EXAMPLE]: { resources_servers: { [EXAMPLE]: { entrypoint: 'app.py', domain: 'agent', ...address } } },
  };
  const child = spawn('python', [join(packages.trim(), 'resources_servers', EXAMPLE, 'app.py')], {
    env: {
      ...process.env,
      ...python.env,
      NEMO_GYM_CONFIG_DICT: JSON.stringify(config),
      NEMO_GYM_CONFIG_PATH: EXAMPLE,
    },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const closed = once(child, 'close');
  const stop = async (): Promise<void> => {
    child.kill();
    await closed;
  };
  for (let second = 0; second < PATIENCE_SECONDS && child.exitCode === null; second++) {
    if (await fetch(url).catch(() => undefined)) return { url, pid: child.pid ?? 0, stop };
    await setTimeout(1000);
  }
  await stop();
  throw new Error("NeMo Gym's example server did not start.");
}
