import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { type RunOptions, run } from './commands.js';

export const CACHE = process.env.DESKWORK_LABS_CACHE || join(homedir(), '.cache', 'deskwork-labs');

/** The benchmark's peer too. */
export const NEMO_GYM = 'nemo-gym==0.7.0';

const UV = 'uv==0.13.15';
// NeMo Gym needs the first bound, and verifiers the second.
const PYTHON = '>=3.13.14,<3.14';

const UV_FOLDER = join(CACHE, 'uv', 'bin');
const SETTINGS = {
  UV_CACHE_DIR: join(CACHE, 'uv-cache'),
  // The system's certificates, as pip uses behind a mirror.
  UV_NATIVE_TLS: '1',
  PYTHONPYCACHEPREFIX: join(CACHE, 'bytecode'),
  HF_HUB_DISABLE_TELEMETRY: '1',
  DO_NOT_TRACK: '1',
};

export interface PythonEnvironment {
  folder: string;
  /** The variables that activate it. */
  env: Record<string, string>;
  /** Runs one of the environment's programs, such as `python`, or `uv`. */
  run(program: string, args: string[], options?: RunOptions): Promise<string>;
}

/** Installs the packages, unless an earlier run has. */
export async function pythonEnvironment(name: string, packages: string[]): Promise<PythonEnvironment> {
  const folder = join(CACHE, 'environments', name);
  const stamp = join(folder, 'packages.txt');
  const python = await interpreter();
  const path = [join(folder, 'bin'), UV_FOLDER, dirname(python), process.env.PATH].join(delimiter);
  const env = { ...SETTINGS, VIRTUAL_ENV: folder, PATH: path };
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== packages.join('\n')) {
    rmSync(folder, { recursive: true, force: true });
    await run('uv', ['venv', '--python', python, folder], { env });
    await run('uv', ['pip', 'install', ...packages], { env });
    writeFileSync(stamp, packages.join('\n'));
  }
  return {
    folder,
    env,
    run: (program, args, options = {}) => run(program, args, { ...options, env: { ...env, ...options.env } }),
  };
}

/** The machine's own Python if it is new enough, or else conda-forge's. */
async function interpreter(): Promise<string> {
  const uv = join(UV_FOLDER, 'uv');
  if (!existsSync(uv)) {
    mkdirSync(CACHE, { recursive: true });
    await run('python3', ['-m', 'venv', dirname(UV_FOLDER)]);
    await run(join(UV_FOLDER, 'pip'), ['install', UV]);
  }
  const prefix = join(CACHE, 'python');
  const fetched = join(prefix, 'bin', 'python');
  if (existsSync(fetched)) return fetched;
  const found = await run(uv, ['python', 'find', '--system', '--no-python-downloads', PYTHON]).catch(
    () => undefined,
  );
  if (found) return found.trim();
  await run('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', `python${PYTHON}`]).catch(
    (cause) => {
      throw new Error(`Put Python ${PYTHON} on PATH, or micromamba to fetch it.`, { cause });
    },
  );
  return fetched;
}
