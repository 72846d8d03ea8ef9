import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { findFiles } from '../../../src/anonymise/model/files.js';
import { scratch, write } from '../../build/estates.js';

const FILES = { 'config.json': '{}', 'onnx/model.onnx': 'weights', 'onnx/tokenizer.json': '{"a":1}' };
afterEach(() => vi.unstubAllEnvs());

async function hub(files) {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    const body = files[url.replace('/acme/names/resolve/main/', '')];
    if (body === null)
      response.writeHead(200, { 'content-length': 99 }).write('cut', () => response.destroy());
    else response.writeHead(body ? 200 : 404).end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${server.address().port}`);
  vi.stubEnv('XDG_CACHE_HOME', scratch());
  return asked;
}

it('fetches a model once, and then needs no connection', async () => {
  const asked = await hub(FILES);
  const first = await findFiles('acme/names');
  expect(first).toMatchObject({ precision: 'fp32', tokenizer: { a: 1 } });
  asked.length = 0;
  expect(await findFiles('acme/names')).toEqual(first);
  expect(asked).toEqual([]);
});

it('does not keep a download that broke off', async () => {
  const files = { ...FILES, 'onnx/model.onnx': null };
  await hub(files);
  await expect(findFiles('acme/names')).rejects.toThrow(/model\.onnx could not be fetched/);
  Object.assign(files, FILES);
  expect((await findFiles('acme/names')).digest).toBe((await findFiles(write(scratch(), FILES))).digest);
});

it('says how to convert a model without ONNX weights', async () => {
  await hub({ 'config.json': '{}' });
  await expect(findFiles('acme/names')).rejects.toThrow(/python ".*convert-name-model\.py" "acme\/names"/);
});

it('prefers 8-bit weights, and tells models apart by their files', async () => {
  const folder = write(scratch(), FILES);
  const before = await findFiles(folder);
  const after = await findFiles(write(folder, { 'onnx/model_quantized.onnx': 'smaller' }));
  expect(after.precision).toBe('q8');
  expect(after.digest).not.toBe(before.digest);
});

it('refuses a folder that is not there', async () => {
  await expect(findFiles('../no/such')).rejects.toThrow(/neither a folder nor a Hugging Face name/);
});
