import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CODE_ROOT } from '../package-root.js';

/** The code whose words reach a pack: briefs, tool text, reports, and the names of formats and fields. */
const WRITERS = [
  'verifiers',
  ...[
    'model',
    'text',
    'read',
    'extract',
    'link',
    'runtime',
    'tasks',
    'domains',
    'pack',
    'review/reenact/tasks',
  ].map((name) => `src/${name}`),
];

let wording: string | undefined;

/**
 * Whether Deskwork itself says this, in every pack. A Mr Ledger in one estate must not make the word
 * "Ledger" in a brief look like a leak. Documents get no such excuse: each is scanned as it is delivered.
 */
export function isOwnWording(text: string): boolean {
  wording ??= spaced(WRITERS.flatMap((folder) => codeIn(join(CODE_ROOT, folder))).join(' '));
  return wording.includes(spaced(text));
}

function codeIn(folder: string): string[] {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /\.[jt]s$/.test(name),
  );
  return files.map((name) => withoutComments(readFileSync(join(folder, name), 'utf8')));
}

function withoutComments(code: string): string {
  return code.replace(/^\s*\/\*[\s\S]*?\*\/|(^|\s)\/\/ .*$/gm, ' ');
}

function spaced(text: string): string {
  const words =
    text
      .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return ` ${words.join(' ')} `;
}
