// npx tsx test/learning/main.ts [--pack FOLDER] [llama] [envrl]
// Real models: it needs micromamba, the Hugging Face hub and some minutes, so CI does not run it.
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { samplePack } from '../labs/support/sample-pack.js';
import { envrl } from './envrl.js';
import { llama } from './llama.js';

const PARTS = { llama, envrl };

const { values, positionals } = parseArgs({ options: { pack: { type: 'string' } }, allowPositionals: true });
const unknown = positionals.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) {
  console.error(`There is no part "${unknown}". The parts are ${Object.keys(PARTS).join(', ')}.`);
  process.exit(2);
}

const pack = values.pack ? resolve(values.pack) : await samplePack();
for (const [name, part] of Object.entries(PARTS)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  const scratch = mkdtempSync(join(tmpdir(), `deskwork-${name}-`));
  try {
    console.log(`ok    ${name}: ${await part(pack, scratch)}\n      Its files are in ${scratch}.`);
  } catch (error) {
    process.exitCode = 1;
    console.log(`FAIL  ${name}. Its files are in ${scratch}.`);
    console.error(error);
  }
}
