import { cpSync, existsSync, renameSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { beforeAll, expect, test } from 'vitest';
import { startWorkbench } from '../../../../src/review/workbench/server/index.js';
import { built, estate, scratch } from '../../../build/estates.js';
import { served } from './office.js';

const place = estate({ 'note.txt': 'The van is booked for the morning.\n' });
let api: Awaited<ReturnType<typeof served>>;
beforeAll(async () => {
  await built(place);
  api = await served(place.out, null);
});

/** Always to the workbench's own socket, whatever the headers claim. */
function statusOf(path: string, headers = {}, method = 'GET') {
  const { hostname, port } = new URL(api.url);
  return new Promise((resolve, reject) => {
    request({ hostname, port, path, method, headers }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end();
  });
}

test.each(['/', '/page.js', '/api/status', '/api/privacy/documents', '/api/overview/report'])(
  '%s needs the token, a local Host and no foreign Origin',
  async (path) => {
    const { search, origin, port } = new URL(api.url);
    expect(await statusOf(path + search)).toBe(200);
    expect(await statusOf(path + search, { Origin: origin })).toBe(200);
    for (const wrong of ['', '?token=', `${search}x`, search.slice(0, -1)])
      expect(await statusOf(path + wrong)).toBe(401);
    for (const Host of ['other.test', `other.test:${port}`, `localhost.other.test:${port}`])
      expect(await statusOf(path + search, { Host })).toBe(403);
    for (const Origin of ['http://other.test', 'null', 'http://127.0.0.1:1'])
      expect(await statusOf(path + search, { Origin })).toBe(403);
  },
);

test('a refused request changes nothing, and every answer carries the policy', async () => {
  const { origin, search, hostname } = new URL(api.url);
  expect(hostname).toBe('127.0.0.1');
  expect(await statusOf('/api/rebuild', {}, 'POST')).toBe(401);
  expect(await statusOf(`/api/rebuild${search}`, { Origin: 'http://other.test' }, 'POST')).toBe(403);
  expect((await api.get('status')).rebuild).toEqual({ state: 'idle' });
  for (const url of [api.url, origin, `${origin}/nowhere${search}`]) {
    const { headers } = await fetch(url);
    expect(headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(headers.get('cache-control')).toBe('no-store');
  }
});

test('says what is wrong with a request', async () => {
  await expect(api.post('decisions', { kind: 'harmless', text: 'van' })).rejects.toThrow(
    /400 Say who is reviewing/,
  );
  await expect(api.post('reviewer', { name: ' ', role: 'clerk', kind: 'person' })).rejects.toThrow(
    /400 name: It is empty/,
  );
  await expect(api.post('reviewer')).rejects.toThrow(/400 The request is not JSON/);
  await expect(api.get('privacy/terms?queue=standing&offset=-1')).rejects.toThrow(/400 offset/);
  expect((await api.get(`privacy/documents?search=${encodeURIComponent("%' OR 1=1 --")}`)).total).toBe(0);
  expect((await api.get('privacy/documents?search=_')).total).toBe(0);
  expect((await api.get('privacy/documents?search=VAN IS')).total).toBe(1);
});

test('says that its folder has gone or is another, makes none in its place, and goes on once it is back', async () => {
  const [away, other] = [join(scratch(), 'away'), join(scratch(), 'other')];
  const gone = /400 .* was deleted or moved while the workbench was open/;
  renameSync(place.out, away);
  await expect(api.get('status')).rejects.toThrow(gone);
  await expect(api.post('rebuild')).rejects.toThrow(gone);
  expect(existsSync(place.out)).toBe(false);
  cpSync(away, place.out, { recursive: true });
  await expect(api.post('decisions', { kind: 'harmless', text: 'van' })).rejects.toThrow(gone);
  renameSync(place.out, other);
  renameSync(away, place.out);
  expect(await api.get('status')).toMatchObject({ batch: 1, rebuild: { state: 'idle' } });
});

test('refuses a folder with no batch, and decisions from a later version', async () => {
  await expect(startWorkbench(scratch())).rejects.toThrow(/holds no batch/);
  const store = new Database(join(place.out, 'private', 'review.sqlite'));
  store.pragma('user_version = 99');
  store.close();
  await expect(startWorkbench(place.out)).rejects.toThrow(/format version 99.*Upgrade/);
  await expect(built(place)).rejects.toThrow(/format version 99/);
});
