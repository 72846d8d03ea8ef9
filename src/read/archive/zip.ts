import { isUtf8 } from 'node:buffer';
import { constants, crc32, createInflateRaw, inflateRawSync } from 'node:zlib';
import { sum } from '../../model/collections.js';
import { decodeCodePage } from '../../text/encodings.js';
import { expandsTooFar, type Limits, tooManyMembers } from '../limits.js';
import { Unreadable } from '../reader.js';
import { type ByteSource, chunksOf, piped } from './streams.js';

export interface ZipEntry {
  name: string;
  size: number;
  locked: boolean;
  /** Never gives more than `size` bytes, whatever the stream holds. */
  unpack(): Uint8Array;
  /** The same bytes, a chunk at a time. */
  stream(): AsyncIterable<Buffer>;
}

const IN_ZIP64 = 0xffffffff;
const [STORED, DEFLATED] = [0, 8];
/** The end record with its comment, and the ZIP64 locator before it. */
const LONGEST_END = 0x10000 + 22 + 20;
/** It bounds what is read where a damaged file places its directory at its start. */
const LONGEST_USUAL_ENTRY = 4096;

/**
 * Lists an archive's files from its directory, and refuses it there if it would pass a limit.
 * Unzip libraries hide the lock flag and the checksum, and a silent misread is worse than this parser.
 */
export function openZip(zip: ByteSource, limits: Limits): ZipEntry[] {
  const { count, offset } = directoryOf(zip);
  if (count > limits.archiveMembers) throw tooManyMembers();
  const directory = zip.subarray(offset, offset + count * LONGEST_USUAL_ENTRY + LONGEST_END);
  const entries: ZipEntry[] = [];
  let at = 0;
  for (let index = 0; index < count; index++) {
    if (at + 46 > directory.length || directory.readUInt32LE(at) !== 0x02014b50)
      throw damaged('its directory is broken');
    const nameEnd = at + 46 + directory.readUInt16LE(at + 28);
    const extraEnd = nameEnd + directory.readUInt16LE(at + 30);
    entries.push(entryOf(zip, directory.subarray(at, nameEnd), directory.subarray(nameEnd, extraEnd)));
    at = extraEnd + directory.readUInt16LE(at + 32);
  }
  if (sum(entries.map((entry) => entry.size)) > limits.expandedBytes) throw expandsTooFar();
  return entries.filter((entry) => !entry.name.endsWith('/'));
}

function damaged(cause: string): Unreadable {
  return new Unreadable(`The file is damaged or cut short: ${cause}. Copy it again from its source.`);
}

function directoryOf(zip: ByteSource): { count: number; offset: number } {
  // A stored archive inside a cut one has an end record too, but far from the end of the file.
  const tail = zip.subarray(Math.max(0, zip.length - LONGEST_END), zip.length);
  const end = tail.lastIndexOf('PK\x05\x06', undefined, 'latin1');
  if (end < 0 || end + 22 > tail.length) throw damaged('its ZIP directory is missing');
  if (end >= 20 && tail.readUInt32LE(end - 20) === 0x07064b50) {
    const start = Number(tail.readBigUInt64LE(end - 12));
    const record = zip.subarray(start, start + 56);
    return { count: Number(record.readBigUInt64LE(32)), offset: Number(record.readBigUInt64LE(48)) };
  }
  return { count: tail.readUInt16LE(end + 10), offset: tail.readUInt32LE(end + 16) };
}

function entryOf(zip: ByteSource, header: Buffer, extra: Buffer): ZipEntry {
  const wide = extraField(extra, 1);
  let used = 0;
  const widened = (value: number): number =>
    value === IN_ZIP64 && wide ? Number(wide.readBigUInt64LE(8 * used++)) : value;
  const size = widened(header.readUInt32LE(24));
  const packedSize = widened(header.readUInt32LE(20));
  const local = widened(header.readUInt32LE(42));
  const method = header.readUInt16LE(10);
  const name = extraField(extra, 0x7075)?.subarray(5) ?? header.subarray(46);
  const isStored = method === STORED || size === 0;
  const extent = (): [start: number, end: number] => {
    if (method !== STORED && method !== DEFLATED)
      throw new Unreadable(
        `It is packed with ZIP method ${method}, which is not read. Unpack the archive first.`,
      );
    if (local + 30 > zip.length) throw damaged('a member lies past its end');
    const lengths = zip.subarray(local + 26, local + 30);
    const start = local + 30 + lengths.readUInt16LE(0) + lengths.readUInt16LE(2);
    return [start, start + (isStored ? Math.min(size, packedSize) : packedSize)];
  };
  const verify = (checksum: number): void => {
    if (checksum !== header.readUInt32LE(16)) throw damaged('a member fails its checksum');
  };
  return {
    name: (isUtf8(name) ? name.toString('utf8') : decodeCodePage(name, 850)).replaceAll('\\', '/'),
    size,
    locked: (header.readUInt16LE(8) & 1) === 1,
    unpack() {
      const packed = zip.subarray(...extent());
      const data = isStored ? packed : inflate(packed, size);
      verify(crc32(data));
      return data;
    },
    async *stream() {
      const packed = chunksOf(zip, ...extent());
      let [checksum, left] = [0, size];
      for await (const chunk of isStored ? packed : piped(packed, createInflateRaw)) {
        left -= chunk.length;
        if (left < 0) throw wrongSize();
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
      verify(checksum);
    },
  };
}

const wrongSize = (): Unreadable => damaged('a member does not unpack to its stated size');

function inflate(packed: Buffer, size: number): Buffer {
  try {
    // One chunk that holds it all need not be copied. Deflate packs at most 1,032 bytes into one.
    const chunkSize = Math.min(size, 1032 * packed.length) + constants.Z_MIN_CHUNK;
    return inflateRawSync(packed, { maxOutputLength: size, chunkSize });
  } catch {
    throw wrongSize();
  }
}

function extraField(extra: Buffer, id: number): Buffer | undefined {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) === id) return extra.subarray(at + 4, at + 4 + extra.readUInt16LE(at + 2));
  }
  return undefined;
}
