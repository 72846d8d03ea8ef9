import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { InputError } from '../../../src/model/errors.js';
import { checkOcr, closeOcr } from '../../../src/read/ocr/index.js';
import { joinSplitAmounts } from '../../../src/read/ocr/numbers.js';
import { decodeWords } from '../../../src/read/ocr/pp-ocr/decode.js';
import { findModels } from '../../../src/read/ocr/pp-ocr/models.js';
import { LETTER, linesOf, pictureOf, read } from '../pdf/make.js';

afterAll(closeOcr);

function folderWith(files: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), 'deskwork-models-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
const SETTINGS = "PostProcess:\n  character_dict:\n  - '#'\n  - 0\n  - a\n";

describe('checkOcr', () => {
  it('passes the default engine and stops one that cannot load', async () => {
    await checkOcr();
    await expect(checkOcr({ engine: 'pp-ocr', model: folderWith({}) })).rejects.toThrow(InputError);
  });
});

describe('PP-OCR models', () => {
  it('are found in a flat folder and in a folder for each', async () => {
    const flat = folderWith({ 'v4_det.onnx': '', 'v4_rec.onnx': '', 'keys.txt': '\ufeffa\r\nb\r\n' });
    expect(await findModels(flat)).toEqual({
      detector: join(flat, 'v4_det.onnx'),
      recogniser: join(flat, 'v4_rec.onnx'),
      alphabet: ['a', 'b'],
    });
    const nested = folderWith({
      'det/inference.onnx': '',
      'det/inference.yml': '',
      'rec/inference.onnx': '',
      'rec/inference.yml': SETTINGS,
    });
    expect((await findModels(nested)).alphabet).toEqual(['#', '0', 'a']);
  });

  it('say what is missing', async () => {
    await expect(findModels(undefined)).rejects.toThrow(/needs a model/);
    await expect(findModels('./no/such/folder')).rejects.toThrow(/is not a folder/);
    await expect(findModels(folderWith({ 'det.onnx': '' }))).rejects.toThrow(/one recogniser.*holds none/);
  });

  it('are fetched from a hub once', async () => {
    let requests = 0;
    const hub = createServer(({ url = '' }, response) => {
      requests++;
      response.writeHead(url.includes('absent') ? 404 : 200).end(url.endsWith('.yml') ? SETTINGS : url);
    });
    await new Promise<void>((resolve) => hub.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => {
      hub.close();
      vi.unstubAllEnvs();
    });
    vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${(hub.address() as AddressInfo).port}`);
    vi.stubEnv('XDG_CACHE_HOME', folderWith({}));

    const models = await findModels('example/reader');
    expect(readFileSync(models.recogniser, 'utf8')).toBe('/example/reader/resolve/main/inference.onnx');
    expect(await findModels('example/reader')).toEqual(models);
    expect(requests).toBe(3);
    await expect(findModels('example/absent')).rejects.toThrow(/status 404/);
  });
});

describe('decoding', () => {
  it('merges repeated steps, keeps doubled letters and splits at a faint space', () => {
    const chances = { a: [0, 1, 0, 0], b: [0.2, 0, 0.8, 0], '-': [1, 0, 0, 0], '?': [0.9, 0, 0, 0.1] };
    const steps = [...'aab-b-?--a'].flatMap((step) => chances[step as keyof typeof chances]);
    const words = decodeWords({ data: Float32Array.from(steps), dims: [1, 10, 4] }, ['a', 'b']);
    expect(words).toMatchObject([
      { text: 'abb', from: 0, confidence: expect.closeTo(0.8) },
      { text: 'a', to: 1 },
    ]);
  });

  it('joins an amount split at its decimal mark, but not across a column gap', () => {
    const word = (text: string, left: number) => ({
      text,
      left,
      right: left + 15,
      baseline: 10,
      size: 10,
      box: { x: left, y: 0, width: 15, height: 10 },
    });
    const joined = joinSplitAmounts([word('72.', 0), word('50', 19), word('3.', 60), word('12', 99)]);
    expect(joined.map(({ text }) => text)).toEqual(['72.50', '3.', '12']);
  });
});

// Needs onnxruntime-node and a folder of models: see docs/scans.md.
const model = process.env.DESKWORK_TEST_OCR_MODEL;
describe.runIf(model)('PP-OCR itself', () => {
  it.each([0, 90, 180])('reads a page turned by %i degrees', async (angle) => {
    const picture = await sharp(await pictureOf(LETTER))
      .rotate(angle)
      .toBuffer();
    expect(linesOf((await read(picture, { ocr: { engine: 'pp-ocr', model } })).text)).toEqual(LETTER);
  });
});
