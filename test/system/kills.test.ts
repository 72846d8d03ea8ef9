import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import fc from 'fast-check';
import { beforeAll, expect, it, vi } from 'vitest';
import { hashesIn, readManifest } from '../../src/pack/manifest.js';
import { scratch, write } from '../build/folders.js';
import { buildArguments, deskwork, sampled, smallEstate, until } from './support/product.js';

vi.setConfig({ testTimeout: 900_000 });

// DESKWORK_KILLS=20 is the full proof.
const KILLS = Number(process.env.DESKWORK_KILLS ?? 3);
const SEED = Number(process.env.DESKWORK_SEED ?? 1);
const PUBLISHING_STEPS = 14;
const DIE_AT_STEP = `--import ${JSON.stringify(resolve('test/system/support/die-at-step.mjs'))}`;

interface Unbroken {
  folder: string;
  /** The output of the batch before, if there is one. */
  from?: string;
  out: string;
  /** How long each stage took. The first is the start, before any line of progress. */
  stages: { name: string; ms: number }[];
}

const unbroken: Unbroken[] = [];
const packOf = (out?: string) =>
  out && existsSync(join(out, 'pack')) ? hashesIn(join(out, 'pack')) : undefined;

function outputLike(from?: string) {
  const out = join(scratch(), 'out');
  if (from) cpSync(from, out, { recursive: true });
  return out;
}

async function buildUnbroken(folder: string, from?: string): Promise<Unbroken> {
  const out = outputLike(from);
  const run = deskwork(buildArguments(folder, out));
  const starts = new Map([['', performance.now()]]);
  run.child.stderr.on('data', (lines) => {
    for (const [name] of String(lines).matchAll(/^[^:\n]+/gm))
      if (!starts.has(name)) starts.set(name, performance.now());
  });
  const { code, output } = await run.ended;
  expect(code, output).toBe(0);
  const times = [...starts.values(), performance.now()];
  return {
    folder,
    from,
    out,
    stages: [...starts.keys()].map((name, at) => ({ name, ms: times[at + 1] - times[at] })),
  };
}

function stored(out: string) {
  const database = new Database(join(out, 'private/workspace.sqlite'));
  const rows = (sql) => database.prepare(sql).raw().all();
  const state = {
    digests: rows('SELECT digest FROM batches ORDER BY number').flat(),
    surrogates: rows('SELECT * FROM surrogates ORDER BY original'),
    split: rows("SELECT value FROM state WHERE name GLOB 'split*' ORDER BY name"),
  };
  database.close();
  return state;
}

beforeAll(async () => {
  unbroken.push(await buildUnbroken(smallEstate()));
  const grown = sampled(smallEstate(), [
    ['Bank/Statements', 12],
    ['Purchases/Invoices/Inkerwell', 8],
  ]);
  unbroken.push(await buildUnbroken(grown, unbroken[0].out));
});

it('makes of a grown folder a new batch with its own report, the same surrogates and the same split', () => {
  const { out } = unbroken[1];
  const [first, second] = [1, 2].map((batch) =>
    JSON.parse(readFileSync(join(out, `batches/${batch}/report.json`), 'utf8')),
  );
  expect([first.intake.files, second.intake.files]).toEqual([36, 50]);
  expect(second.split).toMatchObject({ generation: 1, cut: first.split.cut, canary: first.split.canary });
  expect(stored(out).surrogates).toEqual(expect.arrayContaining(stored(unbroken[0].out).surrogates));
  const subjects = (place, half) =>
    readFileSync(join(place, 'pack', half, 'tasks.jsonl'), 'utf8')
      .split('\n')
      .flatMap((line) => (line ? JSON.parse(line).subjects : []));
  const [trained, heldOut] = ['train', 'heldout'].map((half) => subjects(unbroken[0].out, half));
  expect(trained.length + heldOut.length).toBeGreaterThan(0);
  expect(subjects(out, 'train').filter((id) => heldOut.includes(id))).toEqual([]);
  expect(subjects(out, 'heldout').filter((id) => trained.includes(id))).toEqual([]);
});

// Each kill falls at random within its own slice of the build, so that together they cover it.
const moments = fc
  .sample(fc.noBias(fc.nat(999)), { seed: SEED, numRuns: KILLS })
  .map((draw, number) => ({ number, share: (number + draw / 1000) / KILLS }));
