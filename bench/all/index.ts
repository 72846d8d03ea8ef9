import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { z } from 'zod';
import { messageOf } from '../../src/model/errors.js';
import { inputsSchema, plan, SCRATCH, type Step } from './plan.js';

const RESULTS = join('out', 'bench', 'results.md');
const PREPARATIONS = ['compile', 'sample'];

const optionsSchema = inputsSchema.extend({ only: z.string().optional(), list: z.boolean().optional() });

interface Outcome {
  name: string;
  state: 'ran' | 'failed' | 'skipped';
  detail?: string;
  transcript?: string;
}

/** As one would type it, but without a URL's password. */
function shown(command: string[]): string {
  return command
    .map((word) => word.replace(/(?<=:\/\/).*@/, ''))
    .map((word) => (/^[\w./:=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(' ');
}

/** The named steps and those that they come after. */
function withPreparations(steps: Step[], names: string[]): Step[] {
  const wanted = new Set(names);
  for (const { name, after, skip } of steps.toReversed()) {
    if (wanted.has(name) && after && !skip) wanted.add(after);
  }
  return steps.filter(({ name }) => wanted.has(name));
}

async function execute([program = '', ...args]: string[]): Promise<{ output: string; failure?: string }> {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output += text;
      process.stderr.write(text);
    });
  }
  try {
    const [status, signal] = await once(child, 'close');
    return { output, failure: status === 0 ? undefined : (signal ?? `exit ${status}`) };
  } catch (error) {
    return { output, failure: messageOf(error) };
  }
}

async function take({ name, commands, after, skip, note }: Step, earlier: Outcome[]): Promise<Outcome> {
  if (skip) return { name, state: 'skipped', detail: skip };
  if (after && !earlier.some((one) => one.name === after && one.state === 'ran')) {
    return { name, state: 'skipped', detail: `needs ${after}, which did not finish` };
  }
  let transcript = `# Load ${loadavg()[0]?.toFixed(1)} at the start\n`;
  for (const command of commands) {
    console.error(`\n$ ${shown(command)}`);
    const { output, failure } = await execute(command);
    transcript += `$ ${shown(command)}\n${output.trimEnd()}\n`;
    if (failure) return { name, state: 'failed', detail: failure, transcript };
  }
  return { name, state: 'ran', detail: note, transcript };
}

const summaryLine = ({ name, state, detail }: Outcome): string =>
  `- ${name}: ${state}${detail ? ` (${detail})` : ''}`;

function page(steps: Step[], outcomes: Outcome[]): string {
  const blocks = [
    '# Benchmark results',
    `${availableParallelism()} cores of ${cpus()[0]?.model ?? 'an unknown processor'}, Node ${process.versions.node}. A benchmark that ran can still have missed its target.`,
    [
      ...outcomes.map(summaryLine),
      ...steps.slice(outcomes.length).map(({ name }) => `- ${name}: not reached`),
    ].join('\n'),
    ...outcomes.flatMap(({ name, transcript }) =>
      transcript ? [`## ${name}`, `~~~~text\n${transcript}~~~~`] : [],
    ),
  ];
  return `${blocks.join('\n\n')}\n`;
}

function list(steps: Step[]): void {
  for (const { name, commands, skip, note } of steps) {
    console.log(`# ${name}${skip ? ` (skipped: ${skip})` : note ? ` (${note})` : ''}`);
    for (const command of commands) console.log(`${skip ? '# ' : ''}${shown(command)}`);
  }
}

export async function run(args: string[]): Promise<void> {
  const command = new Command('npm run bench -- all')
    .description(`Runs every benchmark, each in a process of its own, and writes ${RESULTS}.`)
    .option('--real <folder>', 'public documents with their labels, a folder for each group')
    .option('--estates <folder>', "organisations' whole folders, a subfolder for each")
    .option('--pii <folder>', 'texts with labelled names, a .jsonl file for each set')
    .option('--pack <folder>', 'a pack of the sample; without it, one is built')
    .option('--python <program>', 'a Python with Presidio and MarkItDown (default: python3)')
    .option('--ocr-model <folder>', "PP-OCR's models")
    .option('--name-model <name>', 'a name model, by hub name or folder')
    .option('--queue <url>', 'a Redis or Valkey server that has a worker')
    .option('--beside <folder>', 'a built checkout of another version, to compare CPU time with')
    .option('--estate <folder>', 'a real folder that both versions build')
    .option('--consent <file>', "that folder's consent, if it lies elsewhere")
    .option('--only <names>', 'these steps of --list, separated by commas')
    .option('--list', 'print the commands, and run none')
    .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
    .parse(args, { from: 'user' });
  const parsed = optionsSchema.safeParse(command.opts());
  if (!parsed.success) return command.error(z.prettifyError(parsed.error));
  const options = parsed.data;
  for (const flag of ['real', 'estates', 'pii', 'pack', 'beside', 'estate'] as const) {
    const folder = options[flag];
    if (folder && !existsSync(folder)) command.error(`--${flag}: there is no folder ${folder}.`);
  }

  const all = plan(options);
  const known = all.map(({ name }) => name);
  const names = options.only?.split(',') ?? known.filter((name) => !PREPARATIONS.includes(name));
  if (names.some((name) => !known.includes(name))) command.error(`--only takes: ${known.join(', ')}.`);
  const steps = withPreparations(all, names);
  if (options.list) return list(steps);

  rmSync(SCRATCH, { recursive: true, force: true });
  mkdirSync(dirname(RESULTS), { recursive: true });
  const outcomes: Outcome[] = [];
  for (const step of steps) {
    outcomes.push(await take(step, outcomes));
    // After each step, so that a run that is stopped keeps what it has.
    writeFileSync(RESULTS, page(steps, outcomes));
  }
  console.log(`\n${outcomes.map(summaryLine).join('\n')}\n\nAll output is in ${RESULTS}.`);
  if (outcomes.some(({ state }) => state === 'failed')) process.exitCode = 1;
}
