import { join } from 'node:path';
import { digestOf } from '../model/reads.js';
import { filesIn, hashFile } from '../pack/manifest.js';
import { CODE_ROOT, PACKAGE_ROOT } from './package-root.js';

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
