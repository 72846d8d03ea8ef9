import { asBuffer, latin1 } from '../../text/bytes.js';
import { type Limits, tooLarge } from '../limits.js';
import type { Child } from '../reader.js';

/** The line between messages, and the start of a header after it. Prose that begins with "From" has neither. */
export const POSTMARK = /^From(?: |\xc2?\xa0)(?:[^\r\n]*\d:\d\d[^\r\n]*|-? ?)\r?\n(?=>?[!-9;-~]+:|>From )/;

/** Messages are named by position, which stays the same as a mailbox grows. */
export function splitMbox(bytes: Uint8Array, earlier = 0): Child[] {
  const buffer = asBuffer(bytes);
  const marks: { start: number; end: number }[] = [];
  for (let at = buffer.indexOf('From'); at >= 0; at = buffer.indexOf('From', at + 1)) {
    const postmark =
      marks.length === 0 || buffer[at - 1] === 0x0a ? POSTMARK.exec(latin1(bytes, at, at + 1000)) : null;
    if (postmark) marks.push({ start: at, end: at + postmark[0].length });
  }
  return marks.map(({ end }, index) => {
    const message = latin1(bytes, end, marks[index + 1]?.start)
      .replace(/\n>(>*From )/g, '\n$1')
      .replace(/(\r?\n)\r?\n$/, '$1');
    const name = `${String(earlier + index + 1).padStart(5, '0')}.eml`;
    return { name, bytes: Buffer.from(message, 'latin1'), isMessage: true };
  });
}

/** The same messages from a stream, of which little more than one chunk or one message is held. */
export async function* streamMbox(chunks: AsyncIterable<Buffer>, limits: Limits): AsyncIterable<Child> {
  let [held, size, count]: [Buffer[], number, number] = [[], 0, 0];
  for await (const chunk of chunks) {
    const cut = lastPostmark(chunk);
    if (cut > 0) {
      const messages = splitMbox(Buffer.concat([...held, chunk.subarray(0, cut)]), count);
      [held, size, count] = [[], 0, count + messages.length];
      yield* messages;
    }
    held.push(chunk.subarray(cut));
    size += chunk.length - cut;
    if (size > limits.fileBytes) throw tooLarge(limits);
  }
  yield* splitMbox(Buffer.concat(held), count);
}

/** Where the last message that plainly begins in a chunk does, or else 0. */
function lastPostmark(chunk: Buffer): number {
  for (let at = chunk.lastIndexOf('\nFrom'); at > 0; at = chunk.lastIndexOf('\nFrom', at - 1))
    if (POSTMARK.test(latin1(chunk, at + 1, at + 1001))) return at + 1;
  return 0;
}
