import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { chmod, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { InputError, messageOf } from '../../model/errors.js';

export const COMMAND_SECONDS = 120;
/** Of what a command prints, so much from its start and as much from its end. Together they fit a tool's reply. */
const KEPT_BYTES = 6000;
/** In the 1,024-byte blocks of `ulimit`. */
const LARGEST_FILE = 512 * 1024;

/** All that a command sees of the machine, and it can only read them: the system's programs and what those need to start. */
const SYSTEM = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64'],
  ...['alternatives', 'fonts', 'ld.so.cache', 'libreoffice'].map((name) => `/etc/${name}`),
];

export interface CommandResult {
  output: string;
  exit_code?: number;
  timed_out?: true;
}

/** A folder in which commands run under bubblewrap: with no network, and with no other file of the user's in sight. */
export class Sandbox {
  readonly #home = mkdtempSync(join(tmpdir(), 'deskwork-shell-'));
  /** Commands see it as `/job`. */
  readonly folder = join(this.#home, 'job');

  constructor() {
    for (const name of ['job', 'tmp']) mkdirSync(join(this.#home, name));
  }

  /** Whatever the command starts ends with it. It throws only if the sandbox itself fails. */
  async run(
    command: string,
    { signal, seconds = COMMAND_SECONDS }: { signal?: AbortSignal; seconds?: number } = {},
  ): Promise<CommandResult> {
    const script = join(this.#home, 'command');
    writeFileSync(script, command);
    const options = [
      ['--unshare-all', '--unshare-user', '--uid', '1000', '--gid', '1000', '--cap-drop', 'ALL'],
      ['--die-with-parent', '--new-session', '--hostname', 'desk', '--json-status-fd', '3'],
      ...SYSTEM.map((path) => ['--ro-bind-try', path, path]),
      ['--proc', '/proc', '--dev', '/dev', '--ro-bind', script, '/command'],
      ['--bind', this.folder, '/job', '--bind', join(this.#home, 'tmp'), '/tmp', '--remount-ro', '/'],
      [
        '--setenv',
        'PATH',
        '/usr/local/bin:/usr/bin:/bin',
        '--setenv',
        'HOME',
        '/tmp',
        '--setenv',
        'LANG',
        'C.UTF-8',
      ],
      ['bash', '-c', `ulimit -f ${LARGEST_FILE}; cd /job && exec bash /command 2>&1`],
    ];
    // The environment stays out, since it holds the model's key.
    const child = spawn('bwrap', options.flat(), {
      env: { PATH: process.env.PATH },
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
      timeout: seconds * 1000,
      killSignal: 'SIGKILL',
      signal,
    });
    const [output, errors, status] = [1, 2, 3].map((stream) => {
      const kept = new Excerpt();
      child.stdio[stream]?.on('data', (chunk: Buffer) => kept.add(chunk));
      return kept;
    });
    await once(child, 'close');
    if (child.killed) return { output: String(output), timed_out: true };
    const code = /"exit-code": *(\d+)/.exec(String(status))?.[1];
    if (code === undefined)
      throw new Error(String(errors).trim() || 'bubblewrap ended without running the command');
    return { output: String(output), exit_code: Number(code) };
  }

  async close(): Promise<void> {
    await unlock(this.#home);
    await rm(this.#home, { recursive: true, force: true });
  }
}

/** The start and the end of a stream, however long it is. */
class Excerpt {
  #start = Buffer.alloc(0);
  #end = Buffer.alloc(0);
  #length = 0;

  add(chunk: Buffer): void {
    const room = KEPT_BYTES - this.#start.length;
    this.#start = Buffer.concat([this.#start, chunk.subarray(0, room)]);
    this.#end = Buffer.concat([this.#end, chunk.subarray(room)]).subarray(-KEPT_BYTES);
    this.#length += chunk.length;
  }

  toString(): string {
    const left = this.#length - this.#start.length - this.#end.length;
    const gap = Buffer.from(left > 0 ? `\n[${left} bytes left out]\n` : '');
    return Buffer.concat([this.#start, gap, this.#end]).toString();
  }
}

/** A command may have taken away the right to empty a folder. Links are not followed. */
async function unlock(folder: string): Promise<void> {
  await chmod(folder, 0o700);
  for (const entry of await readdir(folder, { withFileTypes: true }))
    if (entry.isDirectory()) await unlock(join(folder, entry.name));
}

/** Throws unless commands can run here, with each of the `hidden` folders out of their sight. */
export async function assertSandboxWorks(hidden: readonly string[]): Promise<void> {
  for (const folder of [...hidden, tmpdir()]) {
    let place = resolve(folder);
    while (!existsSync(place)) place = dirname(place);
    const seen = SYSTEM.find(
      (path) => existsSync(path) && `${realpathSync(place)}/`.startsWith(`${realpathSync(path)}/`),
    );
    if (seen)
      throw new InputError(
        `--shell lets the model read ${seen}, and ${folder} lies in there. Move it somewhere else.`,
      );
  }
  const sandbox = new Sandbox();
  try {
    const { exit_code, output } = await sandbox.run('true');
    if (exit_code !== 0) throw new Error(output);
  } catch (error) {
    throw new InputError(
      `--shell needs Linux with bubblewrap, which cannot run here (${messageOf(error)}). Install the package ` +
        '"bubblewrap" and allow user namespaces, or leave out --shell to play the jobs through their tools.',
    );
  } finally {
    await sandbox.close();
  }
}