const PUBLISHING_FROM = 0.7;

async function killed({ folder, stages }: Unbroken, out: string, share: number) {
  if (share >= PUBLISHING_FROM) {
    const step = Math.floor((PUBLISHING_STEPS * (share - PUBLISHING_FROM)) / (1 - PUBLISHING_FROM));
    return deskwork(buildArguments(folder, out), { NODE_OPTIONS: DIE_AT_STEP, DIE_AT_STEP: `${step}` }).ended;
  }
  const place = (stages.length * share) / PUBLISHING_FROM;
  const { name, ms } = stages[Math.floor(place)];
  // A build that outruns its kill dies at its first step of publishing, so every kill lands.
  const run = deskwork(buildArguments(folder, out), { NODE_OPTIONS: DIE_AT_STEP, DIE_AT_STEP: '0' });
  await until(name, () => run.over || run.output.includes(name));
  await sleep(ms * (place % 1));
  return run.stop();
}

it.each(moments)('ends in the bytes of an unbroken build after kill $number', async ({ number, share }) => {
  const wanted = unbroken[number % 2];
  const out = outputLike(wanted.from);
  const { signal, output } = await killed(wanted, out, share);
  expect(signal, output).toBe('SIGKILL');
  console.log(`Batch ${(number % 2) + 1} killed in: ${output.trim().split('\n').at(-1) || 'Starting'}`);
  expect([undefined, packOf(wanted.from), packOf(wanted.out)]).toContainEqual(packOf(out));

  const rerun = await deskwork(buildArguments(wanted.folder, out)).ended;
  expect(rerun.code, rerun.output).toBe(0);
  expect(packOf(out)).toEqual(packOf(wanted.out));
  const [now, then] = [stored(out), stored(wanted.out)];
  // A batch that was recorded before the kill stands, and the rerun repeats it.
  expect({ ...now, digests: [...new Set(now.digests)] }).toEqual(then);
  const batches = readdirSync(join(out, 'batches')).sort();
  expect(batches.map((batch) => readManifest(join(out, 'batches', batch)).digest)).toEqual(now.digests);
  expect(readdirSync(join(out, 'private'))).toEqual(readdirSync(join(wanted.out, 'private')));
});

it("refuses a second build while the first lives, and keeps a killed first build's own key and readings", async () => {
  const out = outputLike();
  const args = ['build', unbroken[0].folder, '--out', out];
  const first = await deskwork(args).says(/Learning names/);
  first.child.kill('SIGSTOP');
  expect(await deskwork(args).ended).toMatchObject({
    code: 2,
    output: expect.stringContaining('Another build'),
  });
  await first.stop();
  const key = readFileSync(join(out, 'private/key'), 'utf8');
  // No thread can start with this, so the rerun passes only if it reads nothing.
  const noThreads = `--import "data:text/javascript,import t from 'node:worker_threads';import m from 'node:module';t.Worker=null;m.syncBuiltinESMExports()"`;
  const rerun = await deskwork(args, { NODE_OPTIONS: noThreads }).ended;
  expect(rerun.code, rerun.output).toBe(0);
  expect(readFileSync(join(out, 'private/key'), 'utf8')).toBe(key);
});

it('sets aside a file that crashed the whole process, in every later build', async () => {
  const folder = write(sampled(scratch(), []), {
    'a.txt': 'The doors came.',
    'b.txt': 'This file is deadly.',
  });
  const out = outputLike();
  const NODE_OPTIONS = `--require ${JSON.stringify(resolve('test/system/support/deadly-file.cjs'))}`;
  const build = () => deskwork([...buildArguments(folder, out), '--jobs', '1'], { NODE_OPTIONS }).ended;
  expect((await build()).signal).toBe('SIGKILL');
  for (const _ of ['second', 'third']) {
    expect(await build()).toMatchObject({ code: 5 });
    expect(readFileSync(join(out, 'private/report.html'), 'utf8')).toContain('it ended the whole process');
    expect(JSON.parse(readFileSync(join(out, 'pack/report.json'), 'utf8')).intake.used).toBe(1);
  }
});
