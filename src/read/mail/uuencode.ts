import { safeSegment } from '../child-names.js';
import type { Child } from '../reader.js';

const BLOCK = /^begin [0-7]{3,4} (.+)\r?\n((?:[ -`]*\r?\n)+)end\r?$/gm;

/** Attachments from before MIME stand in the body, where their content would pass unread. */
export function takeUuencoded(body: string): { text: string; files: Child[] } {
  const files: Child[] = [];
  const text = body.replace(BLOCK, (_, name: string, lines: string) => {
    files.push({ name: safeSegment(name), bytes: Buffer.concat(lines.split(/\r?\n/).map(decodeLine)) });
    return '';
  });
  return { text, files };
}

function decodeLine(line: string): Uint8Array {
  const sixBits = (at: number): number => ((line.charCodeAt(at) || 32) - 32) & 63;
  return Uint8Array.from({ length: sixBits(0) }, (_, index) => {
    const at = 1 + Math.floor((index * 4) / 3);
    const shift = 2 * ((index % 3) + 1);
    return (sixBits(at) << shift) | (sixBits(at + 1) >> (6 - shift));
  });
}
