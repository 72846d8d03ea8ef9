import { expect, it } from 'vitest';
import { ContextFull, chatClient, EndpointFault } from '../../../src/loop/model/chat.js';
import { completionsUrl, isHosted, publicBaseUrl } from '../../../src/loop/model/endpoint.js';
import { completion, scriptedEndpoint } from '../support.js';

const TERMS = { uses: ['train'] };
const REQUEST = { messages: [{ role: 'user', content: 'Hello' }], maxTokens: 5 };
const HELLO = completion([], { content: 'Hello' });

async function client(answers, options = {}, terms = TERMS) {
  const { requests, ...endpoint } = await scriptedEndpoint((_, n) => answers[n]);
  const waits = [];
  const chat = chatClient({ ...endpoint, ...options }, terms, async (ms) => void waits.push(ms));
  return { ask: () => chat(REQUEST), waits, requests };
}

// These addresses are only parsed.
it.each([
  ['http://localhost:8080/v1', false],
  ['http://127.1/v1', false],
  ['http://[0:0:0:0:0:0:0:1]:80', false],
  ['http://127.0.0.1.example/v1', true],
  ['http://localhost.example/v1', true],
  ['http://models.example/#@127.0.0.1', true],
  ['http://192.168.0.2/v1', true],
  ['http://0.0.0.0/v1', true],
])('%s is hosted: %s', (baseUrl, hosted) => {
  expect(isHosted(completionsUrl(baseUrl))).toBe(hosted);
});

it('makes a client for a hosted endpoint only where the terms allow it', () => {
  const endpoint = { model: 'any', baseUrl: 'https://models.example/v1' };
  expect(() => chatClient(endpoint, TERMS)).toThrow(expect.objectContaining({ exitCode: 3 }));
  expect(chatClient(endpoint, { uses: ['hosted-model'] })).toBeTypeOf('function');
});

it('keeps secrets out of the address that is stored', () => {
  expect(publicBaseUrl('https://models.example/v1/chat/completions/?key=1')).toBe(
    'https://models.example/v1',
  );
  expect(() => completionsUrl('http://user:word@localhost')).toThrow(/user or password/);
  expect(() => completionsUrl('localhost:8080')).toThrow(/http or https/);
});

it('follows no redirect', async () => {
  const elsewhere = await scriptedEndpoint(() => HELLO);
  const { ask } = await client([
    { status: 307, headers: { location: `${elsewhere.baseUrl}/chat/completions` } },
  ]);
  await expect(ask()).rejects.toThrow(/no redirect is followed/);
  expect(elsewhere.requests).toEqual([]);
});

it('reaches localhost by name', async () => {
  const { model, baseUrl } = await scriptedEndpoint(() => HELLO);
  const chat = chatClient({ model, baseUrl: baseUrl.replace('127.0.0.1', 'localhost') }, TERMS);
  expect((await chat(REQUEST)).text).toBe('Hello');
});

it('backs off twice as long each time, or as long as it is told', async () => {
  const throttled = { status: 429, headers: { 'retry-after': '30' } };
  const { ask, waits } = await client([
    { status: 503 },
    'drop',
    { body: '<html>' },
    { body: { choices: [] } },
    throttled,
    HELLO,
  ]);
  expect((await ask()).text).toBe('Hello');
  expect(waits.slice(0, 4).map((ms) => Math.floor(Math.log2(ms / 500)))).toEqual([0, 1, 2, 3]);
  expect(waits[4]).toBe(30_000);
});

it('gives up after its retries, and at once on a request that is refused', async () => {
  const down = await client(Array(9).fill({ status: 500 }), { retries: 2 });
  await expect(down.ask()).rejects.toBeInstanceOf(EndpointFault);
  const refused = await client([{ status: 400 }]);
  await expect(refused.ask()).rejects.toBeInstanceOf(EndpointFault);
  expect([down.requests.length, refused.requests.length]).toEqual([3, 1]);
});

it.each([
  [401, /Check the key/],
  [404, /base URL/],
])('stops the run on status %i', async (status, message) => {
  const { ask } = await client([{ status }]);
  await expect(ask()).rejects.toMatchObject({ exitCode: 2, message: expect.stringMatching(message) });
});

