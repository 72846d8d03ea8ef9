import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { parseArgs } from 'node:util';
import { checkOcr, closeReaders, readDocuments } from '../../src/read/index.js';

const MEASURES = { words: /\S+/g, amounts: /\d+\.\d\d(?!\d)/g };

/** Recall of OCR against SROIE transcripts: `docs/NAME.jpg` beside `truth/NAME.box.csv`. */
export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { model: { type: 'string' } },
  });
  const [folder] = positionals;
  if (!folder || !existsSync(join(folder, 'docs')) || !existsSync(join(folder, 'truth'))) {
    console.error('Usage: npm run bench -- ocr <folder with docs/ and truth/> [--model <PP-OCR models>]');
    process.exitCode = 2;
    return;
  }
  const ocr = values.model ? { engine: 'pp-ocr' as const, model: values.model } : undefined;
  if (ocr) await checkOcr(ocr);
  const tallies = Object.entries(MEASURES).map(([name, pattern]) => ({ name, pattern, found: 0, of: 0 }));
  const files = readdirSync(join(folder, 'docs')).sort();
  let doubted = 0;
  for (const file of files) {
    const [document] = await readDocuments(readFileSync(join(folder, 'docs', file)), { ocr });
    if (document?.status !== 'read') doubted++;
    // Each line of a transcript starts with the eight coordinates of its box.
    const boxes = readFileSync(join(folder, 'truth', `${parse(file).name}.box.csv`), 'utf8');
    const transcript = boxes.replace(/^(?:[^,\n]*,){8}/gm, '');
    for (const tally of tallies) {
      const wanted = transcript.toUpperCase().match(tally.pattern) ?? [];
      tally.of += wanted.length;
      tally.found += shared(wanted, document?.text.toUpperCase().match(tally.pattern) ?? []);
    }
  }
  await closeReaders();
  for (const { name, found, of } of tallies) {
    console.log(`${name}: ${found} of ${of} (${((100 * found) / of).toFixed(1)}%)`);
  }
  console.log(`not read in full: ${doubted} of ${files.length}`);
}

function shared(wanted: string[], given: string[]): number {
  const left = new Map<string, number>();
  for (const word of given) left.set(word, (left.get(word) ?? 0) + 1);
  return wanted.filter((word) => {
    const count = left.get(word) ?? 0;
    left.set(word, count - 1);
    return count > 0;
  }).length;
}
