import { createGunzip } from 'node:zlib';
import { messageOf } from '../../model/errors.js';
import { asBuffer, startsWith } from '../../text/bytes.js';
import { withBundles } from '../exports/index.js';
import { type Limits, tooLarge } from '../limits.js';
import { readPackage } from '../office/index.js';
import { type Child, locked, type Reader } from '../reader.js';
import { type ByteSource, chunksOf, collect, measure, piped } from './streams.js';
import { openZip, type ZipEntry } from './zip.js';

/** What operating systems leave in folders. */
const LITTER = /(^|\/)(__MACOSX\/|\.DS_Store$|Thumbs\.db$)/;

/** Archives, and the Office and OpenDocument files that are archives inside. */
export const zipReader: Reader = {
  format: 'zip',
  accepts: (bytes) => startsWith(bytes, 'PK\x03\x04') || startsWith(bytes, 'PK\x05\x06'),
  async read(bytes, { limits }) {
    const entries = entriesOf(asBuffer(bytes), limits);
    const document = await readPackage(bytes, entries, limits);
    if (document) return document;
    const children = entries.map((entry) => member(entry, limits));
    return { format: 'zip', text: '', container: true, children: withBundles(children) };
  },
};

export function entriesOf(zip: ByteSource, limits: Limits): ZipEntry[] {
  const entries = openZip(zip, limits);
  if (entries.some((entry) => entry.locked) && entries.every((entry) => entry.locked || entry.size === 0))
    throw locked('archive');
  return entries.filter((entry) => !LITTER.test(entry.name));
}

export function member(entry: ZipEntry, limits: Limits): Child {
  try {
    if (entry.locked) throw locked('archive member');
    if (entry.size > limits.fileBytes) throw tooLarge(limits);
    return { name: entry.name, bytes: entry.unpack() };
  } catch (error) {
    return { name: entry.name, bytes: new Uint8Array(), failure: messageOf(error) };
  }
}

export const gunzipped = (source: ByteSource): AsyncIterable<Buffer> => piped(chunksOf(source), createGunzip);

export const gzipReader: Reader = {
  format: 'gzip',
  accepts: (bytes) => startsWith(bytes, '\x1f\x8b\x08'),
  async read(bytes, { limits }) {
    // A gzip file does not state its size reliably, so it is unpacked twice, and kept only the second time.
    const { size } = await measure(gunzipped(asBuffer(bytes)), limits.expandedBytes);
    const content =
      size > limits.fileBytes
        ? { bytes: new Uint8Array(), failure: tooLarge(limits).message }
        : { bytes: await collect(gunzipped(asBuffer(bytes)), size) };
    return { format: 'gzip', text: '', container: true, children: [{ name: 'content', ...content }] };
  },
};
