import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { InputError } from '../../model/errors.js';
import { SOURCES } from '../../rights/sources.js';
import { examples, filled } from '../terminal.js';

/** What a consent cannot do without. Each is a flag, and a question if the flag is left out. */
const QUESTIONS = {
  source: `Where are the documents from (${SOURCES.join(', ')})?`,
  organisation: 'Whose documents are they?',
  grantor: 'Who gives the consent?',
  capacity: 'In what capacity (administrator, director, owner)?',
  uses: 'For which uses (train, evaluate, license-corpus, hosted-model; with commas)?',
};

type Answers = Record<keyof typeof QUESTIONS, string>;
type Flags = Partial<Answers> & { granted?: string; expires?: string; recipient?: string[]; force?: true };

export function addConsent(program: Command): void {
  program
    .command('consent')
    .description('write consent.yaml into a folder, from flags or questions')
    .argument('<folder>', 'the documents', filled)
    .option('--source <kind>', `one of ${SOURCES.join(', ')}`)
    .option('--organisation <name>', 'whose documents they are')
    .option('--grantor <name>', 'who gives the consent')
    .option('--capacity <role>', "the grantor's capacity, such as administrator")
    .option('--uses <list>', 'some of train, evaluate, license-corpus, hosted-model')
    .option('--granted <date>', 'the day it was given (default: today)')
    .option('--expires <date>', 'its last day')
    .option(
      '--recipient <name>',
      'a lab that may have the pack; repeat for more',
      (name, all: string[] = []) => [...all, name],
    )
    .option('--force', 'replace a consent file that is already there')
    .addHelpText(
      'after',
      examples(
        'consent estate',
        'consent estate --source insolvency-estate --organisation "Example Joinery Ltd" \\\n    --grantor "A. Example" --capacity administrator --uses train,evaluate',
      ),
    )
    .action(writeFromFlags);
}

async function writeFromFlags(folder: string, flags: Flags): Promise<void> {
  const { assertFolder, CONSENT_FILE } = await import('../../build/scope/index.js');
  const { writeConsent } = await import('../../rights/index.js');
  const { today } = await import('../../pack/open.js');
  assertFolder(folder);
  const file = join(folder, CONSENT_FILE);
  if (existsSync(file) && !flags.force)
    throw new InputError(`${file} exists. Edit it, or replace it with --force.`);
  const { source, organisation, grantor, capacity, uses } = await askForTheRest(flags);
  writeConsent(file, {
    version: 1,
    source,
    organisation,
    grantor: { name: grantor, capacity },
    granted: flags.granted ?? today(),
    uses,
    expires: flags.expires,
    recipients: flags.recipient,
  });
  console.log(`Wrote ${file}. Add a scope or a lawful basis by editing it.`);
}

async function askForTheRest(flags: Partial<Answers>): Promise<Answers> {
  const answers = { ...flags };
  const open = (): (keyof Answers)[] =>
    (Object.keys(QUESTIONS) as (keyof Answers)[]).filter((name) => !answers[name]);
  if (open().length === 0) return answers as Answers;
  const reader = createInterface({ input: process.stdin, output: process.stderr });
  const lines = reader[Symbol.asyncIterator]();
  try {
    for (let [name] = open(); name; [name] = open()) {
      process.stderr.write(`${QUESTIONS[name]}\n`);
      const line = await lines.next();
      if (line.done)
        throw new InputError(
          `No answer was given. Add ${open()
            .map((flag) => `--${flag}`)
            .join(', ')}.`,
        );
      answers[name] = line.value.trim();
    }
    return answers as Answers;
  } finally {
    reader.close();
  }
}
