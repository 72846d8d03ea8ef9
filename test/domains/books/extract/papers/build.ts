import { DOMAINS } from '../../../../../src/domains/index.js';
import { extract } from '../../../../../src/extract/index.js';
import type { Page, Table } from '../../../../../src/model/content.js';
import type { Extraction } from '../../../../../src/model/extraction.js';
import { formatMoney } from '../../../../../src/model/money.js';
import type { Document } from '../../../../../src/model/private/document.js';
import type { AnyField } from '../../../../../src/model/records.js';

export const plain = (text: string, format = 'text'): Document => ({
  text,
  format,
  path: '',
  hash: '',
  status: 'read',
});

/** Sets each page in fixed-width type, so that the text's own columns become word boxes. */
export function printed(texts: string | string[], confidence?: number): Document {
  let start = 0;
  const pages = [texts].flat().map((text): Page => {
    const words = [...text.matchAll(/\S+/g)].map(({ index, 0: word }) => {
      const before = text.slice(0, index).split('\n');
      const box = { x: before.at(-1)!.length * 6, y: before.length * 13, width: word.length * 6, height: 10 };
      return { start: start + index, end: start + index + word.length, box, confidence };
    });
    const source = confidence ? 'ocr' : 'text';
    const page: Page = { start, end: start + text.length, width: 595, height: 842, source, words };
    start += text.length + 2;
    return page;
  });
  return { ...plain([texts].flat().join('\n\n'), 'pdf'), pages };
}

export function sheet(rows: (string | number)[][], format = 'xlsx'): Document {
  let start = 0;
  const table: Table = { start, end: 0, rows: [] };
  for (const [index, values] of rows.entries()) {
    const from = start;
    const cells = values.flatMap((value, column) => {
      const range = { start, end: start + String(value).length };
      start = range.end + 1;
      return value === ''
        ? []
        : [{ ...range, column, type: typeof value === 'number' ? ('number' as const) : undefined }];
    });
    table.rows.push({ index, start: from, end: start - 1, cells });
  }
  table.end = start - 1;
  return { ...plain(rows.map((row) => row.join('\t')).join('\n'), format), tables: [table] };
}

export const read = (document: Document): Extraction => extract([document], DOMAINS)[0]!;

/** Records as plain values. A confirmed amount ends in `!`. */
export function values(item: unknown): unknown {
  if (Array.isArray(item)) return item.map(values);
  if (typeof item !== 'object' || item === null) return item;
  if (!('confirmedBy' in item))
    return Object.fromEntries(Object.entries(item).map(([name, part]) => [name, values(part)]));
  const field = item as AnyField;
  return field.kind === 'money'
    ? formatMoney(field.value) + (field.confirmedBy.length ? '!' : '')
    : field.value;
}

export const recordOf = (document: Document) => values(read(document).records[0]);
