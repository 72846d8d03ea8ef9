import { UNESCAPE } from '../../../model/cell-escapes.js';
import type { TextRange } from '../../../model/content.js';

export interface TextRow extends TextRange {
  text: string;
  /** By column, where a separator divides the line. */
  fields?: string[];
}

const SAMPLE = 40;
/** Markdown may hold an HTML table, whose rows take several lines. */
const LINE = /^[ \t]*<tr\b[\s\S]{0,2000}?<\/tr>|^.*/gim;

const MARKUP = /\*\*|__|`|<\/?[a-z][^<>]{0,200}>/gi;

const withBars = (row: string): string =>
  `${row
    .replace(/<t[dh]\b[^<>]*>/gi, '|')
    .replace(/<[^<>]*>|\n/g, '')
    .trim()}|`;

function split(line: string, separator: string): string[] {
  if (!line.includes('"')) return line.split(separator);
  const fields = [''];
  let isQuoted = false;
  for (const character of line) {
    if (character === '"') isQuoted = !isQuoted;
    else if (character === separator && !isQuoted) fields.push('');
    else fields[fields.length - 1] += character;
  }
  return fields;
}

/** The mark that divides most lines into the same number of fields. */
function separatorOf(lines: readonly TextRow[]): string | undefined {
  const step = Math.ceil(lines.length / SAMPLE);
  const sample = lines.filter(({ text }, at) => at % step === 0 && text.trim());
  return [';', ',', '~', '^'].find((separator) => {
    const widths = sample.map(({ text }) => split(text, separator).length).sort((a, b) => a - b);
    const usual = widths[widths.length >> 1] ?? 0;
    return usual >= 3 && widths.filter((width) => Math.abs(width - usual) <= 1).length >= 0.7 * widths.length;
  });
}

/** A text's lines, each with its fields if tabs, bars or another separator divide it. */
export function rowsOf(text: string, { start, end }: TextRange): TextRow[] {
  const lines = Array.from(
    text.slice(start, end).matchAll(LINE),
    ({ 0: line, index }): TextRow => ({
      start: start + index,
      end: start + index + line.length,
      text: /<tr\b/i.test(line) ? withBars(line) : line,
    }),
  );
  const hasTabs = lines.filter((line) => /\S\t/.test(line.text)).length > lines.length / 2;
  const hasBars = lines.filter((line) => /\|.*\|/.test(line.text)).length > lines.length / 2;
  const separator = hasTabs || hasBars ? undefined : separatorOf(lines);
  for (const line of lines) {
    const fields = separator
      ? split(line.text, separator)
      : line.text.split(/\|.*\|/s.test(line.text) ? '|' : '\t');
    const isMarkedUp = /[*_`<]/.test(line.text);
    const tidy = fields.map((field) => (isMarkedUp ? field.replace(MARKUP, '') : field).trim());
    if (tidy.filter(Boolean).length > 1) line.fields = tidy;
  }
  return lines;
}

const INNER_ARRAY = /\[(?:"(?:[^"\\\n]|\\.)*"|[^[\]"])*\]/g;
const ARRAY_VALUE = /"((?:[^"\\\n]|\\.)*)"|[^\s,[\]]+/g;

/** The rows of JSON that is an array of arrays. Nothing for any other text. */
export function arrayRows(text: string): TextRow[] | undefined {
  if (!/^\s*\[\s*\[\s*["\d-]/.test(text.slice(0, 200))) return undefined;
  return Array.from(text.matchAll(INNER_ARRAY), ({ 0: row, index }) => {
    const fields = Array.from(row.matchAll(ARRAY_VALUE), ([whole, string]) =>
      UNESCAPE.json(string ?? whole).trim(),
    );
    return { start: index, end: index + row.length, text: fields.join('\t'), fields };
  });
}
