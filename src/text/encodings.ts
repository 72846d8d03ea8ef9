import { isUtf8 } from 'node:buffer';
import { detect } from 'chardet';
import iconv from 'iconv-lite';
import { asBuffer, latin1 } from './bytes.js';

const SAMPLE_BYTES = 8192;
/** The first bytes of a file, in which UTF-16 and UTF-32 show by their mark or their zeros. */
const OPENING_BYTES = 64;

/** Text that goes by these names is in practice Windows-1252, and browsers read it so too. */
const WINDOWS_LABEL = /^(?:iso-?8859-1|latin-?1|ascii)$/i;

/** Decodes with LF line ends. `declared` counts only where the bytes are not plainly Unicode. */
export function decodeText(bytes: Uint8Array, declared?: string): string {
  const name = encodingOf(bytes, declared);
  const isKnown = !WINDOWS_LABEL.test(name) && iconv.encodingExists(name);
  return withLineFeeds(iconv.decode(asBuffer(bytes), isKnown ? name : 'windows-1252'));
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

function encodingOf(bytes: Uint8Array, declared = ''): string {
  const wide = wideEncoding(bytes);
  if (wide) return wide;
  if (isUtf8(bytes)) return 'utf-8';
  const isUsable = !/^(?:utf|us-ascii|unicode)/i.test(declared) && iconv.encodingExists(declared);
  return isUsable ? declared : (detect(bytes) ?? '');
}

function wideEncoding(bytes: Uint8Array): string | undefined {
  const opening = bytes.subarray(0, OPENING_BYTES);
  return /^UTF-(?:16|32).*/.exec(detect(opening) ?? '')?.[0];
}
