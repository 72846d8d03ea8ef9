import { type Dirent, readdirSync } from 'node:fs';
import { sep } from 'node:path';
import { compareText } from '../../model/collections.js';
import { messageOf } from '../../model/errors.js';
import { uniquePaths } from '../unique-paths.js';
import type { EstateFile } from './files.js';

const VERSION_CONTROL = new Set(['.git', '.hg', '.svn']);
const SYSTEM_FILE = /^(\.DS_Store|Thumbs\.db|desktop\.ini|\._.*|~\$.*|\.~lock\..*#)$/i;

/** Lists a folder in a fixed order, without opening any file or following any link. */
export function walk(folder: string): EstateFile[] {
  const found: EstateFile[] = [];
  visit(Buffer.from(folder), '', found);
  // One name may be there twice: in UTF-8, and in an old code page.
  const unique = uniquePaths();
  return found
    .sort((a, b) => compareText(a.path, b.path) || Buffer.compare(a.location, b.location))
    .map((file) => ({ ...file, path: unique(file.path) }));
}

function visit(directory: Buffer, prefix: string, found: EstateFile[]): void {
  for (const entry of readdirSync(directory, { withFileTypes: true, encoding: 'buffer' })) {
    const name = decodeName(entry.name);
    const file = { path: prefix + name, location: Buffer.concat([directory, Buffer.from(sep), entry.name]) };
    const reason = whyNotADocument(entry, name);
    if (reason) found.push({ ...file, skipped: { cause: 'not-a-document', reason } });
    else if (entry.isFile()) found.push(file);
    else {
      try {
        visit(file.location, `${file.path}/`, found);
      } catch (error) {
        const reason = `The folder cannot be listed (${messageOf(error)}). Check its permissions.`;
        found.push({ ...file, skipped: { cause: 'unreadable', reason } });
      }
    }
  }
}

function whyNotADocument(entry: Dirent<Buffer>, name: string): string | undefined {
  if (entry.isSymbolicLink()) return 'Links are not followed. Copy what it points to into the folder.';
  if (entry.isDirectory())
    return VERSION_CONTROL.has(name) ? "A version-control system's own folder." : undefined;
  if (!entry.isFile()) return 'A device, pipe or socket.';
  return SYSTEM_FILE.test(name) ? "A system's or an editor's own file." : undefined;
}

function decodeName(bytes: Buffer): string {
  const name = bytes.toString();
  return Buffer.from(name).equals(bytes) ? name : bytes.toString('latin1');
}
