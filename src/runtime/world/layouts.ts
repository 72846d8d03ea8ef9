import { z } from 'zod';
import type { PageLayout, Phrase } from '../../model/world.js';

const range = z.object({ start: z.int(), end: z.int() });
const mailbox = z.object({ name: range.optional(), address: range.optional() });

export const mailLayoutSchema = z.object({
  from: mailbox.optional(),
  to: z.array(mailbox),
  cc: z.array(mailbox),
  subject: range.optional(),
  body: range,
});

// A page is 16-bit numbers: its width and height, then six for each phrase, then perhaps `partOf`.
// As decimal text they would be three times the size, and could spell a sort code by chance.
const STEPS_PER_POINT = 8;
const LARGEST = 0xffff;
const [HEAD_BYTES, PHRASE_BYTES] = [4, 12];

export function encodePage({ width, height, phrases, partOf }: PageLayout): Buffer {
  const bytes = Buffer.alloc(HEAD_BYTES + PHRASE_BYTES * phrases.length + (partOf === undefined ? 0 : 2));
  let at = 0;
  const add = (number: number): void => {
    at = bytes.writeUInt16LE(Math.min(LARGEST, Math.max(0, Math.round(number) || 0)), at);
  };
  const addLength = (length: number): void => add(length * STEPS_PER_POINT);
  addLength(width);
  addLength(height);
  let reached = 0;
  for (const phrase of phrases) {
    add(phrase.start - reached);
    add(phrase.end - phrase.start);
    addLength(phrase.x);
    addLength(phrase.y);
    addLength(phrase.width);
    addLength(phrase.size);
    reached = phrase.end;
  }
  if (partOf !== undefined) add(partOf);
  return bytes;
}

export function decodePage(bytes: Buffer): PageLayout {
  const points = (at: number): number => bytes.readUInt16LE(at) / STEPS_PER_POINT;
  const phrases: Phrase[] = [];
  for (let at = HEAD_BYTES; at + PHRASE_BYTES <= bytes.length; at += PHRASE_BYTES) {
    const start = (phrases.at(-1)?.end ?? 0) + bytes.readUInt16LE(at);
    const end = start + bytes.readUInt16LE(at + 2);
    phrases.push({
      start,
      end,
      x: points(at + 4),
      y: points(at + 6),
      width: points(at + 8),
      size: points(at + 10),
    });
  }
  const isPart = (bytes.length - HEAD_BYTES) % PHRASE_BYTES > 0;
  return {
    width: Math.max(1, points(0)),
    height: Math.max(1, points(2)),
    phrases,
    ...(isPart && { partOf: bytes.readUInt16LE(bytes.length - 2) }),
  };
}
