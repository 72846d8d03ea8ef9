import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { writeEstate } from '../../bench/scale/estate/index.js';
import { InputError } from '../../src/model/errors.js';
import { check } from '../../src/pack/check.js';
import { hashesIn } from '../../src/pack/manifest.js';
import { built, estate, scratch, spendList } from '../build/estates.js';

// An estate this small would otherwise stay on one thread.
const pool = vi.hoisted(() => ({ size: 0 }));
vi.mock('../../src/build/executors/size.js', async (real) => ({
  ...(await real()),
  threadsAfterReading: () => pool.size,
}));

it('gives the same bytes on one thread and on two', { timeout: 900_000 }, async () => {
  const folder = join(scratch(), 'estate');
  await writeEstate(folder, 200);
  const packOn = async (size) => {
    pool.size = size;
    const { pack, report } = await built({ folder, out: join(scratch(), 'out') });
    expect(report.intake.documents).toBe(200);
    expect(report.halves.map(({ tasks }) => tasks > 5)).toEqual([true, true]);
    return pack;
  };
  const [one, two] = [await packOn(0), await packOn(2)];
  expect(hashesIn(two)).toEqual(hashesIn(one));
  expect(check(two).failures).toEqual([]);
});

it("keeps an error's kind and words when it comes from a thread", async () => {
  pool.size = 2;
  const [place, home] = [estate({ 'spend.csv': spendList() }), scratch()];
  const family =
    "{ id: 'broken', title: 'Broken', needs: 'nothing', mine() { throw new Error('no such column'); } }";
  writeFileSync(join(home, 'own.js'), `export default () => ({ families: [${family}] });`);
  writeFileSync(join(home, 'recipe.yaml'), 'version: 1\nextensions: [own.js]\n');
  const error = await built(place, { pipeline: join(home, 'recipe.yaml') }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(/"broken" failed:\nno such column/);
});
