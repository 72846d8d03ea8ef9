import { execFileSync, spawn } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll } from 'vitest';
import { scratch, write } from '../../build/folders.js';

export const KEY = 'ab'.repeat(32);
export const KEY_FILE = join(write(scratch(), { key: KEY }), 'key');

let root = process.env.DESKWORK_TEST_PACKAGE;

/** A compiled copy of the product, since these tests start it dozens of times. */
export function compiled(path = 'dist/src/cli/main.js') {
  if (!root) {
    root = scratch();
    for (const name of ['package.json', 'pipelines', 'adapters'])
      cpSync(name, join(root, name), { recursive: true });
    symlinkSync(resolve('node_modules'), join(root, 'node_modules'));
    execFileSync('npx', ['tsc', '-p', 'tsconfig.build.json', '--noCheck', '--outDir', join(root, 'dist')]);
  }
  return join(root, path);
}

const children = new Set<ReturnType<typeof spawn>>();
afterAll(() => {
  for (const child of children) child.kill('SIGKILL');
});

export async function until(what: string, isDone: () => unknown, seconds = 600) {
  for (const end = Date.now() + seconds * 1000; !(await isDone()); await sleep(10)) {
    if (Date.now() > end) throw new Error(`Gave up waiting for ${what}.`);
  }
}

/** A program whose two outputs gather in `output`. It does not outlive the test file. */
export function started(command: string, args: string[], { env = {}, cwd = undefined } = {}) {
  const child = spawn(command, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  children.add(child);
  const run = {
    child,
    output: '',
    over: false,
    ended: new Promise<{ code: number; signal: string; output: string }>((done) => {
      child.on('error', (error) => {
        run.output += `${command} must be installed and on PATH: ${error.message}`;
      });
      child.on('close', (code, signal) => {
        run.over = true;
        done({ code, signal, output: run.output });
      });
    }),
    async says(pattern: RegExp) {
      await until(`${pattern} from ${command}`, () => run.over || pattern.test(run.output));
      if (!pattern.test(run.output)) throw new Error(`It ended without saying ${pattern}:\n${run.output}`);
      return run;
    },
    stop(signal: NodeJS.Signals = 'SIGKILL') {
      child.kill(signal);
      return run.ended;
    },
  };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      run.output += text;
    });
  }
  return run;
}

export const deskwork = (args: string[], env = {}) =>
  started(process.execPath, [compiled(), ...args], { env });

export const buildArguments = (folder: string, out: string) => [
  'build',
  folder,
  '--out',
  out,
  '--key-file',
  KEY_FILE,
];

/** Copies into `folder` the first files of some of the sample's folders. */
export function sampled(folder: string, parts: [from: string, count: number, pattern?: RegExp][]) {
  cpSync('samples/estate/consent.yaml', join(folder, 'consent.yaml'));
  for (const [from, count, pattern = /\.(csv|pdf|eml)$/] of parts) {
    mkdirSync(join(folder, from), { recursive: true });
    const names = readdirSync(join('samples/estate', from)).filter((name) => pattern.test(name));
    for (const name of names.sort().slice(0, count))
      cpSync(join('samples/estate', from, name), join(folder, from, name));
  }
  return folder;
}

export const SCAN: Parameters<typeof sampled>[1][number] = ['Purchases/Invoices/Blue Heron', 1, /\.png$/];

/** 36 files that yield tasks. */
export const smallEstate = () =>
  sampled(scratch(), [
    ['Bank/Statements', 6],
    ['Purchases/Invoices/Plyndale', 12],
    ['Purchases/Invoices/Voltermere', 12],
    ['Mail/Sent', 6],
  ]);
