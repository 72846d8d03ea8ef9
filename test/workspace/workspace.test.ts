import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readKeyFile, settleKey, Workspace } from '../../src/workspace/index.js';
import { scratch, write } from '../build/folders.js';

it('is held by one opener at a time', () => {
  const directory = scratch();
  const first = Workspace.open(directory);
  expect(() => Workspace.open(directory)).toThrow(/Another build/);
  first.close();
  Workspace.open(directory).close();
});

it('refuses a newer format, and a file that is no workspace', () => {
  const directory = scratch();
  const workspace = Workspace.open(directory);
  workspace.database.pragma('user_version = 99');
  workspace.close();
  expect(() => Workspace.open(directory)).toThrow(/format version 99.*Upgrade/);
  write(directory, { 'workspace.sqlite': 'not a database, '.repeat(100) });
  expect(() => Workspace.open(directory)).toThrow(expect.objectContaining({ exitCode: 2 }));
});

it('reads a key as editors save it, and never quotes a wrong one', () => {
  const digits = 'aB'.repeat(32);
  const folder = write(scratch(), {
    crlf: `\ufeff${digits}\r\n`,
    wide: Buffer.from(`\ufeff${digits}\r\n`, 'utf16le'),
    short: digits.slice(1),
  });
  for (const name of ['crlf', 'wide'])
    expect(readKeyFile(join(folder, name))).toEqual(Buffer.alloc(32, 0xab));
  expect(() => readKeyFile(join(folder, 'short'))).toThrow(/^(?!.*aBaB).*64 hex digits/);
});

it('makes a key once, and does not replace a lost one that batches rest on', () => {
  const file = join(scratch(), 'key');
  const key = settleKey(file, { inUse: false });
  expect(settleKey(file, { inUse: true })).toEqual(key);
  rmSync(file);
  expect(() => settleKey(file, { inUse: true })).toThrow(/--key-file/);
});
