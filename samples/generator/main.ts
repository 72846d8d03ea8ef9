import { rm, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { generateSample } from './firm/index.js';
import { generatePersonal } from './personal/index.js';
import type { Truth } from './truth.js';

/** A line to a record, so that the file stays small and its diffs stay readable. */
function serialise(truth: Truth): string {
  const members = Object.entries(truth).map(([key, value]) => {
    const json = Array.isArray(value)
      ? `[\n${value.map((item) => JSON.stringify(item)).join(',\n')}\n]`
      : JSON.stringify(value);
    return `"${key}": ${json}`;
  });
  return `{\n${members.join(',\n')}\n}\n`;
}

const estate = fileURLToPath(new URL('../estate', import.meta.url));
const { folder, truth } = await generateSample();
await rm(estate, { recursive: true, force: true });
await folder.writeTo(estate);
await writeFile(new URL('../truth.json', import.meta.url), serialise(truth));
console.log(`Wrote ${folder.contents.size} files to samples/estate, and samples/truth.json.`);

const personal = fileURLToPath(new URL('../personal', import.meta.url));
const contributed = (await generatePersonal()).folder;
await rm(personal, { recursive: true, force: true });
await contributed.writeTo(personal);
console.log(`Wrote ${contributed.contents.size} files to samples/personal.`);
