import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError, RightsError, VerificationError } from '../../../src/model/errors.js';
import { exportPack } from '../../../src/pack/exports/index.js';
import { filesIn, hashesIn } from '../../../src/pack/manifest.js';
import { ROOT, run, startServer } from '../../labs/support/commands.js';
import { key, scratch, smallPack, task } from './harness.js';

const pack = smallPack();
let made = 0;
async function exported(to, options = {}, from = pack) {
  const out = join(scratch, `export ${made++}`);
  await exportPack(from, { to, out, ...options });
  return out;
}
const holding = (folder, text) =>
  filesIn(folder).filter((path) => readFileSync(join(folder, path)).includes(text));
const post = async (url, body) => (await fetch(url, { method: 'POST', body: JSON.stringify(body) })).json();

test.each(['nemo-gym', 'verifiers', 'inspect', 'openenv', 'harbor'])(
  '%s has the training half alone, no path of this machine, and the same bytes each time',
  async (format) => {
    const out = await exported(format);
    expect(holding(out, task.brief)).not.toEqual([]);
    expect(['held_back', ROOT, scratch].flatMap((text) => holding(out, text))).toEqual([]);
    expect(readFileSync(join(out, 'README.md'), 'utf8')).toMatch(
      /```sh\n.+\n```[\s\S]*consent allows: train, evaluate/,
    );
    expect(readFileSync(join(out, 'README.md'), 'utf8')).toContain(
      'does not allow a model that a third party',
    );
    expect(readFileSync(join(out, 'LICENSE.md'), 'utf8')).toContain('Do not try to find out who');
    expect(hashesIn(await exported(format))).toEqual(hashesIn(out));
  },
);

test('the runtime runs away from the checkout, without the builder, and says when it must be installed', async () => {
  const runtime = join(await exported('inspect', { split: 'heldout' }), 'runtime');
  expect(
    filesIn(runtime).filter((path) =>
      /^pack\/train|tesseract|compromise|faker|pdfjs.*js$|esbuild/.test(path),
    ),
  ).toEqual([]);
  expect(readFileSync(join(runtime, 'LICENSES.txt'), 'utf8')).not.toMatch(/^(tesseract|compromise|@faker)/m);
  const command = [join(runtime, 'deskwork.mjs'), 'serve', '--port', '0'];
  const { url, stop } = await startServer(process.execPath, command);
  try {
    const { episode_id } = await post(`${url}/episodes`, { task_id: 'held_back', replay: key.solution });
    expect((await post(`${url}/episodes/${episode_id}/score`, {})).reward).toBe(1);
  } finally {
    await stop();
  }
  writeFileSync(join(runtime, 'node_modules/platform.txt'), 'another');
  await expect(run(process.execPath, command)).rejects.toThrow(/deskwork.mjs" install/);
});

test("Harbor's desk has no checks and no scoring, goes on after a restart, and text stays text", async () => {
  const evidence = `it's $(touch hit) \`touch hit\` "«name»"`;
  const flag = { tool: 'flag', arguments: { item: 'pay1', reason: 'cannot_determine', evidence } };
  const calls = JSON.stringify([flag, { tool: 'undo', arguments: { write: 'w1' } }]).slice(1, -1);
  const tricky = smallPack({}, (line) => line.replace('"solution":[', () => `"solution":[${calls},`));
  const out = await exported('harbor', {}, tricky);
  const folder = join(out, 'tasks', task.id);
  expect(holding(folder, '"anyOf":["inv1"]')).toEqual(['tests/runtime/task.json']);
  expect(readFileSync(join(folder, 'environment/Dockerfile'), 'utf8')).not.toMatch(/^(COPY|ADD)/m);

  const modules = join(await exported('inspect'), 'runtime/node_modules');
  for (const runtime of ['environment/desk/runtime', 'tests/runtime'])
    symlinkSync(modules, join(folder, runtime, 'node_modules'));
  const writes = join(out, 'writes.json');
  const desk = () =>
    startServer(process.execPath, [
      join(folder, 'environment/desk/runtime/deskwork.mjs'),
      'desk',
      '--port',
      '0',
      '--writes',
      writes,
    ]);
  const first = await desk();
  await run('sh', [join(folder, 'solution/solve.sh')], {
    cwd: out,
    env: { DESKWORK_DESK: first.url },
  }).finally(first.stop);
  const second = await desk();
  const replies = await Promise.all(
    ['score', 'episodes', 'verify', 'tools/score'].map((path) => post(`${second.url}/${path}`, {})),
  ).finally(second.stop);
  expect(replies.map(Object.keys)).toEqual(replies.map(() => ['error']));
  expect(JSON.parse(readFileSync(writes, 'utf8')).writes[0]).toEqual(flag);
  expect(existsSync(join(out, 'hit'))).toBe(false);

  const env = {
    DESKWORK_RUNTIME: join(folder, 'tests/runtime'),
    DESKWORK_WRITES: writes,
    DESKWORK_LOGS: out,
  };
  await run('sh', [join(folder, 'tests/test.sh')], { env });
  expect(readFileSync(join(out, 'reward.txt'), 'utf8')).toBe('1\n');
});

test('a refused export leaves nothing behind', async () => {
  const changed = smallPack();
  writeFileSync(join(changed, 'train/keys.jsonl'), '');
  const parent = join(scratch, 'refused');
  mkdirSync(parent);
  for (const [from, options, error] of [
    [smallPack({ expires: '2001-01-01' }), {}, RightsError],
    [smallPack({ uses: ['evaluate'] }), {}, RightsError],
    [smallPack({ uses: ['train'] }), { split: 'heldout' }, RightsError],
    [changed, {}, VerificationError],
    [pack, { name: '../up' }, InputError],
    [pack, { to: 'constructor' }, InputError],
    [pack, { out: join(pack, 'inside') }, InputError],
    [pack, { out: scratch }, InputError],
  ])
    await expect(exportPack(from, { to: 'inspect', out: join(parent, 'out'), ...options })).rejects.toThrow(
      error,
    );
  expect(readdirSync(parent)).toEqual([]);
});
