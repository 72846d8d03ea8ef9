import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { z } from 'zod';
import { PACKAGE_ROOT } from '../../src/build/package-root.js';
import { EXIT } from '../../src/model/errors.js';
import { readManifest } from '../../src/pack/manifest.js';

/** Seconds, and the process's peak resident memory so far in MB, all threads included. */
const costSchema = z.object({ wall: z.number(), cpu: z.number(), peak: z.number() });
export type Cost = z.infer<typeof costSchema>;
const measuredSchema = costSchema.extend({
  stages: z.record(z.string(), costSchema),
  documents: z.int(),
  tasks: z.int(),
});
export type Measured = z.infer<typeof measuredSchema>;

export type Build = (folder: string, out: string, jobs: number) => Measured & { digest: string };

const RUNNER = 'bench/scale/one-build';
const METER = 'bench/scale/meter';

/** Compiles the working tree into `directory`, since tsx would add its own time and memory to every thread. */
export function compile(directory: string): string {
  const sources = ['src', 'verifiers'].flatMap((folder) =>
    readdirSync(join(PACKAGE_ROOT, folder), { recursive: true, encoding: 'utf8' })
      .filter((path) => path.endsWith('.ts'))
      .map((path) => join(PACKAGE_ROOT, folder, path)),
  );
  mkdirSync(directory, { recursive: true });
  buildSync({
    entryPoints: [...sources, ...[RUNNER, METER].map((path) => join(PACKAGE_ROOT, `${path}.ts`))],
    outbase: PACKAGE_ROOT,
    outdir: join(directory, 'dist'),
    target: 'node20',
  });
  for (const name of ['package.json', 'pipelines'])
    cpSync(join(PACKAGE_ROOT, name), join(directory, name), { recursive: true });
  symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(directory, 'node_modules'), 'junction');
  writeFileSync(keyFileIn(directory), '5c'.repeat(32));
  return directory;
}

export const keyFileIn = (directory: string): string => join(directory, 'key');

/** Runs one command of any built checkout. `compiled` is the working tree's, which holds the meter. */
export function meteredCommand(compiled: string, checkout: string, args: string[]): Cost {
  const meter = pathToFileURL(join(compiled, 'dist', `${METER}.js`)).href;
  const main = join(checkout, 'dist/src/cli/main.js');
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--import', meter, main, ...args], {
    encoding: 'utf8',
  });
  if (status !== EXIT.done && status !== EXIT.noTasks)
    throw new Error(`${main} ${args.join(' ')} failed:\n${stderr.slice(-1000)}`);
  return costSchema.parse(JSON.parse(stdout.trimEnd().split('\n').at(-1) ?? ''));
}

export function compiledBuild(directory: string): Build {
  const keyFile = keyFileIn(directory);
  return (folder, out, jobs) => {
    const args = [join(directory, 'dist', `${RUNNER}.js`), folder, out, keyFile, String(jobs)];
    const printed = execFileSync(process.execPath, args, {
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    return { ...measuredSchema.parse(JSON.parse(printed)), digest: readManifest(join(out, 'pack')).digest };
  };
}
