import { obtained } from '../../../model/collections.js';
import { cellText } from '../../../model/content.js';
import { scanRows } from '../../../text/delimited.js';
import { decodeText, looksLikeText, withoutPadding } from '../../../text/encodings.js';
import { foldText } from '../../../text/folding.js';
import { withoutGuard } from '../write/text.js';
import { BadFile, tooLarge } from './folder.js';
import type { Allowance, SavedRow, SavedSheet } from './saved.js';

const SEPARATORS = [',', ';', '\t', '|'];
/** The separator is found in so much of a file's beginning. */
export const SAMPLE_CHARACTERS = 20_000;

export function readText(bytes: Buffer): string {
  if (bytes.length > 0 && !looksLikeText(bytes)) throw new BadFile('it is damaged: it is not text');
  return withoutPadding(decodeText(bytes));
}

/** `known` holds texts that the file should have as whole cells. The separator that finds most of them is its own. */
export function readCsv(bytes: Buffer, known: ReadonlySet<string>, { cells: most }: Allowance): SavedSheet {
  const text = readText(bytes).replace(/^"?sep=."?[,;\t]*\n/i, '');
  const sample = { text: text.slice(0, SAMPLE_CHARACTERS) };
  // Separators that a file lacks all give the same cells, and a book repeats its words.
  const folds = new Map<string, string>();
  const found = (separator: string): number => {
    let count = 0;
    for (const { cells } of scanRows(sample.text, { separator, quote: '"' }))
      for (const cell of cells) if (known.has(obtained(folds, cellText(sample, cell), foldText))) count++;
    return count;
  };
  const counts = SEPARATORS.map(found);
  const separator = SEPARATORS[counts.indexOf(Math.max(...counts))] ?? ',';

  // The cells are counted before they are made, since one line can hold millions.
  let marks = 0;
  for (let at = 0; at < text.length; at++) if (text[at] === separator || text[at] === '\n') marks++;
  if (marks > 4 * most) throw tooLarge();
  const rows: SavedRow[] = [];
  const content = { text };
  let left = most;
  for (const { index, cells } of scanRows(text, { separator, quote: '"' })) {
    left -= cells.length;
    if (left < 0) throw tooLarge();
    rows.push({
      index,
      cells: cells.map((cell) => ({ column: cell.column, text: withoutGuard(cellText(content, cell)) })),
    });
  }
  return { rows };
}
