import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { z } from 'zod';
import { CONSENT_FILE } from '../../src/build/scope/index.js';
import { compareText } from '../../src/model/collections.js';
import { messageOf } from '../../src/model/errors.js';
import { build } from '../../src/review/batches.js';
import { METHOD, type Measured, tables } from './tables.js';

const optionsSchema = z.object({
  only: z.string().optional(),
  out: z.string().min(1).optional(),
  consents: z.string().min(1).optional(),
  jobs: z.coerce.number().int().min(1).optional(),
});
type Options = z.infer<typeof optionsSchema>;

/** The split depends on the key, so a fixed one makes the figures repeat. These packs are never delivered. */
const KEY = 'de5c'.repeat(16);

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

function madeConsent(name: string, out: string): string {
  const file = join(out, CONSENT_FILE);
  const consent = {
    version: 1,
    source: 'operating-organisation',
    organisation: name,
    grantor: { name: 'A. Example', capacity: 'administrator' },
    granted: '2020-01-01',
    uses: ['train', 'evaluate'],
  };
  writeFileSync(file, JSON.stringify(consent));
  return file;
}

/** A dry run with the default recipe. An estate that cannot be built is reported, and the others go on. */
async function measure(
  root: string,
  name: string,
  out: string,
  { consents, jobs }: Options,
): Promise<Measured> {
  const estate = join(root, name);
  const folder = isFolder(join(estate, 'docs')) ? join(estate, 'docs') : estate;
  const given = [
    ...(consents ? [join(consents, `${name}.yaml`)] : []),
    join(folder, CONSENT_FILE),
    join(estate, CONSENT_FILE),
  ];
  try {
    mkdirSync(out, { recursive: true });
    const consent = given.find(existsSync) ?? madeConsent(name, out);
    const keyFile = existsSync(join(out, 'private', 'key')) ? undefined : join(out, 'key');
    if (keyFile) writeFileSync(keyFile, KEY);
    return { name, report: (await build(folder, { out, consent, keyFile, jobs, dryRun: true })).report };
  } catch (error) {
    return { name, failure: messageOf(error) };
  }
}

export async function run(args: string[]): Promise<void> {
  const command = new Command('npm run bench -- estates')
    .description(
      `Builds each estate, and gives the share of its money lines that became records, and its tasks.\n\n${METHOD}`,
    )
    .argument('<folder>', 'a subfolder for each estate, with its documents in docs/ or in itself')
    .option('--only <names>', 'these estates, separated by commas')
    .option(
      '--consents <folder>',
      "NAME.yaml for each estate (default: the estate's own consent, or one that is made)",
    )
    .option('--out <folder>', 'keeps the readings, and NAME/private/dry-run.html, which shows the lost lines')
    .option('--jobs <n>', 'files read at once')
    .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
    .parse(args, { from: 'user' });
  const parsed = optionsSchema.safeParse(command.opts());
  if (!parsed.success) return command.error(z.prettifyError(parsed.error));
  const [options, [root = '']] = [parsed.data, command.args];
  if (!isFolder(root)) command.error(`There is no folder ${root}.`);
  const all = readdirSync(root)
    .filter((name) => !name.startsWith('.') && isFolder(join(root, name)))
    .sort(compareText);
  if (all.length === 0) command.error(`${root} has no subfolder. Give the folder that holds the estates.`);
  const names = options.only?.split(',').map((name) => name.trim()) ?? all;
  if (names.some((name) => !all.includes(name))) command.error(`--only takes: ${all.join(', ')}.`);

  const scratch = options.out ?? mkdtempSync(join(tmpdir(), 'deskwork-estates-'));
  const measured: Measured[] = [];
  try {
    for (const name of names) {
      console.error(`Building ${name}`);
      measured.push(await measure(root, name, join(scratch, name), options));
    }
  } finally {
    if (!options.out) rmSync(scratch, { recursive: true, force: true });
  }
  console.log(`${tables(measured)}\n\n${METHOD}`);
  if (measured.some((estate) => 'failure' in estate)) process.exitCode = 1;
}
