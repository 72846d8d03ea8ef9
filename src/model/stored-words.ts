import type { Word } from './content.js';

// Most of a page's JSON would be its words' boxes, and every stage would parse them. As bytes they take a third of the
// room and a fraction of the time. Each word is two 32-bit offsets, four 64-bit numbers and, on a page that has any, a confidence.

/** A page's words in JSON. The bytes are in base64. */
interface StoredWords {
  bytes: string;
  hasConfidence: boolean;
}

const [PLAIN_BYTES, CONFIDENCE_BYTES] = [40, 8];

const bytesPerWord = (hasConfidence: boolean): number => PLAIN_BYTES + (hasConfidence ? CONFIDENCE_BYTES : 0);

export function storedWords(words: readonly Word[]): StoredWords {
  const hasConfidence = words.some(({ confidence }) => confidence !== undefined);
  const size = bytesPerWord(hasConfidence);
  const view = new DataView(new ArrayBuffer(words.length * size));
  for (let position = 0, at = 0; position < words.length; position++, at += size) {
    const { start, end, box, confidence } = words[position] as Word;
    view.setInt32(at, start, true);
    view.setInt32(at + 4, end, true);
    view.setFloat64(at + 8, box.x, true);
    view.setFloat64(at + 16, box.y, true);
    view.setFloat64(at + 24, box.width, true);
    view.setFloat64(at + 32, box.height, true);
    if (hasConfidence) view.setFloat64(at + PLAIN_BYTES, confidence ?? Number.NaN, true);
  }
  return { bytes: Buffer.from(view.buffer).toString('base64'), hasConfidence };
}

/** An older workspace holds the words as a plain list. */
export function restoredWords(stored: StoredWords | Word[]): Word[] {
  if (Array.isArray(stored)) return stored;
  const bytes = Buffer.from(stored.bytes, 'base64');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const size = bytesPerWord(stored.hasConfidence);
  const words: Word[] = [];
  for (let at = 0, last = bytes.length - size; at <= last; at += size) {
    const box = {
      x: view.getFloat64(at + 8, true),
      y: view.getFloat64(at + 16, true),
      width: view.getFloat64(at + 24, true),
      height: view.getFloat64(at + 32, true),
    };
    const word: Word = { start: view.getInt32(at, true), end: view.getInt32(at + 4, true), box };
    const confidence = stored.hasConfidence ? view.getFloat64(at + PLAIN_BYTES, true) : Number.NaN;
    if (!Number.isNaN(confidence)) word.confidence = confidence;
    words.push(word);
  }
  return words;
}
