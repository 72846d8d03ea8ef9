import { asBuffer, latin1 } from '../../text/bytes.js';
import type { Child } from '../reader.js';

/** The line between messages, and the start of a header after it. Prose that begins with "From" has neither. */
export const POSTMARK = /^From(?: |\xc2?\xa0)(?:[^\r\n]*\d:\d\d[^\r\n]*|-? ?)\r?\n(?=>?[!-9;-~]+:|>From )/;

/** Messages are named by position, which stays the same as a mailbox grows. */
export function splitMbox(bytes: Uint8Array): Child[] {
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
    return { name: `${String(index + 1).padStart(5, '0')}.eml`, bytes: Buffer.from(message, 'latin1') };
  });
}
