import { gunzipSync } from 'node:zlib';
import { messageOf } from '../../model/errors.js';
import { startsWith } from '../../text/bytes.js';
import { withBundles } from '../exports/index.js';
import { expandsTooFar, type Limits, tooLarge } from '../limits.js';
import { readPackage } from '../office/index.js';
import { type Child, locked, type Reader } from '../reader.js';
import { openZip, type ZipEntry } from './zip.js';

/** What operating systems leave in folders. */
const LITTER = /(^|\/)(__MACOSX\/|\.DS_Store$|Thumbs\.db$)/;

/** Archives, and the Office and OpenDocument files that are archives inside. */
export const zipReader: Reader = {
  format: 'zip',
  accepts: (bytes) => startsWith(bytes, 'PK\x03\x04') || startsWith(bytes, 'PK\x05\x06'),
  async read(bytes, { limits }) {
    const entries = openZip(bytes, limits);
    if (
      entries.length > 0 &&
      entries.every((entry) => entry.locked || entry.size === 0) &&
      entries.some((entry) => entry.locked)
    ) {
      throw locked('archive');
    }
    const document = await readPackage(bytes, entries, limits);
    if (document) return document;
    const children = entries
      .filter((entry) => !LITTER.test(entry.name))
      .map((entry) => member(entry, limits));
    return { format: 'zip', text: '', container: true, children: withBundles(children) };
  },
};

function member(entry: ZipEntry, limits: Limits): Child {
  try {
    if (entry.locked) throw locked('archive member');
    if (entry.size > limits.fileBytes) throw tooLarge(limits);
    return { name: entry.name, bytes: entry.unpack() };
  } catch (error) {
    return { name: entry.name, bytes: new Uint8Array(), failure: messageOf(error) };
  }
}

export const gzipReader: Reader = {
  format: 'gzip',
  accepts: (bytes) => startsWith(bytes, '\x1f\x8b\x08'),
  async read(bytes, { limits }) {
    try {
      const content = gunzipSync(bytes, { maxOutputLength: Math.max(1, limits.expandedBytes) });
      return { format: 'gzip', text: '', container: true, children: [{ name: 'content', bytes: content }] };
    } catch (error) {
      throw error instanceof RangeError ? expandsTooFar() : error;
    }
  },
};
