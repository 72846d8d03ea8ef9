import type { Content } from '../../model/content.js';
import { ContentBuilder } from '../content-builder.js';

/** A record's lines, each a code and its value. */
type QifRecord = [code: string, value: string][];

const MOVEMENTS = /^!type:\s*(?:bank|cash|ccard|oth [al])\s*$/i;
const HEADINGS = ['Date', 'Reference', 'Payee', 'Memo', 'Category', 'Paid out', 'Paid in', 'Other fields'];
/** The codes that have columns of their own. */
const IN_COLUMNS = 'DNPMLTU';

export const isQif = (head: string): boolean =>
  /^\s*!(?:type:|account|option:|clear:)/i.test(head) && /^\^/m.test(head);

/** Quicken pads with spaces, and writes an apostrophe before a year from 2000 on: `1/ 5' 4`. */
function plainDate(written: string): string {
  return written
    .replace(/(?<=[/.-]) +/g, '')
    .replace(/' ?(\d{1,4})$/, (_, year: string) => `/${year.padStart(4, '2000')}`);
}

function cellsOf(record: QifRecord): string[] {
  const field = (wanted: string): string => record.find(([code]) => code === wanted)?.[1] ?? '';
  const amount = field('T') || field('U');
  const isOut = amount.startsWith('-');
  const others = record.filter(([code, value]) => value && !IN_COLUMNS.includes(code));
  return [
    plainDate(field('D')),
    ...[...'NPML'].map(field),
    isOut ? amount.slice(1) : '',
    isOut ? '' : amount,
    others.map(([code, value]) => `${code}: ${value}`).join('; '),
  ];
}

function sectionsOf(text: string): { type: string; records: QifRecord[] }[] {
  return text.split(/^(?=!)/m).map((section) => {
    const [type = '', ...lines] = section.trim().split('\n');
    const records: QifRecord[] = [[]];
    for (const line of lines.map((raw) => raw.trim())) {
      if (line.startsWith('^')) records.push([]);
      else if (line) records.at(-1)?.push([line.charAt(0), line.slice(1).trim()]);
    }
    return { type, records: records.filter((record) => record.length > 0) };
  });
}

/**
 * Each account's transactions as a table, and any other section as lines. The text is not kept as it stands,
 * because a name that is joined to its code, as in `PAnn Example`, would not be found and replaced.
 */
export function qifContent(text: string): Content {
  const builder = new ContentBuilder();
  for (const { type, records } of sectionsOf(text)) {
    if (MOVEMENTS.test(type)) {
      const rows = [HEADINGS, ...records.map(cellsOf)];
      builder.table(
        rows.map((cells, index) => ({ index, cells: cells.map((text, column) => ({ text, column })) })),
      );
      continue;
    }
    builder.line(type);
    for (const [code, value] of records.flat()) builder.line(`${code}: ${value}`);
  }
  return builder.build();
}
