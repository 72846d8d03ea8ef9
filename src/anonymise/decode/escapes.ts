import { decodeHTMLStrict } from 'entities/decode';
import type { TextRange } from '../../model/content.js';
import { allMatches } from '../../text/patterns.js';
import type { Edit } from '../surrogates/edit.js';

const JSON_STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?/g;

/** Whether the text opens as JSON or JSON Lines does. */
export function isJson(text: string): boolean {
  return /^\s*(?:\[\s*)*(?:\{\s*"[^"\n]*"\s*:|\[\s*"[^"\n]*"\s*[,\]])/.test(text.slice(0, 500));
}

/** Each double-quoted string, with its quotes. One that is never closed ends with its line. */
export function quotedStrings(text: string): TextRange[] {
  return allMatches(text, JSON_STRING).map(({ 0: string, index }) => ({
    start: index,
    end: index + string.length,
  }));
}

function editsAt(text: string, pattern: RegExp, read: (written: string, at: number) => string): Edit[] {
  return allMatches(text, pattern).flatMap(({ 0: written, index }) => {
    const meant = read(written, index);
    return meant === written ? [] : [{ start: index, end: index + written.length, text: meant }];
  });
}

const CONTROLS: Record<string, string> = { n: '\n', t: '\t', r: '', b: ' ', f: ' ', '"': '"', '/': '/' };
const BACKSLASHED = /\\u[\da-fA-F]{4}|\\./g;
const CODE_UNIT = /\\u[\da-fA-F]{4}/g;

const codeUnit = (written: string): string => String.fromCharCode(Number.parseInt(written.slice(2), 16));

/** `\n` is an escape only in a string of JSON or YAML. Elsewhere it may begin a folder, as in `C:\notes`. */
export function backslashEscapes(text: string): Edit[] {
  if (!text.includes('\\')) return [];
  const json = isJson(text);
  const inString = new Uint8Array(text.length);
  for (const { start, end } of quotedStrings(text)) {
    const isValue = /(?:": ?|\w: )$/.test(text.slice(Math.max(0, start - 3), start));
    if (
      json ||
      (isValue && !/\\[^ntrbfu"/\\]|^"[A-Z]:\\\w/.test(text.slice(start, end).replaceAll('\\\\', '/')))
    )
      inString.fill(1, start, end);
  }
  if (!inString.includes(1)) return editsAt(text, CODE_UNIT, codeUnit);
  return editsAt(text, BACKSLASHED, (written, at) => {
    if (written.length > 2) return codeUnit(written);
    return (inString[at] ? CONTROLS[written.charAt(1)] : undefined) ?? written;
  });
}

const MARKDOWN_ESCAPE = /(?<=\w)\\(?:@|[_.-](?=[\w\\.-]{0,64}@))/g;

/** Converters to Markdown escape the punctuation of an e-mail address. */
export function markdownEscapes(text: string): Edit[] {
  return text.includes('\\') ? editsAt(text, MARKDOWN_ESCAPE, (written) => written.slice(1)) : [];
}

const ENTITY = /&(?:amp;)?(?:[A-Za-z][A-Za-z\d]{1,10}|#\d{1,7}|#[xX][\da-fA-F]{1,6});/g;

export function characterReferences(text: string): Edit[] {
  return text.includes('&')
    ? editsAt(text, ENTITY, (written) => decodeHTMLStrict(written.replace(/^&amp;(?=.)/, '&')))
    : [];
}

/** One character's bytes in UTF-8, or else one byte, each written after `sign`. */
function encodedCharacter(sign: string, flags: string): RegExp {
  const next = String.raw`${sign}[89AB][\dA-F]`;
  return new RegExp(
    String.raw`${sign}(?:[CD][\dA-F]${next}|E[\dA-F](?:${next}){2}|F[0-4](?:${next}){3}|[\dA-F]{2})`,
    flags,
  );
}

function fromBytes(written: string): string {
  const bytes = Buffer.from(written.replace(/%(?:25(?=[\da-f]{2}))?|=/gi, ''), 'hex');
  return bytes.toString(bytes.length > 1 ? 'utf8' : 'latin1');
}

const PERCENT = encodedCharacter('%(?:25)?', 'gi');
const LINK = /(?:\b[a-z]{3,6}:\/\/|\bwww\.)[^\s"<>]+/gi;

export function percentEscapes(text: string): Edit[] {
  if (!/%[\da-f]{2}/i.test(text)) return [];
  const inLink = new Uint8Array(text.length);
  for (const { 0: link, index } of allMatches(text, LINK)) inLink.fill(1, index, index + link.length);
  return editsAt(text, PERCENT, (written, at) => {
    const meant = fromBytes(written);
    // A space or a quote would end the link.
    if (inLink[at]) return /[\s<>"'|\]]/.test(meant) ? '+' : meant;
    const isRate = /(?:^|[\s(])\d{1,3}(?:[.,]\d+)?$/.test(text.slice(Math.max(0, at - 8), at));
    const isWord = written.length === 3 && /^%[a-f]/.test(written);
    return isRate || isWord ? written : meant;
  });
}

const QUOTED_PRINTABLE = new RegExp(String.raw`=\n|${encodedCharacter('=', '').source}`, 'g');
const SIGN_OF_QUOTED_PRINTABLE = /(?<![\w=])=20$|[a-z,.]=20$|^.{70,76}[^=\s]=\n(?=\S)|=3D|=09/gm;
const ENCODED_LETTER = /=C[2-5]=[89AB][\dA-F]|=E2=80=|[a-z]=[EF][\dA-F][a-z]/;

/** Mail that was saved or forwarded without being decoded. */
export function quotedPrintable(text: string): Edit[] {
  if (!text.includes('=') || !/=(?:[\nC-F]|20|3D|09)/.test(text)) return [];
  if (!ENCODED_LETTER.test(text) && allMatches(text, SIGN_OF_QUOTED_PRINTABLE).length < 2) return [];
  return editsAt(text, QUOTED_PRINTABLE, (written, at) => {
    if (written === '=\n') return text[at - 1] === '=' ? written : '';
    const isNumber =
      /^=\d\d[.,]?\d/.test(text.slice(at, at + 5)) || /^=(?!01|09|20|9[1-7])\d\d$/.test(written);
    return isNumber ? written : fromBytes(written);
  });
}
