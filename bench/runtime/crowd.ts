import { z } from 'zod';
import type { Call } from '../../src/model/task.js';
import type { Environment } from '../../src/runtime/environment.js';
import type { KeyedTask } from '../../src/runtime/half-files.js';
import type { Started } from '../../test/labs/support/commands.js';
import { type Connection, openConnections } from './client.js';
import { type Finding, inTurn, peakMegabytes } from './measures.js';

const LIVE_EPISODES = 10_000;
const MOST_MEGABYTES = 1000;
const ROLLOUTS = 1000;

const startedSchema = z.object({ episode_id: z.string() });
const scoreSchema = z.object({ reward: z.number() });
const statusSchema = z.object({ live: z.int() });

export async function start(connection: Connection, taskId: string): Promise<string> {
  const reply = await connection.post('/episodes', { task_id: taskId });
  return `/episodes/${startedSchema.parse(JSON.parse(reply)).episode_id}`;
}

async function play(connection: Connection, episode: string, calls: readonly Call[]): Promise<void> {
  for (const call of calls) await connection.post(`${episode}/tools/${call.tool}`, call.arguments);
}

async function liveEpisodes(server: Started): Promise<number> {
  return statusSchema.parse(await (await fetch(`${server.url}/status`)).json()).live;
}

/** Each episode holds its task's whole solution, and none is scored. */
export async function memory(server: Started, tasks: KeyedTask[]): Promise<Finding> {
  let [started, calls] = [0, 0];
  await Promise.all(
    (await openConnections(server.url, 32)).map(async (connection) => {
      while (started < LIVE_EPISODES) {
        const { task, key } = inTurn(tasks, started++);
        calls += key.solution.length;
        await play(connection, await start(connection, task.id), key.solution);
      }
      connection.close();
    }),
  );
  const [live, peak] = [await liveEpisodes(server), peakMegabytes(server.pid)];
  return {
    lines: [
      `${live} live episodes after ${calls} calls: the server's peak resident memory is ${Math.round(peak)} MB`,
    ],
    target: `${LIVE_EPISODES} live episodes in under 1 GB`,
    met: live === LIVE_EPISODES && peak < MOST_MEGABYTES,
  };
}

/** Rollouts of the same task do all, none or part of its solution, so that any mix-up changes a reward. */
export async function concurrency(
  server: Started,
  environment: Environment,
  tasks: KeyedTask[],
): Promise<Finding> {
  const connections = await openConnections(server.url, ROLLOUTS);
  const began = performance.now();
  const rollouts = await Promise.all(
    connections.map(async (connection, n) => {
      const { task, key } = inTurn(tasks, Math.floor(n / 4));
      const share = inTurn([1, 0, 0.5, 0.8], n);
      const calls = key.solution.slice(0, Math.floor(share * key.solution.length));
      return { connection, task, share, calls, episode: await start(connection, task.id) };
    }),
  );
  const live = await liveEpisodes(server);
  const rewards = await Promise.all(
    rollouts.map(async ({ connection, episode, calls }) => {
      await play(connection, episode, calls);
      const reply = await connection.post(`${episode}/score`, {});
      connection.close();
      return scoreSchema.parse(JSON.parse(reply)).reward;
    }),
  );
  const seconds = (performance.now() - began) / 1000;
  const right = rollouts.filter(({ task, share, calls }, n) => {
    if (Number.isInteger(share)) return rewards[n] === share;
    const alone = environment.start(task.id);
    for (const call of calls) alone.call(call.tool, call.arguments);
    return rewards[n] === alone.score().reward;
  }).length;
  return {
    lines: [
      `${live} rollouts at once, a connection each: ${right} rewards right, ${new Set(rewards).size} distinct values, ${seconds.toFixed(1)} s`,
    ],
    target: `${ROLLOUTS} concurrent rollouts with every reward right`,
    met: live === ROLLOUTS && right === ROLLOUTS,
  };
}
