import { copyFileSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterEach, expect, it, vi } from 'vitest';
import { hashesIn } from '../../src/pack/manifest.js';
import { built, documentsOf, estate, holding, mail } from './estates.js';

// Each test breaks one stage on purpose, to see the rescan catch what it lets through.
const faults = vi.hoisted(() => ({ missIn: undefined, afterHalf: undefined }));
afterEach(() => Object.assign(faults, { missIn: undefined, afterHalf: undefined }));

vi.mock('../../src/anonymise/index.js', async (original) => {
  const real = await original();
  const findSpans = (source, ...rest) =>
    source.document.path === faults.missIn ? [] : real.findSpans(source, ...rest);
  return { ...real, findSpans };
});
vi.mock('../../src/pack/mined-family.js', async (original) => {
  const real = await original();
  const joinFamilies = (directory, mined) => {
    const summary = real.joinFamilies(directory, mined);
    faults.afterHalf?.(directory);
    return summary;
  };
  return { ...real, joinFamilies };
});

const FILES = {
  'a.eml': mail({ id: '1', subject: 'Doors', body: 'The doors are ready.' }),
  'b.txt': 'Please ring Tobias Wrenfield about the stairs.',
};

/** It changes a copy, since the miner may still hold the world's own file locked. */
function inWorld(directory, sql) {
  const [file, copy] = [join(directory, 'world.sqlite'), join(directory, 'copy.sqlite')];
  copyFileSync(file, copy);
  const world = new Database(copy);
  world.exec(sql);
  world.close();
  renameSync(copy, file);
}

it('withholds a document in which a known name was missed', async () => {
  const place = estate(FILES);
  faults.missIn = 'b.txt';
  const { report, operatorReport } = await built(place);
  expect(report.intake.excluded).toEqual({ rescan: 1 });
  expect(holding(join(place.out, 'pack'), 'Wrenfield')).toEqual([]);
  expect(readFileSync(operatorReport, 'utf8')).toMatch(/Wrenfield.* still stood in it/);
});

it('withholds the document that a row of the finished pack names, and builds again', async () => {
  const place = estate(FILES);
  faults.afterHalf = (directory) =>
    inWorld(
      directory,
      `CREATE TABLE t AS SELECT document, '["Tobias \\u0057renfield"]' FROM segments WHERE text LIKE '%stairs%'`,
    );
  expect((await built(place)).report.intake.excluded).toEqual({ rescan: 1 });
  expect(documentsOf(place.out).map(({ path }) => path)).toEqual(['a.eml']);
});

it.each([
  [
    'an escaped line of JSON',
    (directory) => writeFileSync(join(directory, 'more.jsonl'), '{"a":["Tobias \\u0057renfield"]}\n'),
  ],
  [
    'a free page',
    (directory) =>
      inWorld(
        directory,
        "CREATE TABLE t (a); INSERT INTO t VALUES (' tobias.wrenfield@quillfeather.test '); DROP TABLE t",
      ),
  ],
])('fails when a name survives in %s, keeps the last pack, and quotes nothing', async (_, fault) => {
  const place = estate(FILES);
  await built(place);
  const pack = hashesIn(join(place.out, 'pack'));
  faults.afterHalf = fault;
  const error = await built(place, { newSplit: true }).catch((thrown) => thrown);
  expect(error.exitCode).toBe(4);
  expect(error.message).not.toMatch(/wrenfield|quillfeather/i);
  expect(readFileSync(join(place.out, 'private/rescan.txt'), 'utf8')).toMatch(/wrenfield|quillfeather/i);
  expect(hashesIn(join(place.out, 'pack'))).toEqual(pack);
});
