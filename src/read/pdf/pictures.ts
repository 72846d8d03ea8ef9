import { asBuffer } from '../../text/bytes.js';

const DICTIONARY_REACH = 2000;
/** Smaller pictures cost nothing to decode, and one of a single pixel is how some writers fill a box. */
const FEWEST_PIXELS = 2000;

interface PictureDictionary {
  start: number;
  text: string;
  /** NaN stands for a size that is stored elsewhere. */
  pixels: number;
}

/** A picture's dictionary is never compressed or encrypted, so it can be found in the bytes. */
function dictionariesIn(file: Buffer): PictureDictionary[] {
  const found: PictureDictionary[] = [];
  for (let at = file.indexOf('/Image'); at >= 0; at = file.indexOf('/Image', at + 1)) {
    const before = file.toString('latin1', Math.max(0, at - DICTIONARY_REACH), at);
    if (!before.trimEnd().endsWith('/Subtype')) continue;
    const opening = before.split('obj').at(-1) ?? '';
    const text = `${opening}${file.toString('latin1', at, at + DICTIONARY_REACH).split('stream')[0]}`;
    const width = /\/Width\s+(\d+)\s*[/>]/.exec(text)?.[1];
    const height = /\/Height\s+(\d+)\s*[/>]/.exec(text)?.[1];
    found.push({ start: at - opening.length, text, pixels: Number(width) * Number(height) });
  }
  return found;
}

/** The pixel counts of the file's pictures, without decoding any. NaN stands for a size that is stored elsewhere. */
export function pictureSizes(bytes: Uint8Array): number[] {
  return dictionariesIn(asBuffer(bytes)).map(({ pixels }) => pixels);
}

export function holdsJpeg(bytes: Uint8Array): boolean {
  return asBuffer(bytes).includes('/DCTDecode');
}

/**
 * A copy of the file in which each large picture has four pixels and no filter, or undefined if it has none.
 * pdf.js decodes every picture that a page places, which takes many times as long as all else on the page.
 */
export function withEmptyPictures(bytes: Uint8Array): Uint8Array | undefined {
  const large = dictionariesIn(asBuffer(bytes)).filter(({ pixels }) => !(pixels < FEWEST_PIXELS));
  if (large.length === 0) return undefined;
  const copy = Buffer.from(bytes);
  for (const { start, text } of large) {
    // The length stays the same, since the file finds its objects by their offsets.
    const emptied = text
      .replace(
        /(\/(?:Width|Height)\s)(\s*\d+(?:\s+\d+\s+R)?)/g,
        (_, key: string, value: string) => key + '2'.padEnd(value.length),
      )
      .replace('/Filter', '/Unused');
    copy.write(emptied, start, 'latin1');
  }
  return copy;
}
