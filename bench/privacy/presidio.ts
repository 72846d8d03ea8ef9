import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import type { Detection } from './deskwork.js';

const replySchema = z.array(
  z.object({
    findings: z.array(z.array(z.object({ start: z.number(), end: z.number() }))),
    cpuSeconds: z.number(),
  }),
);

export function detectWithPresidio(python: string, estates: string[][]): Detection[] {
  const { status, stdout, error } = spawnSync(python, [fileURLToPath(new URL('peer.py', import.meta.url))], {
    input: JSON.stringify(estates),
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    stdio: ['pipe', 'pipe', 'inherit'],
    env: { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' },
  });
  if (status !== 0) {
    throw new Error(`Presidio did not run under ${python}. docs/benchmarks.md says how to set it up.`, {
      cause: error,
    });
  }
  return replySchema.parse(JSON.parse(stdout));
}
