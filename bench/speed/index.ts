import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { messageOf } from '../../src/model/errors.js';
import { raceBuild } from './build.js';
import { filesIn, printedScans, scannedPdfs, transcribedScans, typedPdfs } from './inputs.js';
import { raceScans } from './scans.js';
import { timed } from './timed.js';

const USAGE = `Usage: npm run bench -- speed [folder] [--python PROGRAM] [--only build|scans] [--jobs N]
         [--pdfs N] [--receipts N] [--pages N] [--text-only] [--cli FILE]
docs/benchmarks.md says how to install the peers.`;

const inProject = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const count = z.coerce.number().int().min(0);

const optionsSchema = z.object({
  python: z.string().default('python3'),
  only: z.enum(['build', 'scans']).optional(),
  jobs: count.min(1).default(availableParallelism()),
  pdfs: count.default(200),
  receipts: count.default(20),
  pages: count.default(12),
  'text-only': z.boolean().default(false),
  cli: z.string().default(inProject('dist/src/cli/main.js')),
});
type Options = z.infer<typeof optionsSchema>;

const FLAGS = Object.fromEntries(
  Object.keys(optionsSchema.shape).map(
    (name) => [name, { type: name === 'text-only' ? 'boolean' : 'string' }] as const,
  ),
);

/** A build against MarkItDown and Presidio, and OCR against OCRmyPDF, on the same files and cores. */
export async function run(args: string[]): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'deskwork-speed-'));
  try {
    const { values, positionals } = parseArgs({ args, allowPositionals: true, options: FLAGS });
    const options = optionsSchema.safeParse(values);
    if (!options.success) throw new Error(z.prettifyError(options.error));
    await race(positionals[0] ?? inProject('samples/estate'), options.data, scratch);
  } catch (error) {
    console.error(`${messageOf(error)}\n${USAGE}`);
    process.exitCode = 2;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function race(folder: string, options: Options, scratch: string): Promise<void> {
  const { only, python, cli, jobs } = options;
  const files = filesIn(folder);
  if (!existsSync(cli)) throw new Error(`${cli} is missing. Run npm run build first.`);
  // A missing peer shows at once. This also brings their files into memory, as ours are.
  if (only !== 'scans') await timed([python, '-c', 'import markitdown, presidio_anonymizer, en_core_web_lg']);
  if (only !== 'build') await timed(['ocrmypdf', '--version']);

  const pdfs = await typedPdfs(files, only === 'scans' ? options.pages : options.pdfs);
  const receipts = only === 'build' ? [] : transcribedScans(files, options.receipts);
  if (pdfs.length + receipts.length === 0) {
    throw new Error(`${folder} holds no PDF with a text layer, and no picture with a transcript.`);
  }
  if (only !== 'scans' && pdfs.length > 0) await raceBuild(pdfs, { folder, scratch, cli, python, jobs });
  if (only === 'build') return;
  const scanRace = { scratch, cli, jobs, textOnly: options['text-only'] };
  await raceScans('Scanned receipts', receipts, scanRace);
  await raceScans('Office pages at 300 dpi', await printedScans(pdfs, options.pages, scratch), scanRace);
  await raceScans('Scanned PDFs', await scannedPdfs(pdfs, options.pages, scratch), scanRace);
}
