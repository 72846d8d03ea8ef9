import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError, messageOf } from '../model/errors.js';
import { flushNames } from './durable.js';

export function readKeyFile(file: string): Buffer {
  let text: string;
  try {
    text = readFileSync(file, 'latin1');
  } catch (cause) {
    throw new InputError(`Cannot read the key file ${file}: ${messageOf(cause)}. Check the path.`, { cause });
  }
  // Editors add byte-order marks and line ends, and PowerShell's `>` writes UTF-16.
  const digits = text.replace(/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)|[\s\0]/g, '');
  if (!/^[0-9a-f]{64}$/i.test(digits)) {
    throw new InputError(
      `${file} is not a key: it must hold 64 hex digits and nothing else. "openssl rand -hex 32" makes one.`,
    );
  }
  return Buffer.from(digits, 'hex');
}

interface KeyFacts {
  given?: Buffer;
  /** Batches rest on the key. */
  inUse: boolean;
  /** Whether they were made with this one, as far as can be told. */
  fits?: (key: Buffer) => boolean;
}

/** The estate's key: the stored one, else the given one, else a new one. It is on disk before anything rests on it. */
export function settleKey(file: string, { given, inUse, fits = () => true }: KeyFacts): Buffer {
  const found = existsSync(file) ? readKeyFile(file) : undefined;
  const stored = found && fits(found) ? found : undefined;
  if (stored && (!given || given.equals(stored))) return stored;
  if (inUse && !given) {
    const fault = found
      ? 'is not the key that earlier batches were made with'
      : 'is missing, and earlier batches were made with it';
    throw new InputError(`${file} ${fault}. Give that key with --key-file.`);
  }
  if (inUse && stored) {
    throw new InputError(
      `The key file differs from ${file}, which earlier batches were made with. Leave --key-file out, or choose another --out.`,
    );
  }
  if (given && !fits(given)) {
    throw new InputError(
      'The key file is not the key that earlier batches were made with. Give that key, or choose another --out.',
    );
  }
  const key = given ?? randomBytes(32);
  writeFileSync(`${file}.new`, `${key.toString('hex')}\n`, { mode: 0o600, flush: true });
  renameSync(`${file}.new`, file);
  flushNames(dirname(file));
  return key;
}
