import { request } from 'node:http';
import { connect } from 'node:net';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { openUntilExpiry } from '../../../src/pack/open.js';
import { key, smallPack, started, TOKEN, TRAINER, task } from './harness.js';

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test("with a token, an episode's id gives its tools and nothing more", async () => {
  const { send, get, start, solve } = await started({ token: TOKEN });
  const episode = await start(TRAINER);
  await solve(`${episode}/tools`);
  const refused = [
    await send('/episodes', { task_id: task.id }),
    await send(`${episode}/score`),
    await send(episode, {}, {}, 'DELETE'),
    await get(`${episode}/writes`),
    await get('/tasks'),
    await get('/status'),
    await send('/seed_session', { task_id: task.id }),
    await send('/verify', { task_id: task.id, responses_create_params: {}, response: {} }),
  ];
  expect(refused.map(({ status }) => status)).toEqual(refused.map(() => 401));
  expect(JSON.stringify((await get(episode)).body)).not.toContain(task.id);
  for (const _ of [1, 2]) expect((await send(`${episode}/score`, {}, TRAINER)).body.reward).toBe(1);
});

test("dots in a tool's name do not lead to the scoring route", async () => {
  const { url, send, start } = await started();
  const episode = await start();
  for (const name of ['../score', '%2E%2e/score', '..\\score']) {
    // `fetch` would resolve the dots itself.
    const reply = await new Promise((resolve) =>
      request(url, { method: 'POST', path: `${episode}/tools/${name}` }, resolve).end('{}'),
    );
    expect(reply.resume().statusCode).toBe(400);
  }
  expect((await send(`${episode}/tools/list_items`)).body).toHaveProperty('result');
});

test('another server rebuilds an episode from its writes, with the same write ids', async () => {
  const [first, second] = [await started(), await started()];
  const episode = await first.start();
  await first.send(`${episode}/tools/flag`, { item: 'pay1', reason: 'cannot_determine' });
  await first.send(`${episode}/tools/search`, { query: 'invoice' });
  await first.send(`${episode}/tools/undo`, { write: 'w9' });
  await first.solve(`${episode}/tools`);
  const saved = (await first.get(`${episode}/writes`)).body;
  expect(saved.replay.map(({ tool }) => tool)).toEqual(['flag', ...key.solution.map(({ tool }) => tool)]);

  const rebuilt = `/episodes/${(await second.send('/episodes', saved)).body.episode_id}`;
  await second.send(`${rebuilt}/tools/undo`, { write: 'w1' });
  expect((await second.send(`${rebuilt}/score`)).body.reward).toBe(1);
  expect((await first.send(`${episode}/score`)).body.reward).toBeLessThan(1);
});

test('a full server refuses, until an episode is scored or expires', async () => {
  const { send, get, start } = await started({ capacity: 2, idleSeconds: 60 });
  const [scored, idle] = [await start(), await start()];
  const another = () => send('/episodes', { task_id: task.id });
  expect(await another()).toMatchObject({ status: 503, body: { error: expect.stringMatching(/full/) } });
  await send(`${scored}/score`);
  expect((await get('/status')).body).toEqual({ live: 1, scored: 1, capacity: 2 });
  expect([(await another()).status, (await another()).status, (await get(idle)).status]).toEqual([
    200, 503, 200,
  ]);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 61_000 });
  expect([(await another()).status, (await get(idle)).status]).toEqual([200, 404]);
});

test('our own fault is flagged, and its episode never gets a reward', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const { send, start, solve, environment } = await started();
  const [hit, spared] = [await start(), await start()];
  await solve(`${spared}/tools`);
  environment.close();
  for (const path of [`${hit}/tools/list_documents`, `${hit}/score`])
    expect(await send(path)).toMatchObject({ status: 500, body: { fault: true } });
  expect((await send(`${spared}/score`)).body.reward).toBe(1);
});

test('a running server starts no episode after the last day of use', async () => {
  const { send } = await started({}, openUntilExpiry(smallPack({ expires: '2999-01-31' })));
  for (const [now, status] of [
    ['2999-01-31T23:59:00Z', 200],
    ['2999-02-01T00:01:00Z', 403],
  ]) {
    vi.useFakeTimers({ toFake: ['Date'], now: new Date(now) });
    expect((await send('/episodes', { task_id: task.id })).status).toBe(status);
  }
});

test('padded writes cannot make the server keep more than a few megabytes', async () => {
  const episode = (await started()).environment.start(task.id);
  const flag = () => episode.call('flag', { item: `pay1${' '.repeat(900_000)}`, reason: 'cannot_determine' });
  expect(Array.from({ length: 10 }, flag).filter((reply) => 'result' in reply)).toHaveLength(5);
  expect(episode.call('finish')).toHaveProperty('result');
});

test('no JSON on any described route is a fault, or harms another episode', async () => {
  const { send, get, start, solve } = await started();
  const bystander = await start();
  await solve(`${bystander}/tools`);
  const { paths } = (await get('/openapi.json')).body;
  const posts = Object.keys(paths).filter((path) => paths[path].post);
  expect(posts).toEqual(
    expect.arrayContaining(['/episodes', '/episodes/{id}/tools/{name}', '/verify', '/mcp']),
  );
  const names = fc.constantFrom(
    'task_id',
    'replay',
    'query',
    'item',
    'method',
    'params',
    'id',
    'response',
    '__proto__',
  );
  const bodies = fc.oneof(
    fc.jsonValue(),
    fc.dictionary(names, fc.oneof(fc.jsonValue(), fc.constant(task.id))),
  );
  for (const path of posts) {
    const episode = await start();
    for (const [body, tool] of fc.sample(fc.tuple(bodies, fc.constantFrom(...task.tools)), {
      numRuns: 25,
      seed: 1,
    })) {
      const reply = await send(
        path.replace('/episodes/{id}', episode).replace(/\{\w+\}/, tool),
        JSON.stringify(body),
      );
      expect(reply.status, `${path} ${JSON.stringify(body)}`).toBeLessThan(500);
    }
  }
  expect((await send(`${bystander}/score`)).body.reward).toBe(1);
});

test.each([
  [
    'a body that breaks off',
    'POST /episodes HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{"task',
    /^$|^HTTP.1.1 400/,
  ],
  ['no HTTP at all', '\0\0hello\r\n\r\n', /^HTTP.1.1 400/],
  ['CONNECT', 'CONNECT localhost:1 HTTP/1.1\r\nHost: localhost\r\n\r\n', /^HTTP.1.1 4/],
  ['a broken escape', 'POST /episodes/%zz/tools/%ff HTTP/1.1\r\nHost: localhost\r\n\r\n', /^HTTP.1.1 404/],
  ['HEAD', 'HEAD /health HTTP/1.1\r\nHost: localhost\r\n\r\n', /^HTTP.1.1 405/],
  [
    'an offer of HTTP/2',
    'POST /episodes HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: h2c\r\nContent-Length: 20\r\n\r\n{"task_id":"task_1"}',
    /^HTTP.1.1 200/,
  ],
])('the server outlives %s', async (_, bytes, reply) => {
  const logged = vi.spyOn(console, 'error');
  const { url, get } = await started();
  const socket = connect(Number(new URL(url).port), '127.0.0.1').end(bytes);
  let heard = '';
  for await (const chunk of socket) heard += chunk;
  expect(heard).toMatch(reply);
  expect((await get('/health')).status).toBe(200);
  expect(logged).not.toHaveBeenCalled();
});
