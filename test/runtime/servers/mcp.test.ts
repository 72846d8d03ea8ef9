import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, test } from 'vitest';
import { CLI } from '../../labs/support/commands.js';
import { key, scratch, smallPack, started, TOKEN, TRAINER, task } from './harness.js';

async function solveOver(transport) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  expect(client.getInstructions()).toBe(task.brief);
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(task.tools);
  for (const name of ['score', 'search'])
    expect((await client.callTool({ name, arguments: {} })).isError).toBe(true);
  for (const call of key.solution) await client.callTool({ name: call.tool, arguments: call.arguments });
  await client.close();
}

test('over HTTP, the address is all that the agent needs', async () => {
  const { url, send, get, start } = await started({ token: TOKEN });
  const episode = await start(TRAINER);
  await solveOver(new StreamableHTTPClientTransport(new URL(`${url}${episode}/mcp`)));
  expect((await send(`${episode}/score`, {}, TRAINER)).body.reward).toBe(1);
  const refused = [
    await send('/episodes/unknown/mcp'),
    await send(`${episode}/mcp`, {}, { origin: 'https://example.com' }),
    await get(`${episode}/mcp`),
  ];
  expect(refused.map(({ status }) => status)).toEqual([404, 403, 405]);
});

test('over stdio, the score is left in a file', async () => {
  const result = join(scratch, 'result.json');
  const args = [...CLI, 'serve', smallPack(), '--mcp', '--task', task.id, '--result', result];
  await solveOver(new StdioClientTransport({ command: process.execPath, args }));
  expect(JSON.parse(readFileSync(result, 'utf8'))).toMatchObject({
    task_id: task.id,
    reward: 1,
    replay: key.solution,
  });
});
