import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deskwork } from './commands.js';
import type { PythonEnvironment } from './python.js';

export async function exported(pack: string, format: string, scratch: string): Promise<string> {
  const out = join(scratch, 'export');
  await deskwork(['export', pack, '--to', format, '--out', out]);
  return out;
}

/** Runs the command that an export's README gives, as it stands, with more arguments after it. */
export function runReadme(
  python: PythonEnvironment,
  folder: string,
  more: string[],
  env: Record<string, string>,
): Promise<string> {
  const command = /```sh\n(.+)\n```/.exec(readFileSync(join(folder, 'README.md'), 'utf8'))?.[1];
  assert.ok(command, 'The README has no command.');
  return python.run('sh', ['-c', `exec ${command} "$@"`, 'sh', ...more], {
    cwd: folder,
    env: { MODEL: 'scripted', OPENAI_API_KEY: 'unused', ...env },
  });
}

export function jsonLines(file: string) {
  return readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}
