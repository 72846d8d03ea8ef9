import iconv from 'iconv-lite';
import PostalMime, { type Email } from 'postal-mime';
import { asBuffer, latin1 } from '../../text/bytes.js';

/** The parser's own record of a part, which its published types leave out. */
interface Part {
  content?: ArrayBuffer | null;
  contentType: { parsed: { params: { charset?: string } } };
}

type PartTest = (this: PostalMime, part: Part) => boolean;

const isBody: PartTest = Reflect.get(PostalMime.prototype, 'isInlineTextNode');

/** Senders put these labels on any 8-bit text, and the parser allows for that. */
const LOOSE_LABEL = /^(?:utf-?(?:8|16.*)|(?:us-)?ascii)$/i;

/** Encoded words in the sets that browsers lack: UTF-7 and the DOS code pages. */
const ENCODED_WORD = /=\?((?:unicode-1-1-)?utf-?7|(?:ibm|cp)-?[478]\d\d)\?([bq])\?([^?\s]*)\?=/gi;

/** The parser knows only the character sets of browsers, so declared ones are decoded before it sees them. */
class Parser extends PostalMime {
  isInlineTextNode(part: Part): boolean {
    if (!isBody.call(this, part)) return false;
    const { params } = part.contentType.parsed;
    const charset = params.charset ?? '';
    if (part.content && !LOOSE_LABEL.test(charset) && iconv.encodingExists(charset)) {
      part.content = new TextEncoder().encode(iconv.decode(Buffer.from(part.content), charset)).buffer;
      params.charset = 'utf-8';
    }
    return true;
  }
}

export function parseMime(bytes: Uint8Array): Promise<Email> {
  return new Parser({ forceRfc822Attachments: true }).parse(withUnicodeHeaders(bytes));
}

function withUnicodeHeaders(bytes: Uint8Array): Uint8Array {
  const [headers = ''] = latin1(bytes, 0, 1 << 17).split(/\n\r?\n/, 1);
  const recoded = headers.replace(ENCODED_WORD, (word, charset: string, form: string, encoded: string) => {
    if (!iconv.encodingExists(charset)) return word;
    const raw = /b/i.test(form) ? Buffer.from(encoded, 'base64') : unquoted(encoded);
    return `=?utf-8?B?${Buffer.from(iconv.decode(raw, charset)).toString('base64')}?=`;
  });
  if (recoded === headers) return bytes;
  return Buffer.concat([Buffer.from(recoded, 'latin1'), asBuffer(bytes).subarray(headers.length)]);
}

function unquoted(encoded: string): Buffer {
  const byte = (_: string, hex: string): string => String.fromCharCode(Number.parseInt(hex, 16));
  return Buffer.from(encoded.replaceAll('_', ' ').replace(/=([\da-f]{2})/gi, byte), 'latin1');
}
