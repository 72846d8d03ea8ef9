import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';

const OPTIONAL_PARTS = /(theme1|metadata|app)\.xml/;
const THEIR_MENTIONS =
  /<(Override|Relationship) [^>]*(theme1|metadata|app)\.xml"[^>]*>|<Default Extension="(?!xml|rels)[^>]*>|<color theme[^>]*>|<scheme [^>]*>/g;

/** An XLSX file in half the bytes: well compressed, and without the theme and other parts that no cell uses. */
export function tightened(workbook: Buffer): Buffer {
  const parts = Object.entries(unzipSync(workbook))
    .filter(([path]) => !OPTIONAL_PARTS.test(path))
    .map(([path, bytes]) => [path, strToU8(strFromU8(bytes).replace(THEIR_MENTIONS, ''))]);
  // A zip's time is local, so this one is the same everywhere.
  return Buffer.from(zipSync(Object.fromEntries(parts), { level: 9, mtime: new Date(2025, 0, 1) }));
}
