import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

/** The arguments that make Node run the CLI from its source. */
export const CLI = ['--import', import.meta.resolve('tsx'), join(ROOT, 'src/cli/main.ts')];

const LONGEST_MS = 20 * 60_000;

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
}

function launch(
  command: string,
  args: string[],
  { cwd, env }: RunOptions,
): { child: ChildProcess; said: { out: string; all: string } } {
  // The caller's own servers are never under test.
  const inherited = { ...process.env, DESKWORK_URL: undefined, DESKWORK_TOKEN: undefined };
  const child = spawn(command, args, {
    cwd,
    env: { ...inherited, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: LONGEST_MS,
  });
  const said = { out: '', all: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => {
    said.out += text;
    said.all += text;
  });
  child.stderr.setEncoding('utf8').on('data', (text) => {
    said.all += text;
  });
  return { child, said };
}

/** Gives its stdout, or throws with the end of all that it printed. */
export async function run(command: string, args: string[], options: RunOptions = {}): Promise<string> {
  const { child, said } = launch(command, args, options);
  const [code, signal] = await once(child, 'close');
  if (code !== 0)
    throw new Error(`${command} ${args.join(' ')} ended with ${code ?? signal}:\n${said.all.slice(-6000)}`);
  return said.out;
}

export function deskwork(args: string[]): Promise<string> {
  return run(process.execPath, [...CLI, ...args]);
}

export interface Started {
  url: string;
  pid: number;
  stop(): Promise<void>;
}

/** Starts a server that prints its address on stdout. */
export async function startServer(
  command: string,
  args: string[],
  options: RunOptions = {},
): Promise<Started> {
  const { child, said } = launch(command, args, options);
  const closed = once(child, 'close');
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout?.on('data', () => {
      const found = /(http:\/\/\S+)\n/.exec(said.out)?.[1];
      if (found) resolve(found);
    });
    closed.then(() => reject(new Error(`${args.join(' ')} did not start:\n${said.all}`)), reject);
  });
  return {
    url,
    pid: child.pid ?? 0,
    async stop() {
      child.kill();
      await closed;
    },
  };
}
