import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { z } from 'zod';
import { PACKAGE_ROOT } from '../../src/build/package-root.js';
import { readManifest } from '../../src/pack/manifest.js';

/** Seconds, and the process's peak resident memory so far in MB, all threads included. */
const costSchema = z.object({ wall: z.number(), cpu: z.number(), peak: z.number() });
const measuredSchema = costSchema.extend({
  stages: z.record(z.string(), costSchema),
  documents: z.int(),
  tasks: z.int(),
});
export type Measured = z.infer<typeof measuredSchema>;

export type Build = (folder: string, out: string, jobs: number) => Measured & { digest: string };

const RUNNER = 'bench/scale/one-build';

/** Compiles the working tree into `directory`, since tsx would add its own time and memory to every thread. */
export function compiledBuild(directory: string): Build {
  const sources = ['src', 'verifiers'].flatMap((folder) =>
    readdirSync(join(PACKAGE_ROOT, folder), { recursive: true, encoding: 'utf8' })
      .filter((path) => path.endsWith('.ts'))
      .map((path) => join(PACKAGE_ROOT, folder, path)),
  );
  mkdirSync(directory, { recursive: true });
  buildSync({
    entryPoints: [...sources, join(PACKAGE_ROOT, `${RUNNER}.ts`)],
    outbase: PACKAGE_ROOT,
    outdir: join(directory, 'dist'),
    target: 'node20',
  });
  for (const name of ['package.json', 'pipelines'])
    cpSync(join(PACKAGE_ROOT, name), join(directory, name), { recursive: true });
  symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(directory, 'node_modules'), 'junction');
  const keyFile = join(directory, 'key');
  writeFileSync(keyFile, '5c'.repeat(32));

  return (folder, out, jobs) => {
    const args = [join(directory, 'dist', `${RUNNER}.js`), folder, out, keyFile, String(jobs)];
    const printed = execFileSync(process.execPath, args, {
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    return { ...measuredSchema.parse(JSON.parse(printed)), digest: readManifest(join(out, 'pack')).digest };
  };
}
