import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';

const versions = z.record(z.string(), z.string()).default({});
const packageSchema = z.object({
  name: z.string(),
  version: z.string(),
  dependencies: versions,
  optionalDependencies: versions,
  scripts: versions,
  engines: z.unknown().optional(),
});
export type PackageFile = z.infer<typeof packageSchema>;

export function readPackage(directory: string): PackageFile {
  return packageSchema.parse(JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8')));
}

/** The nearest folder, from `start` upwards, that has `path` in it. */
export function nearestWith(path: string, start: string): string | undefined {
  if (existsSync(join(start, path))) return start;
  return dirname(start) === start ? undefined : nearestWith(path, dirname(start));
}

const here = dirname(fileURLToPath(import.meta.url));

/** Deskwork's own folder, whether this runs from `src` or from `dist`. */
export const OWN_ROOT = nearestWith('package.json', here) ?? here;
