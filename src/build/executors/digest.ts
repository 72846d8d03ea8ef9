import { createHash } from 'node:crypto';
import { isSpooled, isSpoolHandle, type Spool } from '../../workspace/spool.js';

/**
 * Hashes plain data, with its lists, maps and bytes. A spooled value counts by its content, since its place differs
 * from build to build.
 */
export function digestOfData(root: unknown, spool?: Spool): string {
  const digest = createHash('sha256');
  const add = (value: unknown): void => {
    if (typeof value === 'string') digest.update(`"${value.length} `).update(value);
    else if (typeof value !== 'object' || value === null) digest.update(`${value} `);
    else if (value instanceof Uint8Array) digest.update(`#${value.length} `).update(value);
    else if (spool && isSpooled(value)) add(spool.bytesOf(value));
    else if (!isSpoolHandle(value)) {
      const isList = Symbol.iterator in value;
      digest.update(isList ? '[' : '{');
      for (const part of isList ? (value as Iterable<unknown>) : Object.entries(value).flat()) add(part);
      digest.update(']');
    }
  };
  add(root);
  return digest.digest('base64');
}
