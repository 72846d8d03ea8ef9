import { expect, it } from 'vitest';
import { chatClient, EndpointFault } from '../../../src/loop/model/chat.js';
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
