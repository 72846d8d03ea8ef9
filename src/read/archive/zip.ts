import { isUtf8 } from 'node:buffer';
import { crc32, inflateRawSync } from 'node:zlib';
import { sum } from '../../model/collections.js';
import { asBuffer } from '../../text/bytes.js';
import { decodeCodePage } from '../../text/encodings.js';
import { expandsTooFar, type Limits, tooManyMembers } from '../limits.js';
import { Unreadable } from '../reader.js';

export interface ZipEntry {
  name: string;
  size: number;
  locked: boolean;
  /** Never gives more than `size` bytes, whatever the stream holds. */
  unpack(): Uint8Array;
}

const IN_ZIP64 = 0xffffffff;
const [STORED, DEFLATED] = [0, 8];

/**
 * Lists an archive's files from its directory, and refuses it there if it would pass a limit.
 * Unzip libraries hide the lock flag and the checksum, and a silent misread is worse than this parser.
 */
export function openZip(bytes: Uint8Array, limits: Limits): ZipEntry[] {
  const zip = asBuffer(bytes);
  const { count, offset } = directoryOf(zip);
  if (count > limits.archiveMembers) throw tooManyMembers();
  const entries: ZipEntry[] = [];
  let at = offset;
  for (let index = 0; index < count; index++) {
    if (at + 46 > zip.length || zip.readUInt32LE(at) !== 0x02014b50) throw damaged('its directory is broken');
    const nameEnd = at + 46 + zip.readUInt16LE(at + 28);
    const extraEnd = nameEnd + zip.readUInt16LE(at + 30);
    entries.push(entryOf(zip, zip.subarray(at, nameEnd), zip.subarray(nameEnd, extraEnd)));
    at = extraEnd + zip.readUInt16LE(at + 32);
  }
  if (sum(entries.map((entry) => entry.size)) > limits.expandedBytes) throw expandsTooFar();
  return entries.filter((entry) => !entry.name.endsWith('/'));
}

function damaged(cause: string): Unreadable {
  return new Unreadable(`The file is damaged or cut short: ${cause}. Copy it again from its source.`);
}

function directoryOf(zip: Buffer): { count: number; offset: number } {
  const end = zip.lastIndexOf('PK\x05\x06', undefined, 'latin1');
  // A stored archive inside a cut one has an end record too, but far from the end of the file.
  if (end < 0 || end + 22 > zip.length || end < zip.length - 0x10000 - 22)
    throw damaged('its ZIP directory is missing');
  if (end >= 20 && zip.readUInt32LE(end - 20) === 0x07064b50) {
    const record = Number(zip.readBigUInt64LE(end - 12));
    return {
      count: Number(zip.readBigUInt64LE(record + 32)),
      offset: Number(zip.readBigUInt64LE(record + 48)),
    };
  }
  return { count: zip.readUInt16LE(end + 10), offset: zip.readUInt32LE(end + 16) };
}

function entryOf(zip: Buffer, header: Buffer, extra: Buffer): ZipEntry {
  const wide = extraField(extra, 1);
  let used = 0;
  const widened = (value: number): number =>
    value === IN_ZIP64 && wide ? Number(wide.readBigUInt64LE(8 * used++)) : value;
  const size = widened(header.readUInt32LE(24));
  const packedSize = widened(header.readUInt32LE(20));
  const local = widened(header.readUInt32LE(42));
  const method = header.readUInt16LE(10);
  const name = extraField(extra, 0x7075)?.subarray(5) ?? header.subarray(46);
  return {
    name: (isUtf8(name) ? name.toString('utf8') : decodeCodePage(name, 850)).replaceAll('\\', '/'),
    size,
    locked: (header.readUInt16LE(8) & 1) === 1,
    unpack() {
      if (method !== STORED && method !== DEFLATED) {
        throw new Unreadable(
          `It is packed with ZIP method ${method}, which is not read. Unpack the archive first.`,
        );
      }
      if (local + 30 > zip.length) throw damaged('a member lies past its end');
      const start = local + 30 + zip.readUInt16LE(local + 26) + zip.readUInt16LE(local + 28);
      const packed = zip.subarray(start, start + packedSize);
      const data = method === STORED || size === 0 ? packed.subarray(0, size) : inflate(packed, size);
      if (crc32(data) !== header.readUInt32LE(16)) throw damaged('a member fails its checksum');
      return data;
    },
  };
}

function inflate(packed: Buffer, size: number): Buffer {
  try {
    return inflateRawSync(packed, { maxOutputLength: size });
  } catch {
    throw damaged('a member does not unpack to its stated size');
  }
}

function extraField(extra: Buffer, id: number): Buffer | undefined {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) === id) return extra.subarray(at + 4, at + 4 + extra.readUInt16LE(at + 2));
  }
  return undefined;
}
