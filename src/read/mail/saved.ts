import { latin1 } from '../../text/bytes.js';
import { decodeText } from '../../text/encodings.js';

/** Undoes what editors do to saved mail: a byte order mark, UTF-16, leading blank lines, and CR alone. */
export function withoutSavingMarks(bytes: Uint8Array): Uint8Array {
  const head = latin1(bytes, 0, 2000);
  if (head.slice(0, 4).includes('\0')) return Buffer.from(decodeText(bytes).trimStart());
  const rest = bytes.subarray(/^(\xef\xbb\xbf)?[\r\n]*/.exec(head)?.[0].length);
  return /\r[^\r\n]/.test(head) && !head.includes('\n')
    ? rest.map((byte) => (byte === 0x0d ? 0x0a : byte))
    : rest;
}
