import { once } from 'node:events';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { writeManifest } from '../../src/pack/manifest.js';
import { smallHalf } from '../support/small-world.js';

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'deskwork-loop-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const linesOf = (folder, file = 'rollouts.jsonl') =>
  readFileSync(join(folder, file), 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Four tasks in each half, of two families. In each, the fifth payment is an exception. `edit` changes a task and its key. */
export function smallPack({ edit = (_task, _key) => {}, ...terms } = {}) {
  const pack = scratch();
  const half = smallHalf();
  for (const split of ['train', 'heldout']) {
    const keyed = [0, 1, 2, 3].map((n) => {
      const { task, key } = structuredClone(half);
      Object.assign(task, {
        id: `${split}_${n}`,
        family: n < 2 ? 'apply-cash' : 'reconcile',
        cases: [`${split}_case_${n}`],
      });
      key.id = task.id;
      key.checks[4].exception = true;
      key.proof.heuristics = {
        "the clerk's guess": key.solution.slice(0, 1),
        ...(n === 0 && { 'all but one': key.solution.slice(1) }),
      };
      edit(task, key);
      return { task, key };
    });
    mkdirSync(join(pack, split));
    copyFileSync(join(half.directory, 'world.sqlite'), join(pack, split, 'world.sqlite'));
    for (const part of ['task', 'key'])
      writeFileSync(
        join(pack, split, `${part}s.jsonl`),
        keyed.map((own) => `${JSON.stringify(own[part])}\n`).join(''),
      );
  }
  rmSync(half.directory, { recursive: true });
  writeManifest(pack, {
    rights_id: 'rights_1',
    uses: ['train', 'evaluate'],
    recipients: [],
    splits: ['train', 'heldout'],
    ...terms,
  });
  return pack;
}

export const RIGHT_CALLS = [1, 2, 3, 4, 5].map((n) => [
  'allocate',
  JSON.stringify({ line: `pay${n}`, invoice: `inv${n}`, amount: `${n}0.00` }),
]);

export const completion = (calls, { content = null, finish_reason = 'stop' } = {}) => ({
  body: {
    choices: [
      {
        finish_reason,
        message: {
          content,
          tool_calls: calls.map(([name, given]) => ({ id: 'same', function: { name, arguments: given } })),
        },
      },
    ],
    usage: { prompt_tokens: 100, completion_tokens: 10 },
  },
});

export const solved = () => completion([...RIGHT_CALLS, ['finish', '{}']]);

/** On loopback. `script` gives `{status, headers, body}`, 'hang' or 'drop' for each request. */
export async function scriptedEndpoint(script) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const seen = { url: request.url, headers: request.headers, body: await json(request) };
    const answer = await script(seen.body, requests.push(seen) - 1);
    if (answer === 'hang') return;
    if (answer === 'drop') return void response.destroy();
    const { status = 200, headers, body = '' } = answer;
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { model: 'scripted', baseUrl: `http://127.0.0.1:${server.address().port}/v1`, requests };
}
