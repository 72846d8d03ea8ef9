import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { checkOcr, closeReaders, readDocuments } from '../../src/read/index.js';
import { AMOUNT, describeRecall, recallOf, type Transcribed, transcriptOf, WORD } from './recall.js';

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
  const readings: Transcribed[] = [];
  let doubted = 0;
  for (const name of readdirSync(join(folder, 'docs')).sort()) {
    const file = join(folder, 'docs', name);
    const [document] = await readDocuments(readFileSync(file), { ocr });
    if (document?.status !== 'read') doubted++;
    readings.push({ text: document?.text ?? '', truth: transcriptOf(file) });
  }
  await closeReaders();
  console.log(`words: ${describeRecall(recallOf(readings, WORD))}`);
  console.log(`amounts: ${describeRecall(recallOf(readings, AMOUNT))}`);
  console.log(`not read in full: ${doubted} of ${readings.length}`);
}
