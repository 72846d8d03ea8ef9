import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { afterAll, expect, test } from 'vitest';
import { mineTasks } from '../../../src/domains/families.js';
import { DOMAINS } from '../../../src/domains/index.js';
import { TOOLS } from '../../../src/domains/tools.js';
import { applicationSchema } from '../../../src/model/application.js';
import { openWorld } from '../../../src/pack/world/open.js';
import { openEnvironment } from '../../../src/runtime/environment.js';
import { startEpisode } from '../../../src/runtime/episode.js';
import { APPLICATION_PREFIX } from '../../../src/runtime/tools/applications/signature.js';
import { registersOf } from '../../../src/tasks/generate/registers.js';
import { readSheets } from '../../../src/tasks/generate/sheets.js';
import { toolNamesOf } from '../../../src/tasks/generate/worklist.js';
import { started } from '../../runtime/servers/harness.js';
import { smallHalf } from '../../support/small-world.js';
import { halfOf, table } from './estate.js';

const small = smallHalf();
const world = openWorld(join(small.directory, 'world.sqlite'));
afterAll(() => world.close());

const fields = [
  ['date', 'date'],
  ['party', 'text'],
  ['amount', 'number'],
  ['paid', 'text'],
].map(([name, form], column) => ({
  ...{ name, label: name, column, form, type: name },
  key: name === 'paid' || undefined,
}));
const log = { name: 'log', title: 'Log', sources: [{ document: 'log', table: 0 }], fields };
const call = (verb, args, view = {}) =>
  startEpisode(
    world,
    { ...small.task, tools: toolNamesOf([log]), applications: [log], view: { ...small.task.view, ...view } },
    small.key,
  ).call(`app_log_${verb}`, args);
const found = (...args) => call('find', ...args).result.rows.map(({ row }) => row);

test('filters, order and sums are typed and exact', () => {
  expect(found({ party: ' acorn FICTIONS', order_by: 'amount' })).toEqual(['row_2', 'row_0']);
  expect(found({ amount_min: 0.2, amount_max: '300.20', date_from: '2025-02-07', party: null })).toEqual([
    'row_1',
    'row_2',
  ]);
  expect(found({ order_by: 'paid', descending: true })).toEqual(['row_0', 'row_1', 'row_2']);
  expect(call('total', { sum: 'amount', group_by: 'party' }).result).toMatchObject({
    sum: '1500.5',
    groups: [
      { value: 'Acorn Fictions', rows: 2, sum: '1500.3' },
      { value: 'Bramble Fictions', rows: 1, sum: '0.2' },
    ],
  });
  expect(call('get', { paid: 'settled' }).result.cells.amount).toBe('1200.10');
});

test.each([
  ['find', { date_to: '01/02/2025' }, 'YYYY-MM-DD'],
  ['find', { amount_min: '1,200' }, 'plain decimal'],
  ['find', { colour: 'red' }, 'colour'],
  ['total', { sum: 'party' }, 'amount'],
  ['get', {}, 'Give paid'],
])('%s refuses %j', (verb, args, words) => {
  expect(call(verb, args).error).toContain(words);
});

test('the tools see only the view', () => {
  expect(found({})).toEqual(['row_0', 'row_1', 'row_2']);
  expect(found({}, { hide: ['row_1'] })).toEqual(['row_0', 'row_2']);
  expect(found({}, { hide: ['log'] })).toEqual([]);
  expect(call('get', { paid: 'cheque' })).toEqual(call('get', { paid: 'never written' }));
  expect(call('get', { paid: 'cheque' }, { before: undefined }).result.row).toBe('row_1');
  const blank = [{ document: 'log', table: 0, top: 0, bottom: 0, left: 2, right: 2 }];
  expect(call('total', { sum: 'amount' }, { blank }).result.sum).toBe('300.4');
});

test('no table or heading can take the name of a tool or a parameter', () => {
  const headings = ['page', 'Constructor', '__proto__', 'Day from', '語', 'sum'].map((name) => [
    name,
    'text',
    'other',
  ]);
  const rows = (mark) =>
    Array.from({ length: 6 }, (_, n) => [
      `2025-01-0${n + 1}`,
      ...headings.map((_, column) => `${mark}${column}${n}`),
    ]);
  const paths = ['search.csv', 'Other/search.csv', '語.csv', `${'long name '.repeat(20)}.csv`];
  const half = halfOf(
    paths.map((path, n) => table(`t${n}`, path, [['Day', 'date', 'date'], ...headings], rows(n))),
  );
  const applications = registersOf(readSheets(half)).map(({ application }) =>
    applicationSchema.parse(application),
  );
  const tools = toolNamesOf(applications);
  expect(new Set(tools).size).toBe(8);
  expect(new Set(applications.map(({ title }) => title)).size).toBe(4);
  for (const name of tools) expect(name).toMatch(/^app_\w{1,60}$/);
  expect([...TOOLS.keys()].filter((name) => name.startsWith(APPLICATION_PREFIX))).toEqual([]);
  const episode = startEpisode(
    half.world,
    { ...small.task, tools, applications, view: { hide: [], show: [], inbox: [] } },
    small.key,
  );
  const finder = episode.tools.find(({ name }) => name.endsWith('_find'));
  expect(Object.keys(finder.parameters.properties)).toHaveLength(2 + headings.length + 3);
  expect(episode.call(finder.name, { page: 1 }).result.total).toBe(6);
});

test('a stored task is served with its tools, over HTTP and MCP', async () => {
  const half = halfOf();
  const [{ task, key }] = mineTasks(half.world, half.evidence, {
    split: 'train',
    families: [],
    generate: { 'tool-graph': { tasks: 1 } },
  }).proven;
  writeFileSync(join(half.directory, 'tasks.jsonl'), JSON.stringify(task));
  writeFileSync(join(half.directory, 'keys.jsonl'), JSON.stringify(key));
  const { url, send } = await started({}, openEnvironment(half.directory, DOMAINS.tools));
  const episode = `/episodes/${(await send('/episodes', { task_id: task.id })).body.episode_id}`;
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StreamableHTTPClientTransport(new URL(`${url}${episode}/mcp`)));
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(task.tools);
  for (const { tool, arguments: args, at, gives } of key.proof.walk) {
    const { result } = (await send(`${episode}/tools/${tool}`, args)).body;
    expect(gives).toContain(at.reduce((part, name) => part[name], result));
    expect(JSON.parse((await client.callTool({ name: tool, arguments: args })).content[0].text)).toEqual(
      result,
    );
  }
  await client.callTool({ name: 'report_answer', arguments: key.solution[0].arguments });
  await client.close();
  expect((await send(`${episode}/score`)).body.reward).toBe(1);
});
