import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { z } from 'zod';
import { isTrade } from '../../src/domains/books/records.js';
import { DOMAINS } from '../../src/domains/index.js';
import { extract } from '../../src/extract/index.js';
import { closeReaders } from '../../src/read/index.js';
import { FIELDS, KEY_FIELDS, labelSchema, type Mark, mark } from './marks.js';
import { readCached } from './readings.js';

const list = z.string().transform((text) => text.split(','));
const optionsSchema = z.object({
  groups: list.optional(),
  gross: list,
  engine: z.enum(['tesseract', 'pp-ocr']),
  model: z.string().optional(),
  cache: z.string().optional(),
  failures: z.boolean().optional(),
});
type Options = z.infer<typeof optionsSchema>;

interface FileMark extends Mark {
  file: string;
  part: 'tune' | 'check';
}

async function markGroup(folder: string, group: string, options: Options): Promise<FileMark[]> {
  const marks: FileMark[] = [];
  const lines = readFileSync(join(folder, group, 'truth.jsonl'), 'utf8').split('\n');
  for (const label of lines
    .filter((line) => line.trim())
    .map((line) => labelSchema.parse(JSON.parse(line)))) {
    const bytes = readFileSync(join(folder, group, 'docs', label.file));
    const part = createHash('sha256').update(bytes).digest().readUInt8(0) < 128 ? 'tune' : 'check';
    const cacheFile = options.cache && join(options.cache, group, `${label.file}.json`);
    const documents = await readCached(
      bytes,
      { ocr: { engine: options.engine, model: options.model } },
      cacheFile,
    );
    const record = extract(documents, { ...DOMAINS, crossChecks: [] })[0]?.records.find(isTrade);
    for (const one of mark(label, record, options.gross.includes(group)))
      marks.push({ ...one, file: label.file, part });
  }
  return marks;
}

const share = (count: number, of: number): string =>
  `${count}/${of}${of ? ` ${((100 * count) / of).toFixed(1)}%` : ''}`;
const row = (cells: string[]): string =>
  cells
    .map((cell) => cell.padEnd(17))
    .join('')
    .trimEnd();

function tally(part: string, name: string, marks: Mark[]): string {
  const count = (outcome: Mark['outcome'], among = marks): string =>
    share(among.filter((one) => one.outcome === outcome).length, among.length);
  const confirmed = marks.filter((one) => one.confirmed);
  return row([part, name, count('right'), count('wrong'), count('missing'), count('wrong', confirmed)]);
}

function report(title: string, marks: FileMark[]): void {
  console.log(
    `\n${title}\n${row(['part', 'field', 'right', 'given but wrong', 'missing', 'confirmed but wrong'])}`,
  );
  const key = marks.filter(({ field }) => KEY_FIELDS.some((name) => name === field));
  for (const part of ['tune', 'check']) {
    const own = marks.filter((one) => one.part === part);
    for (const name of FIELDS.filter((one) => own.some(({ field }) => field === one))) {
      console.log(
        tally(
          part,
          name,
          own.filter(({ field }) => field === name),
        ),
      );
    }
    console.log(
      tally(
        part,
        'the key three',
        key.filter((one) => one.part === part),
      ),
    );
  }
  console.log(tally('both', 'the key three', key));
}

export async function run(args: string[]): Promise<void> {
  const command = new Command('npm run bench -- extraction')
    .description(
      'Marks numbers, dates and totals (the key three) against labels. Embedded XML is switched off.',
    )
    .argument('<folder>', 'holds a folder for each group, with docs/ and truth.jsonl')
    .option('--groups <names>', 'only these groups, separated by commas')
    .option(
      '--gross <names>',
      'groups whose labelled total may be the amount before commission',
      'invoices-fcc',
    )
    .option('--engine <name>', 'tesseract or pp-ocr', 'tesseract')
    .option('--model <folder>', "the second engine's models")
    .option('--cache <folder>', 'keep readings here; use one folder for each engine')
    .option('--failures', "list the tune part's failures; the check part's are never shown")
    .parse(args, { from: 'user' });
  const [folder = '.'] = command.args;
  const parsed = optionsSchema.safeParse(command.opts());
  if (!parsed.success) return command.error(z.prettifyError(parsed.error), { exitCode: 2 });
  const options = parsed.data;
  const labelled = (existsSync(folder) ? readdirSync(folder) : [])
    .filter((group) => existsSync(join(folder, group, 'truth.jsonl')))
    .sort();
  const groups = options.groups ?? labelled;
  if (groups.length === 0 || groups.some((group) => !labelled.includes(group))) {
    command.error(`The groups with a truth.jsonl in ${folder} are: ${labelled.join(', ') || 'none'}.`, {
      exitCode: 2,
    });
  }
  const all: FileMark[] = [];
  for (const group of groups) {
    const marks = await markGroup(folder, group, options);
    report(group, marks);
    for (const { file, part, field, outcome, confirmed, given = 'nothing', expected } of options.failures
      ? marks
      : []) {
      if (part === 'check' || outcome === 'right') continue;
      console.log(`  ${file}: ${field} is ${expected}, read as ${given}${confirmed ? ' and confirmed' : ''}`);
    }
    all.push(...marks);
  }
  if (groups.length > 1) report('all groups', all);
  await closeReaders();
}
