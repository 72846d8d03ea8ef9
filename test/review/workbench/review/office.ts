import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { startWorkbench } from '../../../../src/review/workbench/server/index.js';
import { documentsOf, mail } from '../../../build/estates.js';

export const PERSON = { name: 'Wilhelmina Ashgrovely', role: 'privacy officer', kind: 'person' };
export const MODEL = { name: 'Test script', role: 'tester', kind: 'model' };

/** Names of the kinds that detection misses: hunter, blue door joinery and Cobbler. */
export const LEAKY_FILES = {
  'Mail/1.eml': mail({
    id: 'one',
    subject: 'the van',
    body: 'leave a note attn hunter about the van before noon.\nwe bought the frames from blue door joinery last week.',
  }),
  'Mail/2.eml': mail({
    id: 'two',
    subject: 'keys',
    body: 'the spare keys are with hunter until the end of the week.',
  }),
  'Notes/cobbler notes.txt': 'The order for the stairs is due at the end of the month.\n',
  'Notes/timber.txt':
    'We cut the treads from Sapele this time.\nKestrelby Timber Ltd sent it. We also buy from Dravonix Ltd.\n',
  'Notes/private.txt': 'The plan is to move the workshop in the spring.\n',
  'Notes/private copy.txt': 'The plan is to move the workshop in the spring.\n',
};

/** Every path and text that the pack holds. */
export function packText(out: string) {
  const documents = ['train', 'heldout'].flatMap((split) => documentsOf(out, split));
  return documents.map(({ path, text }) => `${path}\n${text}`).join('\n');
}

export const reportOf = (out: string) => JSON.parse(readFileSync(join(out, 'pack', 'report.json'), 'utf8'));

export function clientOf(url: string) {
  const { origin, searchParams } = new URL(url);
  const send = (method: string, path: string, body?: unknown) =>
    fetch(`${origin}/api/${path}`, {
      method,
      headers: { Authorization: `Bearer ${searchParams.get('token')}` },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
  const call = (method: string) => async (path: string, body?: unknown) => {
    const response = await send(method, path, body);
    const reply = await response.json();
    if (!response.ok) throw new Error(`${response.status} ${reply.error}`);
    return reply;
  };
  return { url, send, get: call('GET'), post: call('POST'), del: call('DELETE') };
}

const servers = [];
afterAll(() => Promise.all(servers.map((server) => server.close())));

export async function served(out: string, reviewer: object | null = PERSON) {
  const server = await startWorkbench(out);
  servers.push(server);
  const client = clientOf(server.url);
  if (reviewer) await client.post('reviewer', reviewer);
  return client;
}
