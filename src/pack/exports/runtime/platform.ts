import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../../model/errors.js';

/** Native code fits one system, one processor and one major version of Node. */
const PLATFORM = `${process.platform} ${process.arch} ${process.versions.modules}\n`;

const stampOf = (runtime: string): string => join(runtime, 'node_modules', 'platform.txt');

export function stampPlatform(runtime: string): void {
  mkdirSync(join(runtime, 'node_modules'), { recursive: true });
  writeFileSync(stampOf(runtime), PLATFORM);
}

export function assertPlatform(runtime: string): void {
  if (existsSync(stampOf(runtime)) && readFileSync(stampOf(runtime), 'utf8') === PLATFORM) return;
  throw new InputError(
    `The runtime's native packages are missing, or were built for another system or Node version. ` +
      `Run this once: node "${join(runtime, 'deskwork.mjs')}" install`,
  );
}

/** Fetches the packages that `package.json` pins. Deskwork itself is in the bundle. */
export function installForPlatform(runtime: string): void {
  rmSync(join(runtime, 'node_modules'), { recursive: true, force: true });
  const { status } = spawnSync('npm install --no-audit --no-fund --no-package-lock', {
    cwd: runtime,
    stdio: 'inherit',
    shell: true,
  });
  if (status !== 0)
    throw new InputError(`npm install failed in ${runtime}. Fix what it reports, then retry.`);
  stampPlatform(runtime);
}
