import { expect, test, vi } from 'vitest';
import { ticketFor } from '../../../src/runtime/servers/guards.js';
import { key, started, TOKEN, task } from './harness.js';

const row = { task_id: task.id, responses_create_params: { input: [] } };
const finished = { ...row, response: { output: [] } };
const { send, get, solve } = await started();
const seeded = async (post = send, body = row) => ({ cookie: (await post('/seed_session', body)).cookie });

test('verify echoes the row, seals the session and can be repeated', async () => {
  const session = await seeded();
  await solve('/ng-rollout/7', session);
  for (const _ of [1, 2])
    expect((await send('/verify', finished, session)).body).toMatchObject({
      ...finished,
      reward: 1,
      mask_sample: false,
    });
  expect((await send('/undo', { write: 'w1' }, session)).status).toBe(400);
  expect((await send('/seed_session', row, session)).cookie).not.toBe(session.cookie);
});

test('no tool name scores, seals, frees or starts an episode, and each reply keeps the cookie', async () => {
  const session = await seeded();
  const own = `episodes/${session.cookie.split('=')[1]}`;
  const names = [
    'verify',
    'verify?x',
    'verify/',
    'ng-rollout/1/verify',
    'x/../verify',
    '%76erify',
    'seed_session',
  ];
  const others = ['close_session', 'episodes', `${own}/score`, `${own}/mcp`, 'mcp', 'health', ''];
  const before = (await get('/status')).body;
  for (const name of [...names, ...others]) {
    for (const body of [
      {},
      [],
      { ...finished, task_id: 'a guess' },
      row,
      { method: 'openenv/session/create' },
    ]) {
      const reply = await send(`/${name}`, body, session);
      expect(reply, name).toEqual({
        status: expect.any(Number),
        body: { error: expect.any(String) },
        ...session,
      });
    }
  }
  expect((await get('/status')).body).toEqual(before);
  await solve('', session);
  expect((await send('/verify', finished, session)).body.reward).toBe(1);
});

test("a ticket stands in for the token, for its own task and on Gym's routes only", async () => {
  const guarded = await started({ token: TOKEN });
  const ticket = ticketFor(TOKEN, task.id);
  expect((await guarded.send('/seed_session', { ...row, ticket: ticketFor(TOKEN, 'other') })).status).toBe(
    401,
  );
  expect((await guarded.send('/episodes', { ...row, ticket })).status).toBe(401);
  const session = await seeded(guarded.send, { ...row, ticket });
  await guarded.solve('', session);
  expect((await guarded.send('/verify', finished, session)).status).toBe(401);
  const { body } = await guarded.send('/verify', { ...finished, ticket }, session);
  expect([body.reward, body.ticket]).toEqual([1, undefined]);
});

test('a lost session is scored from its transcript only if the model saw the right replies', async () => {
  const session = await seeded();
  const output = [];
  for (const [n, call] of key.solution.entries()) {
    const { body } = await send(`/${call.tool}`, call.arguments, session);
    output.push(
      { type: 'function_call', call_id: `c${n}`, name: call.tool, arguments: JSON.stringify(call.arguments) },
      { type: 'function_call_output', call_id: `c${n}`, output: JSON.stringify(body) },
    );
  }
  const restarted = await started();
  const verify = async (items) =>
    (await restarted.send('/verify', { ...row, response: { output: items } }, session)).body;
  expect(await verify(output)).toMatchObject({ reward: 1, mask_sample: false });
  for (const items of [output.with(-1, { ...output.at(-1), output: '{"error":"lost"}' }), []])
    expect(await verify(items)).toMatchObject({ reward: 0, mask_sample: true, failure_kind: 'session_lost' });
});

test('our own fault masks the sample', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  const broken = await started();
  const session = await seeded(broken.send);
  broken.environment.close();
  expect(await broken.send('/list_documents', {}, session)).toMatchObject({ status: 500, ...session });
  expect((await broken.send('/verify', finished, session)).body).toMatchObject({
    mask_sample: true,
    failure_kind: 'verifier_error',
  });
  logged.mockRestore();
});

test('a named session is seeded once, and never after its close', async () => {
  const seed = (name, session = {}) =>
    send(
      '/seed_session',
      { resources_session_id: name, task_id: { task_id: '0' }, task_data: { task_id: task.id } },
      session,
    );
  const { cookie, body } = await seed('a');
  expect(body).toEqual({ resources_session_id: 'a' });
  expect([await seed('a'), await seed('a', { cookie })]).toMatchObject([
    { status: 200, cookie },
    { status: 200, cookie },
  ]);
  for (const name of ['a', 'a', 'never seeded']) {
    expect((await send('/close_session', { resources_session_id: name })).body).toEqual({
      resources_session_id: name,
    });
    expect((await seed(name)).status).toBe(409);
  }
  expect((await send('/list_items', {}, { cookie })).status).toBe(404);
});

test('masked samples stay out of the metrics', async () => {
  const verify_responses = [
    [0, 1],
    [0, 0],
    [1, 1],
    [1, 0, true],
  ].map(([_ng_task_index, reward, mask_sample]) => ({ _ng_task_index, reward, mask_sample }));
  const { body } = await send('/aggregate_metrics', { verify_responses });
  expect(body.key_metrics).toMatchObject({ 'mean/reward': 2 / 3, 'mean/mask_sample': 0.25 });
  expect(body.group_level_metrics.map((group) => group['mean/reward'])).toEqual([0.5, 1]);
});

test("a model cannot close another rollout's session", async () => {
  const { send } = await started();
  const seed = async (name) => {
    const body = { resources_session_id: name, task_id: { task_id: task.id }, task_data: {} };
    return { cookie: (await send('/seed_session', body)).cookie };
  };
  const [one, other] = [await seed('rollout-1'), await seed('rollout-2')];
  expect((await send('/close_session', { resources_session_id: 'rollout-2' }, one)).status).toBe(409);
  expect((await send('/list_items', {}, other)).status).toBe(200);
  expect((await send('/close_session', { resources_session_id: 'rollout-2' }, other)).status).toBe(200);
});
