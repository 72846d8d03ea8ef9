import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { evaluate } from '../../../src/loop/eval/evaluate.js';
import { rescore } from '../../../src/loop/eval/rescore.js';
import {
  completion,
  linesOf,
  RIGHT_CALLS,
  scratch,
  scriptedEndpoint,
  smallPack,
  solved,
} from '../support.js';

async function played(script, options = {}, pack = smallPack()) {
  const { requests, ...endpoint } = await scriptedEndpoint(script);
  const out = scratch();
  const again = () => evaluate(pack, { out, ...endpoint, task: ['train_0'], retries: 0, ...options });
  return { summary: await again(), rollouts: linesOf(out), requests, out, pack, again };
}

it('gets through throttling, a time-out and malformed calls to a full reward', async () => {
  const deep = `{"a":${'['.repeat(20_000)}${']'.repeat(20_000)}}`;
  const answers = [
    { status: 429, headers: { 'retry-after': '0' } },
    completion([
      ['allocate', '{"line": "pay1'],
      ['allocate', '[1]'],
      ['search', deep],
      ['no such tool', '{}'],
      [null, null],
    ]),
    'hang',
    completion(
      [
        ['list_items', ''],
        ['read_document', { document: 'inv1' }],
      ],
      { content: 'Let me look.' },
    ),
    solved(),
  ];
  const options = { retries: 1, timeoutSeconds: 3, apiKey: 'a-secret-key', extraBody: { top_p: 0.5 } };
  const { summary, rollouts, requests, out, pack } = await played((_, n) => answers[n], options);
  expect(rollouts).toMatchObject([
    { reward: 1, masked: false, ending: 'finished', tokens: { prompt: 300, completion: 30 } },
  ]);
  expect(summary.calls).toEqual({ made: 13, malformed: 3, refused: 2 });
  expect(rollouts[0].steps[0]).toMatchObject({ arguments: '{"line": "pay1', malformed: true });
  expect(rollouts[0].steps[5]).toMatchObject({ turn: 1, text: 'Let me look.', result: { total: 5 } });

  const { url, headers, body } = requests.at(-1);
  expect([url, headers.authorization, body.top_p]).toEqual([
    '/v1/chat/completions',
    'Bearer a-secret-key',
    0.5,
  ]);
  const calls = body.messages.flatMap(({ tool_calls = [] }) => tool_calls);
  expect(calls.map((call) => typeof JSON.parse(call.function.arguments))).toEqual(Array(7).fill('object'));
  expect([...new Set(calls.map(({ id }) => id))]).toEqual(
    body.messages.flatMap(({ tool_call_id }) => tool_call_id ?? []),
  );
  expect(JSON.stringify(requests[0].body)).not.toMatch(/inv\d/);
  expect(rescore(pack, { from: out, out: scratch() }).rescored).toEqual({ changed: 0, diverged: 0 });
});

it('masks a fault, keeps the key out of every file, and plays only that rollout again', async () => {
  const script = (_, n) => (n === 1 ? { status: 500, body: 'a-secret-key broke it' } : solved());
  const { summary, rollouts, requests, out, again } = await played(script, {
    rollouts: 3,
    concurrency: 1,
    apiKey: 'a-secret-key',
  });
  expect(rollouts[1]).toMatchObject({
    masked: true,
    reward: null,
    advantage: 0,
    ending: 'endpoint_fault',
    fault: expect.stringContaining('status 500'),
  });
  expect(summary.overall).toMatchObject({ masked: 1, reward: { value: 1 } });
  for (const file of readdirSync(out).filter((name) => name !== 'signals'))
    expect(readFileSync(join(out, file), 'utf8')).not.toContain('a-secret-key');
  expect((await again()).overall).toMatchObject({ rollouts: 3, masked: 0 });
  expect(requests).toHaveLength(4);
});

it('masks a fault of the runtime', async () => {
  const { rollouts } = await played(solved, {}, smallPack({ edit: (_, key) => key.checks.pop() }));
  expect(rollouts).toMatchObject([{ masked: true, reward: null, ending: 'runtime_fault' }]);
});

const FULL = { status: 400, body: { error: { message: 'the request exceeds the available context size' } } };
const reading = () => completion([['list_items', '{}']]);
const cutShort = () => completion([], { finish_reason: 'length' });

it.each([
  ['step_budget', { maxSteps: 3 }, reading, { reward: 0 }, 3],
  ['step_budget', { maxSteps: 5 }, solved, { reward: 1 }, 1],
  ['token_budget', { maxTokens: 25 }, reading, { reward: 0 }, 3],
  ['token_budget', { maxTokens: 10_000 }, cutShort, { reward: 0 }, 3],
  ['finished', {}, (_, n) => (n ? solved() : cutShort()), { reward: 1, tokens: { completion: 20 } }, 2],
  [
    'stopped',
    {},
    (_, n) => completion(n ? [] : RIGHT_CALLS, { content: 'Done.' }),
    { reward: 1, final_text: 'Done.' },
    2,
  ],
  ['context_full', {}, (_, n) => (n ? FULL : reading()), { reward: 0, masked: false }, 2],
  ['endpoint_fault', {}, () => FULL, { masked: true }, 1],
])('ends with %s under %j', async (ending, options, script, expected, asked) => {
  const { rollouts, requests } = await played(script, options);
  expect(rollouts).toMatchObject([{ ending, ...expected }]);
  expect(requests).toHaveLength(asked);
});

it('asks for no more tokens than are left', async () => {
  const { requests } = await played(reading, { maxTokens: 25, maxReplyTokens: 20 });
  expect(requests.map(({ body }) => body.max_tokens)).toEqual([20, 15, 5]);
});

it('plays as many at once as it is told, and no more', async () => {
  const waiting = [];
  let most = 0;
  const script = () =>
    new Promise((answer) => {
      most = Math.max(most, waiting.push(answer));
      if (waiting.length === 3) setTimeout(() => waiting.splice(0).map((own) => own(solved())), 30);
    });
  const { summary } = await played(script, { rollouts: 9, concurrency: 3 });
  expect([most, summary.overall.reward.value]).toEqual([3, 1]);
});

it('stops when the endpoint stays down', async () => {
  await expect(played(() => 'drop', { rollouts: 100 })).rejects.toThrow(/failed 20 rollouts in a row/);
});

it("sends the assistant's message back as it came", async () => {
  const message = {
    role: 'assistant',
    content: [{ type: 'text', text: 'Let me look.' }],
    reasoning: 'The queue comes first.',
    reasoning_details: [{ type: 'reasoning.encrypted', id: 'first', data: 'c2VhbGVk' }],
    tool_calls: [
      {
        id: 'first',
        type: 'function',
        function: { name: 'list_items', arguments: '{ }' },
        extra_content: { google: { thought_signature: 'c2lnbmVk' } },
      },
    ],
  };
  const first = { body: { choices: [{ message: { ...message, function_call: null } }] } };
  const { requests, rollouts } = await played((_, n) => (n ? solved() : first));
  expect(requests[1].body.messages[2]).toEqual(message);
  expect(rollouts[0].steps[0].reasoning).toBe(message.reasoning);
});
