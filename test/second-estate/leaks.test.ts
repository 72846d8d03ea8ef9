import { chmodSync, cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, expect, it } from 'vitest';
import type { Truth } from '../../samples/generator/truth.js';
import { type BuildResult, build } from '../../src/index.js';
import { findLeaks } from '../support/leaks.js';
import { generateSecondEstate } from './index.js';

const scratch = mkdtempSync(join(tmpdir(), 'deskwork-second-'));
let truth: Truth;
let built: BuildResult;

beforeAll(async () => {
  const [estate, keyFile] = [join(scratch, 'estate'), join(scratch, 'key')];
  truth = await generateSecondEstate(estate);
  writeFileSync(keyFile, '61'.repeat(32));
  built = await build(estate, { out: join(scratch, 'out'), keyFile, jobs: 1 });
});
afterAll(() => rmSync(scratch, { recursive: true }));

it('leaves no identifier in any byte or decoded text of the pack', () => {
  expect(findLeaks(built.pack!, truth.identifiers)).toEqual([]);
});

it('does not get there by withholding the estate', () => {
  const { used, duplicates } = built.report.intake;
  expect(used + duplicates).toBeGreaterThanOrEqual(0.9 * truth.files.length);
});

it('would find every identifier if the pack held it', () => {
  const spoilt = join(scratch, 'spoilt');
  cpSync(built.pack!, spoilt, { recursive: true });
  const file = join('train', 'world.sqlite');
  chmodSync(join(spoilt, file), 0o600);
  const world = new Database(join(spoilt, file));
  world.exec('CREATE TABLE planted (text)');
  for (const { value } of truth.identifiers)
    world.prepare('INSERT INTO planted VALUES (?)').run(value.toUpperCase());
  world.close();
  const found = findLeaks(spoilt, truth.identifiers).filter((leak) => leak.file === file);
  expect(found.map(({ identifier }) => identifier).sort()).toEqual(
    truth.identifiers.map(({ value }) => value).sort(),
  );
});
