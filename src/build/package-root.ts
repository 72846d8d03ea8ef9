import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { digestOf } from '../model/reads.js';
import { filesIn, hashFile } from '../pack/manifest.js';

/** The folder that holds `src` and `verifiers`: the package itself, or its `dist`. */
export const CODE_ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const PACKAGE_ROOT = existsSync(join(CODE_ROOT, 'package.json')) ? CODE_ROOT : dirname(CODE_ROOT);

export const VERSION: string = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')).version;

let code: string | undefined;

/** Of Deskwork's code and the versions of its libraries. It is taken once, since a process keeps the code that it loaded. */
export function codeDigest(): string {
  code ??= digestOf([
    hashFile(join(PACKAGE_ROOT, 'package.json')),
    ...['src', 'verifiers'].flatMap((folder) =>
      filesIn(join(CODE_ROOT, folder)).map((path) => `${path} ${hashFile(join(CODE_ROOT, folder, path))}`),
    ),
  ]);
  return code;
}