it('sends nothing once the pack has expired', async () => {
  const { ask, requests } = await client([HELLO], {}, { ...TERMS, expires: '2020-01-01' });
  await expect(ask()).rejects.toMatchObject({ exitCode: 3 });
  expect(requests).toEqual([]);
});

it("takes the limit's newer name when told, and estimates tokens that are not counted", async () => {
  const { ask, requests } = await client([
    {
      status: 400,
      body: "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
    },
    { body: { choices: [{ message: { content: 'x'.repeat(386) } }] } },
  ]);
  expect((await ask()).tokens.completion).toBe(100);
  expect(requests[1].body).toEqual({
    model: 'scripted',
    messages: REQUEST.messages,
    max_completion_tokens: 5,
  });
});

it('lets no extra field undo a budget', async () => {
  await expect(client([], { extraBody: { max_tokens: 9 } })).rejects.toThrow(/may not set "max_tokens"/);
});

const refused = (status, message, more = {}) => ({ status, body: { error: { message, ...more } } });

it.each([
  ['a full shared cache', refused(500, 'Context size has been exceeded.')],
  [
    'a limit per minute',
    refused(429, 'You exceeded your current quota, please check your plan and billing details.'),
  ],
  ['throttling', refused(429, 'Too many input tokens, please wait.')],
  ...['abort', 'aborted', 'insufficient_system_resource'].map((finish_reason) => [
    finish_reason,
    completion([], { content: 'Half a', finish_reason }),
  ]),
])("takes %s for the server's fault, and tries again", async (_, answer) => {
  expect((await (await client([answer, HELLO])).ask()).text).toBe('Hello');
  const error = await (await client([answer], { retries: 0 })).ask().catch((thrown) => thrown);
  expect(error.constructor).toBe(EndpointFault);
});

it.each([
  [
    'Gemini',
    refused(400, 'The input token count (9000) exceeds the maximum number of tokens allowed (8192).'),
  ],
  ['Vertex', refused(400, 'the input token count is 9000 but model only supports up to 8192')],
  ['xAI', refused(400, "This model's maximum prompt length is 8192 but the request contains 9000 tokens.")],
  ['Groq', refused(400, 'Please reduce the length of the messages or completion.')],
  [
    'llama.cpp',
    refused(500, 'the request exceeds the available context size', { type: 'exceed_context_size_error' }),
  ],
])('knows an overflow from %s', async (_, answer) => {
  await expect((await client([answer])).ask()).rejects.toBeInstanceOf(ContextFull);
});

it.each([
  refused(429, 'You exceeded your current quota.', { code: 'insufficient_quota' }),
  refused(429, 'Your team has either used all available credits or reached its monthly spending limit.'),
  refused(429, 'Suspended.', { type: 'exceeded_current_quota_error' }),
])('stops the run for lack of credit: $body.error.message', async (answer) => {
  const { ask, requests } = await client([answer, HELLO]);
  await expect(ask()).rejects.toMatchObject({
    exitCode: 2,
    message: expect.stringContaining("account's credit"),
  });
  expect(requests).toHaveLength(1);
});

it.each([
  "'max_tokens' or 'max_completion_tokens' is too large: 4096. This model's maximum context length is 8192 tokens",
  'maximum context length is 8192 tokens. However, you requested 11096 tokens (7000 in the messages, 4096 in the completion)',
  'maximum context length is 8192 tokens. However, you requested 4096 output tokens and your prompt contains at least 4097',
])('lowers the limit until it fits, when vLLM says "%s"', async (message) => {
  let room = 1192;
  const { requests, ...endpoint } = await scriptedEndpoint(({ max_tokens }) =>
    max_tokens > room ? refused(400, message) : HELLO,
  );
  const ask = () => chatClient(endpoint, TERMS)({ ...REQUEST, maxTokens: 4096 });
  expect((await ask()).text).toBe('Hello');
  expect(requests.map(({ body }) => body.max_tokens)).toEqual([4096, 2048, 1024]);
  room = 0;
  await expect(ask()).rejects.toBeInstanceOf(ContextFull);
});
