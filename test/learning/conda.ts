import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../labs/support/commands.js';
import { CACHE } from '../labs/support/python.js';

export const MODEL = 'HuggingFaceTB/SmolLM2-135M-Instruct';

const TORCH = [
  'python=3.12',
  'pytorch-cpu=2.13.0',
  'transformers=5.17.0',
  'datasets=5.0.1',
  'gguf=0.17.1',
  'sentencepiece',
];

/** Installs conda-forge's packages, unless an earlier run has, and gives the folder of their programs. */
export async function condaPrograms(name: string, packages: string[]): Promise<string> {
  const prefix = join(CACHE, 'environments', name);
  const stamp = join(prefix, 'packages.txt');
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== packages.join('\n')) {
    rmSync(prefix, { recursive: true, force: true });
    await run('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', ...packages]);
    writeFileSync(stamp, packages.join('\n'));
  }
  return join(prefix, 'bin');
}

export async function python(args: string[], scratch: string): Promise<string> {
  const env = {
    OMP_NUM_THREADS: '1',
    MKL_NUM_THREADS: '1',
    HF_HUB_DISABLE_TELEMETRY: '1',
    HF_DATASETS_CACHE: join(scratch, 'datasets'),
  };
  return run(join(await condaPrograms('torch', TORCH), 'python'), args, { env });
}
