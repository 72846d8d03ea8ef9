// npm run test:labs -- [--quick] [--pack FOLDER] [part...]
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { PARTS } from './parts/index.js';
import { pythonEnvironment } from './support/python.js';
import { samplePack } from './support/sample-pack.js';

const { values, positionals } = parseArgs({
  options: { quick: { type: 'boolean' }, pack: { type: 'string' } },
  allowPositionals: true,
});
const unknown = positionals.filter((name) => !PARTS.some((part) => part.name === name));
if (unknown.length > 0) {
  console.error(
    `There is no part "${unknown[0]}". The parts are ${PARTS.map(({ name }) => name).join(', ')}.`,
  );
  process.exit(2);
}
const chosen = PARTS.filter(({ name, quick }) =>
  positionals.length > 0 ? positionals.includes(name) : quick || !values.quick,
);

const pack = values.pack ? resolve(values.pack) : await samplePack();
// Outside the checkout, so that an export cannot lean on its node_modules.
const scratchRoot = mkdtempSync(join(tmpdir(), 'deskwork-labs-'));
for (const part of chosen) {
  const scratch = join(scratchRoot, part.name);
  mkdirSync(scratch);
  const began = performance.now();
  const seconds = (): string => `${Math.round((performance.now() - began) / 1000)} s`;
  try {
    const python = await pythonEnvironment(part.name, part.packages);
    const installed = seconds();
    const shown = await part.run({ pack, scratch, python });
    console.log(`ok    ${part.name}: ${shown} (${seconds()}, of which ${installed} to install)`);
  } catch (error) {
    process.exitCode = 1;
    console.log(`FAIL  ${part.name} (${seconds()}). Its files are in ${scratch}.`);
    console.error(error);
  }
}
if (!process.exitCode) rmSync(scratchRoot, { recursive: true });
