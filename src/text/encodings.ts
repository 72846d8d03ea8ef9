import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { asBuffer, latin1, startsWith } from './bytes.js';
import { guessCodePage } from './code-page.js';

const SAMPLE_BYTES = 8192;

const BYTE_ORDER_MARKS = [
  ['\xff\xfe\0\0', 'utf-32le'],
  ['\0\0\xfe\xff', 'utf-32be'],
  ['\xff\xfe', 'utf-16le'],
  ['\xfe\xff', 'utf-16be'],
] as const;

const UTF8_SEQUENCE = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}/;

/** Decodes with LF line ends. `declared` counts only where the bytes are not plainly Unicode. */
export function decodeText(bytes: Uint8Array, declared?: string): string {
  return withLineFeeds(decode(bytes, declared).replace(/^\ufeff/, ''));
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r\r\n|\r\n?/g, '\n');
}

/** The start of a file as text, for telling formats apart. Only its ASCII can be trusted. */
export function headText(bytes: Uint8Array, length = SAMPLE_BYTES): string {
  const head = bytes.subarray(0, length);
  const wide = wideEncoding(head);
  return withLineFeeds(wide ? iconv.decode(asBuffer(head), wide) : latin1(head).replace(/^\xef\xbb\xbf/, ''));
}

export function looksLikeText(bytes: Uint8Array): boolean {
  // DOS programs end a file with Ctrl-Z, and some exports pad it with zeros.
  const head = withoutPadding(headText(bytes));
  const controls = [...head.matchAll(/[\p{Cc}\p{Cs}\p{Co}\ufffd]/gu)].filter(
    ([mark]) => !isTextControl(mark.charCodeAt(0)),
  );
  return head.length > 0 && controls.length <= Math.max(head.length / 100, head.length > 20 ? 1 : 0);
}

/** Tabs, line and page ends, escapes, field separators, and bytes that are letters in some code page. */
function isTextControl(code: number): boolean {
  return (code >= 9 && code <= 13) || (code >= 0x1b && code <= 0x1f) || (code >= 0x80 && code <= 0x9f);
}

export function withoutPadding(text: string): string {
  let end = text.length;
  while (end > 0 && (text[end - 1] === '\0' || text[end - 1] === '\x1a')) end -= 1;
  return text.slice(0, end);
}

/** Decodes by a Windows code page number, as Office and Outlook files give it. */
export function decodeCodePage(bytes: Uint8Array, codePage: number): string {
  const named: Record<number, string> = { 65001: 'utf-8', 10000: 'macintosh', 20866: 'koi8-r' };
  const iso = codePage > 28590 && codePage < 28606 ? `iso-8859-${codePage - 28590}` : undefined;
  const name = named[codePage] ?? iso ?? `cp${codePage}`;
  return iconv.decode(asBuffer(bytes), iconv.encodingExists(name) ? name : 'windows-1252');
}

function decode(bytes: Uint8Array, declared?: string): string {
  const buffer = asBuffer(bytes);
  const wide = wideEncoding(bytes);
  if (wide) return iconv.decode(buffer, wide);
  if (isUtf8(buffer)) return buffer.toString('utf8');
  if (declared && !/^(utf|us-ascii|unicode)/i.test(declared) && iconv.encodingExists(declared)) {
    // What calls itself Latin-1 is in practice its Windows superset.
    return iconv.decode(buffer, /^(iso-?8859-1|latin-?1)$/i.test(declared) ? 'windows-1252' : declared);
  }
  return decodeMixed(buffer) ?? iconv.decode(buffer, guessCodePage(buffer));
}

/** UTF-8 with stray Windows bytes in it, as when two exports were joined or the file was cut short. */
function decodeMixed(buffer: Buffer): string | undefined {
  let sequences = 0;
  let strays = 0;
  const text = latin1(buffer).replace(new RegExp(`${UTF8_SEQUENCE.source}|[\\x80-\\xff]`, 'g'), (run) => {
    const raw = Buffer.from(run, 'latin1');
    if (run.length > 1) sequences += 1;
    else strays += 1;
    return run.length > 1 ? raw.toString('utf8') : iconv.decode(raw, 'windows-1252');
  });
  return sequences >= strays ? text : undefined;
}

function wideEncoding(bytes: Uint8Array): string | undefined {
  const marked = BYTE_ORDER_MARKS.find(([mark]) => startsWith(bytes, mark));
  if (marked) return marked[1];
  const pairs = Math.min(bytes.length, SAMPLE_BYTES) >> 1;
  let little = 0;
  let big = 0;
  for (let pair = 0; pair < pairs; pair++) {
    const [first, second] = [bytes[2 * pair], bytes[2 * pair + 1]];
    if (first !== 0 && second === 0) little += 1;
    if (first === 0 && second !== 0) big += 1;
  }
  if (little > pairs * 0.3 && big <= little / 20) return 'utf-16le';
  if (big > pairs * 0.3 && little <= big / 20) return 'utf-16be';
  return undefined;
}
