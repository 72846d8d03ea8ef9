import { sum } from '../../../model/collections.js';
import type { Call } from '../../../model/task.js';
import type { Segment } from '../../../model/world.js';
import { tooLarge } from '../read/folder.js';
import { MOST_ADDED } from '../read/saved.js';
import { inCalls } from './calls.js';

/** A text's lines without what editors change unasked: empty lines, and the kind and width of white space. */
export function plainLines(text: string): string[] {
  const lines = text
    .normalize()
    .split('\n')
    .map((line) => line.trimEnd());
  return lines.filter(Boolean).map((line) => line.replace(/^\s+|\s{2,}/g, '\t'));
}

/** Each line at the margin with the indented lines under it. */
function entriesOf(text: string): string[] {
  return plainLines(text)
    .join('\n')
    .split(/\n(?!\t)/)
    .filter(Boolean);
}

/** The calls that turn a book in text into what was saved. An entry that differs at all is taken out and written anew. */
export function journalCalls(file: string, segments: readonly Segment[], saved: string): Call[] {
  const left = new Map<string, number>();
  const count = (entry: string, change: number): number => {
    const now = (left.get(entry) ?? 0) + change;
    left.set(entry, now);
    return now;
  };
  const mostLines = sum(segments.map(({ text }) => 2 * text.split('\n').length)) + 10 * MOST_ADDED;
  if (saved.split('\n', mostLines + 1).length > mostLines) throw tooLarge();
  const written = entriesOf(saved);
  for (const entry of written) count(entry, 1);

  const runs: Segment[][] = [];
  for (const segment of segments) {
    const last = runs.at(-1);
    if (last && /^[ \t]/.test(segment.text)) last.push(segment);
    else runs.push([segment]);
  }
  const gone = runs.filter((run) => {
    const entries = entriesOf(run.map(({ text }) => text).join('\n'));
    const isKept = entries.map((entry) => count(entry, -1)).every((now) => now >= 0);
    if (!isKept) for (const entry of entries) count(entry, 1);
    return !isKept;
  });
  // Indented lines with no entry above them would join the book's last entry.
  const added = written.filter((entry) => count(entry, -1) >= 0 && !entry.startsWith('\t'));
  return [
    ...inCalls(
      'remove_rows',
      { file },
      'rows',
      gone.flat().map(({ id }) => id),
    ),
    ...inCalls(
      'add_lines',
      { file },
      'lines',
      added.map((text) => ({ text })),
    ),
  ];
}
