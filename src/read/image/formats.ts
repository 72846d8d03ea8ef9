const SIGNATURES = {
  png: /^89504e470d0a1a0a/,
  jpeg: /^ffd8ff/,
  tiff: /^(?:49492[ab]00|4d4d002[ab])/,
  webp: /^52494646.{8}57454250/,
  gif: /^474946383[79]61/,
};

export type ImageFormat = keyof typeof SIGNATURES | 'avif' | 'heic';

export function imageFormat(bytes: Uint8Array): ImageFormat | undefined {
  const start = Buffer.from(bytes.subarray(0, 64));
  if (start.toString('latin1', 4, 8) === 'ftyp') {
    const brands = start.toString('latin1', 8, start.readUInt32BE(0));
    if (/avi[fs]/.test(brands)) return 'avif';
    return /hei[cxms]|hev[cx]|mif1/.test(brands) ? 'heic' : undefined;
  }
  const hex = start.toString('hex');
  return (Object.keys(SIGNATURES) as (keyof typeof SIGNATURES)[]).find((name) => SIGNATURES[name].test(hex));
}
