import { rmSync } from 'node:fs';
import { get } from 'node:http';
import { afterAll, expect, test, vi } from 'vitest';
import { DOMAINS } from '../../src/domains/index.js';
import { openEnvironment } from '../../src/runtime/environment.js';
import { EpisodePool } from '../../src/runtime/servers/episode-pool.js';
import { serve } from '../../src/runtime/servers/http.js';
import { smallHalf } from '../support/small-world.js';

const { directory, task, key } = smallHalf();
const environment = openEnvironment(directory, DOMAINS.tools);
const server = await serve(environment, { port: 0 });
afterAll(async () => {
  await server.close();
  environment.close();
  rmSync(directory, { recursive: true });
});

async function send(path, body, { url = server.url, ...init } = {}) {
  const response = await fetch(url + path, {
    method: 'POST',
    body: typeof body === 'string' ? body : JSON.stringify(body),
    ...init,
  });
  return { status: response.status, body: await response.json() };
}
const start = async () => `/episodes/${(await send('/episodes', { task_id: task.id })).body.episode_id}`;

test('episodes that run side by side keep their own writes', async () => {
  const [worked, idle] = await Promise.all([start(), start()]);
  await Promise.all(key.solution.map((call) => send(`${worked}/tools/${call.tool}`, call.arguments)));
  expect((await send(`${idle}/score`)).body).toMatchObject({ reward: 0, success: false });
  expect((await send(`${worked}/score`)).body).toMatchObject({ reward: 1, success: true });
  expect((await send(worked, undefined, { method: 'DELETE' })).status).toBe(200);
  expect((await send(`${worked}/score`)).status).toBe(404);
});

test('bad requests get a reason and leave the episode usable', async () => {
  const episode = await start();
  for (const [path, body, status] of [
    ['/episodes', { task_id: 'nope' }, 404],
    ['/episodes', [], 400],
    [`${episode}/tools/search`, '{broken', 400],
    [`${episode}/tools/search`, [1], 200],
    [`${episode}/tools/score`, {}, 200],
    [`${episode}/tools/constructor`, {}, 200],
    [`${episode}/tools/search`, { query: 'x'.repeat(1_100_000) }, 413],
  ]) {
    expect(await send(path, body)).toEqual({ status, body: { error: expect.any(String) } });
  }
  expect((await send(`${episode}/tools/list_items`)).body.result.total).toBe(5);
});

test('other origins and host names are refused', async () => {
  expect(
    (await send('/episodes', { task_id: task.id }, { headers: { origin: 'https://example.com' } })).status,
  ).toBe(403);
  const response = await new Promise((resolve) =>
    get(`${server.url}/health`, { headers: { host: 'example.com' } }, resolve),
  );
  expect(response.resume().statusCode).toBe(403);
});

test('a token guards all but the health route, and is required off loopback', async () => {
  await expect(serve(environment, { port: 0, host: '0.0.0.0' })).rejects.toThrow(/needs a token/);
  const { url, close } = await serve(environment, { port: 0, token: 'open sesame' });
  const status = async (token) =>
    (await send('/episodes', { task_id: task.id }, { url, headers: { authorization: `Bearer ${token}` } }))
      .status;
  expect([await status('guess'), await status('open sesame')]).toEqual([401, 200]);
  expect(await (await fetch(`${url}/health`)).json()).toEqual({ status: 'healthy' });
  await close();
});

test('a full pool refuses, until an idle episode expires', () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const pool = new EpisodePool({ capacity: 2, idleMs: 1000 });
  const [used, idle, refused] = [1, 2, 3].map(() => pool.add(environment.start(task.id)));
  vi.advanceTimersByTime(600);
  pool.get(used);
  vi.advanceTimersByTime(600);
  expect([refused, pool.get(idle)]).toEqual([undefined, undefined]);
  expect(pool.get(used)).toBeDefined();
  expect(pool.add(environment.start(task.id))).toBeDefined();
  vi.useRealTimers();
});
