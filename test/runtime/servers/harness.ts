import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { DOMAINS } from '../../../src/domains/index.js';
import { writeManifest } from '../../../src/pack/manifest.js';
import { openEnvironment } from '../../../src/runtime/environment.js';
import { serve } from '../../../src/runtime/servers/http.js';
import { smallHalf } from '../../support/small-world.js';

const { directory, task, key } = smallHalf();
export const scratch = mkdtempSync(join(tmpdir(), 'deskwork-servers-'));
export { key, task };

const cleanups = [directory, scratch].map((folder) => () => rmSync(folder, { recursive: true }));
afterAll(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
});

export const TOKEN = 'for the trainer';
export const TRAINER = { authorization: `Bearer ${TOKEN}` };

export async function started(options = {}, environment = openEnvironment(directory, DOMAINS.tools)) {
  const { url, close } = await serve(environment, { port: 0, ...options });
  cleanups.push(() => environment.close(), close);
  async function send(path, body = {}, headers = {}, method = 'POST') {
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    const response = await fetch(url + path, { method, headers, body: method === 'POST' ? text : undefined });
    const cookie = response.headers.get('set-cookie')?.split(';')[0];
    return { status: response.status, body: await response.json(), cookie };
  }
  return {
    url,
    environment,
    send,
    get: (path, headers = {}) => send(path, {}, headers, 'GET'),
    start: async (headers = {}) =>
      `/episodes/${(await send('/episodes', { task_id: task.id }, headers)).body.episode_id}`,
    async solve(prefix, headers = {}) {
      for (const call of key.solution) await send(`${prefix}/${call.tool}`, call.arguments, headers);
    },
  };
}

/** A pack whose held-out task differs from its training task in id and brief. */
export function smallPack(terms = {}, change = (line) => line) {
  const pack = mkdtempSync(join(scratch, 'pack-'));
  for (const split of ['train', 'heldout']) {
    cpSync(directory, join(pack, split), { recursive: true });
    for (const file of ['tasks.jsonl', 'keys.jsonl'].map((name) => join(pack, split, name))) {
      const text = change(readFileSync(file, 'utf8'));
      writeFileSync(
        file,
        split === 'train' ? text : text.replaceAll(task.id, 'held_back').replace('Allocate', 'Apply'),
      );
    }
  }
  writeManifest(pack, {
    rights_id: 'r',
    uses: ['train', 'evaluate'],
    recipients: [],
    splits: ['train', 'heldout'],
    ...terms,
  });
  return pack;
}
