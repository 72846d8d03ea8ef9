import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { beforeAll, expect, it } from 'vitest';
import { propose } from '../../../src/index.js';
import { Proposer } from '../../../src/loop/propose/proposer.js';
import { RightsError } from '../../../src/model/errors.js';
import { scratch } from '../../build/estates.js';
import { CLI } from '../../labs/support/commands.js';
import { completion, scriptedEndpoint } from '../support.js';
import { club, QUARTERS, SPENDING } from './club.js';

let pack: string;
beforeAll(async () => {
  ({ pack } = await club('train, evaluate'));
});

const WRONG = SPENDING.replace('in period)', 'in period) + 1');
const calling = (name, args) => completion([[name, JSON.stringify(args)]]);
const stop = completion([], { content: 'Done.' });
const lastOf = ({ body }) => body.messages.at(-1).content;

it("lets a model at an endpoint read, meet the gate's reply, and mend its file", async () => {
  const script = [
    calling('read', { path: 'minutes/2024-05-05.txt' }),
    completion([['submit', '{broken']]),
    calling('submit', { job: WRONG }),
    calling('submit', { job: SPENDING }),
    stop,
  ];
  const { requests, ...endpoint } = await scriptedEndpoint((_, at) => script[at]);
  expect(await propose(pack, { ...endpoint, out: scratch() })).toMatchObject({
    ending: 'done',
    jobs: 6,
    kinds: ['monthly-spending'],
    tokens: 550,
  });
  expect(requests[0].body.tools.map((tool) => tool.function.name)).toEqual([
    'guide',
    'list',
    'search',
    'read',
    'submit',
  ]);
  expect(requests.map(lastOf)).toEqual(
    [/## Formulas/, /spending last month/, /expected object/, /^Refused/, /^Accepted/].map((words) =>
      expect.stringMatching(words),
    ),
  );
});

it('keeps to its budget over several runs, and goes on from what was accepted', async () => {
  const { requests, ...endpoint } = await scriptedEndpoint((_, at) =>
    calling('submit', { job: at === 0 ? SPENDING : QUARTERS }),
  );
  const options = { ...endpoint, out: scratch(), maxTokens: 100 };
  expect(await propose(pack, options)).toMatchObject({ ending: 'tokens', jobs: 6 });
  await propose(pack, options);
  expect(requests).toHaveLength(1);
  expect(await propose(pack, { ...options, maxTokens: 10_000, maxSubmissions: 2 })).toMatchObject({
    ending: 'submissions',
    jobs: 9,
    tokens: 220,
  });
  expect(lastOf(requests[1])).toContain('- monthly-spending, from minutes/*.txt: 6 jobs');
});

it('starts a new conversation when the context is full', async () => {
  const full = {
    status: 400,
    body: { error: { message: "This model's maximum context length is 4096 tokens." } },
  };
  const script = [calling('submit', { job: SPENDING }), full, stop];
  const { requests, ...endpoint } = await scriptedEndpoint((_, at) => script[at]);
  expect(await propose(pack, { ...endpoint, out: scratch() })).toMatchObject({ ending: 'done', jobs: 6 });
  expect(requests.map(({ body }) => body.messages.length)).toEqual([2, 4, 2]);
});

it('shows an agent nothing without "hosted-model", unless its model is said to be local', () => {
  expect(() => new Proposer(pack, { model: 'agent' })).toThrow(RightsError);
  expect(() => new Proposer(pack, { model: 'agent', localModel: true, out: join(pack, 'jobs') })).toThrow(
    /inside the pack/,
  );
});

const command = (out) => [...CLI, 'propose', pack, '--model', 'agent', '--local-model', '--out', out];

it('offers the same tools over MCP', async () => {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [...command(scratch()), '--mcp', '--max-submissions', '2'],
    }),
  );
  try {
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
      'guide',
      'list',
      'search',
      'read',
      'submit',
    ]);
    const replies = [];
    for (const job of [WRONG, SPENDING, QUARTERS])
      replies.push(await client.callTool({ name: 'submit', arguments: { job } }));
    expect(replies.map(({ isError, content }) => [isError, content[0].text.slice(0, 10)])).toEqual([
      [true, 'Refused: n'],
      [false, 'Accepted: '],
      [true, 'The budget'],
    ]);
  } finally {
    await client.close();
  }
});

it('takes a job file on the command line, and exits with 4 if it is refused', () => {
  const run = (input) =>
    spawnSync(process.execPath, [...command(scratch()), 'submit', '-'], { input, encoding: 'utf8' });
  expect([run(SPENDING), run(WRONG)].map(({ status, stdout }) => [status, stdout.split(':')[0]])).toEqual([
    [0, 'Accepted'],
    [4, 'Refused'],
  ]);
});
