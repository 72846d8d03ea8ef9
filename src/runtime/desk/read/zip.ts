import { crc32, inflateRawSync } from 'node:zlib';
import { BadFile, tooLarge } from './folder.js';

const [DIRECTORY_ENTRY, DIRECTORY_END] = ['PK\x01\x02', 'PK\x05\x06'];
const [ENTRY_BYTES, HEADER_BYTES, STORED] = [46, 30, 0];

export const isZip = (bytes: Buffer): boolean => bytes.toString('latin1', 0, 4) === 'PK\x03\x04';

export const damagedWorkbook = (): BadFile => new BadFile('it is damaged: it cannot be opened as a workbook');

/**
 * Gives a reader of an archive's members as text. All that it unpacks counts towards `mostBytes`, and unpacking stops
 * at a member's stated size. Unzip libraries go on to the end of the stream, which a zip bomb makes endless.
 */
export function openZip(zip: Buffer, mostBytes: number): (name: string) => string | undefined {
  const entries = new Map<string, number>();
  orDamaged(() => {
    let at = zip.readUInt32LE(zip.lastIndexOf(DIRECTORY_END, undefined, 'latin1') + 16);
    while (zip.toString('latin1', at, at + 4) === DIRECTORY_ENTRY) {
      const nameEnd = at + ENTRY_BYTES + zip.readUInt16LE(at + 28);
      entries.set(zip.toString('utf8', at + ENTRY_BYTES, nameEnd).toLowerCase(), at);
      at = nameEnd + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32);
    }
  });
  let left = mostBytes;
  return (name) => {
    const at = entries.get(name.toLowerCase());
    if (at === undefined) return undefined;
    const [packedSize, size] = [zip.readUInt32LE(at + 20), zip.readUInt32LE(at + 24)];
    left -= Math.max(size, packedSize);
    if (left < 0) throw tooLarge();
    return orDamaged(() => {
      const header = zip.readUInt32LE(at + 42);
      const start = header + HEADER_BYTES + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
      const packed = zip.subarray(start, start + packedSize);
      const data =
        zip.readUInt16LE(at + 10) === STORED ? packed : inflateRawSync(packed, { maxOutputLength: size + 1 });
      if (crc32(data) !== zip.readUInt32LE(at + 16)) throw damagedWorkbook();
      return data.toString('utf8');
    });
  };
}

function orDamaged<T>(read: () => T): T {
  try {
    return read();
  } catch {
    throw damagedWorkbook();
  }
}
