// Makes the pictures in docs/images from the fictional sample: npx tsx scripts/screenshots/main.ts [a build of it] [set]
import { cpSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { PACKAGE_ROOT } from '../../src/build/package-root.js';
import { build } from '../../src/review/batches.js';
import { openWorkbench } from '../../test/system/support/workbench.js';
import { deskShots } from './desk.js';
import { reviewShots } from './review.js';
import type { Studio } from './studio.js';

const SETS: Record<string, (studio: Studio) => Promise<void>> = { review: reviewShots, desk: deskShots };
const IMAGES = join(PACKAGE_ROOT, 'docs', 'images');
const LARGEST = 120_000;

const [built, only] = process.argv.slice(2);
const home = mkdtempSync(join(tmpdir(), 'deskwork-shots-'));
const out = join(home, 'out');
try {
  if (built) cpSync(built, out, { recursive: true });
  else await build(join(PACKAGE_ROOT, 'samples', 'estate'), { out });
  mkdirSync(IMAGES, { recursive: true });
  const bench = await openWorkbench(out);
  const shoot = async (name: string): Promise<void> => {
    await bench.page.mouse.move(0, 0);
    await bench.page.locator('.toast').waitFor({ state: 'detached' });
    const picture = sharp(await bench.page.screenshot()).png({ palette: true, colours: 64, dither: 0 });
    const { size } = await picture.toFile(join(IMAGES, `${name}.png`));
    if (size > LARGEST) throw new Error(`${name}.png has ${size} bytes, which is over ${LARGEST}.`);
    console.log(`${name}.png, ${Math.round(size / 1000)} KB`);
  };
  try {
    await bench.signIn({ name: 'Screenshot script', role: 'demonstration', kind: 'model' });
    for (const [name, shots] of Object.entries(SETS))
      if (!only || only === name) await shots({ bench, out, shoot });
  } finally {
    await bench.close();
  }
} finally {
  rmSync(home, { recursive: true, force: true });
}
