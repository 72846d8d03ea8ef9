import { decodeText, headText, looksLikeText, withoutPadding } from '../../text/encodings.js';
import { type Reader, Unreadable } from '../reader.js';
import { findTable } from './dialect.js';
import { isQif, qifContent } from './qif.js';

/** Text that carries records. It is kept as it is, and extraction parses it. */
const RECORD_FORMATS: [format: string, test: (head: string) => boolean][] = [
  ['ofx', (head) => /^\s*(OFXHEADER\s*:|(<\?[^>]*>\s*|<!--[^>]*>\s*)*<OFX>)/i.test(head)],
  [
    'xml',
    (head) => /^\s*(<\?xml\s|(<!--[^>]*>\s*)*<[\w:.-]+\s[^>]*xmlns)/.test(head) || hasRootElement(head),
  ],
  ['mt940', (head) => /(^|\{4:):20:/m.test(head) && /^:25:/m.test(head) && /^:(60[FM]|61|34F):/m.test(head)],
];

function hasRootElement(head: string): boolean {
  return /^\s*<[\w:.-]+(\s[^>]*)?>\s*<[\w:.-]+[\s>/]/.test(head);
}

function isJson(head: string): boolean {
  return /^\s*(\{\s*"|\[\s*[[{"\d-][^\]\n]*[,{\n])/.test(head);
}

/** The line of dashes under a Markdown table's header. Its pipes are no delimiters. */
const MARKDOWN_RULE = /^[ |]{0,8}:?-{2,}:? *\|[ :|-]*$/m;

// biome-ignore lint/suspicious/noControlCharactersInRegex: a report that was saved from a terminal has these.
export const COLOUR_CODE = /\x1b\[[\d;]{0,20}m/g;

/** Markdown's struck-through text, which a correction beside it replaces. */
const STRUCK = /(?<=^|[\s|(*_])~~(?![\s~])[^~|\n]{1,200}(?<!\s)~~(?=$|[\s|).,;:*_])/gm;

export const textReader: Reader = {
  format: 'text',
  accepts: looksLikeText,
  async read(bytes, { limits }) {
    const head = headText(bytes);
    const declared = /^\s*<\?xml[^>]*encoding\s*=\s*["']([\w-]+)/.exec(head) ?? /^CHARSET:(\d+)$/m.exec(head);
    const text = withoutPadding(decodeText(bytes, declared?.[1])).replace(COLOUR_CODE, '');
    if (text.trim() === '') throw new Unreadable('The file is empty but for white space. Leave it out.');

    const format = RECORD_FORMATS.find(([, test]) => test(head))?.[0];
    if (format) return { format, text, ...(format === 'xml' && cutShort(text)) };
    if (isQif(head)) return { format: 'qif', ...qifContent(text) };
    if (isJson(head)) return { format: 'text', text };
    const shown = text.replace(STRUCK, '');
    const table = MARKDOWN_RULE.test(head) ? undefined : findTable(shown, limits.tableRows);
    return table ? { format: 'csv', text: shown, tables: [table] } : { format: 'text', text: shown };
  },
};

function cutShort(xml: string): { partial: string } | undefined {
  const root = /<([\w:.-]+)[^<>]*>/.exec(xml.slice(0, 65_536).replace(/<!--.*?(-->|$)/gs, ''));
  if (root && (root[0].endsWith('/>') || xml.includes(`</${root[1]}`))) return undefined;
  return { partial: 'The XML ends before its root element closes, so it was cut short. Export it again.' };
}
