import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { key, started, TOKEN, TRAINER, task } from './harness.js';

async function connected(url, headers = {}, query = '') {
  const socket = new WebSocket(`${url}/ws${query}`, { headers });
  await once(socket, 'open');
  async function say(message) {
    socket.send(typeof message === 'string' ? message : JSON.stringify(message));
    return JSON.parse((await once(socket, 'message'))[0]).data;
  }
  const call = (tool_name, args = {}) =>
    say({ type: 'step', data: { type: 'call_tool', tool_name, arguments: args } });
  return { socket, say, call };
}

test('finish pays once, and closing frees the episode', async () => {
  const { url, get } = await started();
  const { socket, say, call } = await connected(url);
  const { tools } = (await say({ type: 'step', data: { type: 'list_tools' } })).observation;
  expect(tools.map(({ name }) => name)).toEqual(task.tools);
  for (const solution of [key.solution, []]) {
    expect(await say({ type: 'reset' })).toEqual({
      observation: { brief: task.brief },
      reward: null,
      done: false,
    });
    for (const step of solution)
      expect(await call(step.tool, step.arguments)).toMatchObject({ reward: 0, done: false });
    expect(await call('finish')).toEqual({
      observation: { tool_name: 'finish', result: { finished: true }, error: null },
      reward: solution.length > 0 ? 1 : 0,
      done: true,
    });
    expect(await call('finish')).toMatchObject({ reward: 0, done: true });
  }
  socket.close();
  await vi.waitFor(
    async () => expect((await get('/status')).body).toMatchObject({ live: 0, scored: 0 }),
    20_000,
  );
});

test('bad messages get a code, and the episode goes on', async () => {
  const { say, call } = await connected((await started()).url);
  expect((await call('list_items')).code).toBe('SESSION_ERROR');
  await say({ type: 'reset', data: { seed: 7 } });
  for (const step of key.solution) await call(step.tool, step.arguments);
  for (const [message, code] of [
    ['{broken', 'INVALID_JSON'],
    ['null', 'VALIDATION_ERROR'],
    [{ type: 'score' }, 'UNKNOWN_TYPE'],
    [{ type: 'step', data: { type: 'reset' } }, 'VALIDATION_ERROR'],
    [{ type: 'reset', data: { task_id: 'unknown' } }, 'SESSION_ERROR'],
    [{ type: 'state', data: 'x'.repeat(2_000_000) }, 'VALIDATION_ERROR'],
  ])
    expect(await say(message)).toEqual({ code, message: expect.any(String) });
  expect((await call('reset')).observation.result.error).toMatch(/no such tool/);
  expect((await call('finish')).reward).toBe(1);
});

test('the socket and sessions need the token and an own origin; tool calls need neither', async () => {
  const { url, send } = await started({ token: TOKEN });
  await expect(connected(url)).rejects.toThrow(/401/);
  await expect(connected(url, { ...TRAINER, origin: 'https://example.com' })).rejects.toThrow(/403/);
  await expect(connected(url, TRAINER, '?session_id=unknown')).rejects.toThrow(/404/);
  const rpc = async (method, params, headers = {}) =>
    (await send('/mcp', { id: 1, method, params }, headers)).body;
  expect((await rpc('openenv/session/create', {})).error.message).toMatch(/Bearer/);
  const { session_id } = (await rpc('openenv/session/create', {}, TRAINER)).result;
  const { say, call } = await connected(url, TRAINER, `?session_id=${session_id}`);
  await say({ type: 'reset' });
  for (const step of key.solution)
    await rpc('tools/call', { session_id, name: step.tool, arguments: step.arguments });
  expect((await rpc('tools/call', { session_id, name: 'finish' })).result).toEqual({
    data: { finished: true },
  });
  expect((await call('finish')).reward).toBe(1);
});

test('a full server says so', async () => {
  const { url, start } = await started({ capacity: 1 });
  await start();
  expect((await (await connected(url)).say({ type: 'reset' })).code).toBe('CAPACITY_REACHED');
});
