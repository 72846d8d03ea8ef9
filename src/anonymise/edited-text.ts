import { firstAtLeast } from '../model/collections.js';
import type { Content, Row, TextRange } from '../model/content.js';
import { mapList, packList } from '../model/packed.js';

export interface Edit extends TextRange {
  text: string;
}

/** Why a document's pay cannot be merged without leaving a trace of it, or a sum that is wrong. */
export class CannotMerge extends Error {}

/** A text after some edits, and where its old ranges have gone. */
export class EditedText {
  readonly text: string;
  private readonly edits: (Edit & { newStart: number })[] = [];

  constructor(original: string, edits: Edit[]) {
    let [text, position] = ['', 0];
    for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
      if (edit.start < position) throw new CannotMerge('its pay lines overlap other lines');
      text += original.slice(position, edit.start);
      this.edits.push({ ...edit, newStart: text.length });
      text += edit.text;
      position = edit.end;
    }
    this.text = text + original.slice(position);
  }

  /** A range that reaches into an edit grows to hold all of it. */
  move<Range extends TextRange>(range: Range): Range {
    const [first, last] = [this.lastFrom(range.start), this.lastFrom(range.end - 1)];
    const after = (edit: Edit & { newStart: number }, offset: number): number =>
      edit.newStart + edit.text.length + Math.max(0, offset - edit.end);
    const start = !first ? range.start : range.start < first.end ? first.newStart : after(first, range.start);
    return { ...range, start, end: Math.max(start, last ? after(last, range.end) : range.end) };
  }

  touches(range: TextRange): boolean {
    return (this.lastFrom(range.end - 1)?.end ?? 0) > range.start;
  }

  /** Moves every `at` inside records. */
  moveFields<Value>(value: Value): Value {
    if (Array.isArray(value)) return mapList(value, (item) => this.moveFields(item)) as Value;
    if (typeof value !== 'object' || value === null) return value;
    const moved: Record<string, unknown> = {};
    for (const [key, item] of Object.entries(value))
      moved[key] = key === 'at' && item ? this.move(item) : this.moveFields(item);
    return moved as Value;
  }

  /** Edited words lose their boxes, and emptied rows and cells go. */
  moveLayout({ pages, tables }: Content): Pick<Content, 'pages' | 'tables'> {
    const filled = <Range extends TextRange>(ranges: Range[]): Range[] =>
      ranges.map((range) => this.move(range)).filter(({ start, end }) => end > start);
    const move = (row: Row): Row => this.move(row);
    function* moved(rows: Row[]): Iterable<Row> {
      for (const row of rows) {
        const { start, end, index } = move(row);
        // A header of keys has no range of its own.
        if (end > start || row.start === row.end) yield { start, end, index, cells: filled(row.cells) };
      }
    }
    return {
      pages: pages?.map((page) => ({
        ...this.move(page),
        words: filled(page.words.filter((word) => !this.touches(word))),
      })),
      tables: tables?.map((table) => ({
        ...this.move(table),
        name: table.name && this.move(table.name),
        context: table.context?.map((heading) => this.move(heading)),
        rows: packList(moved(table.rows)),
      })),
    };
  }

  private lastFrom(offset: number): (Edit & { newStart: number }) | undefined {
    return this.edits[firstAtLeast(this.edits, offset + 1, ({ start }) => start) - 1];
  }
}

/** Removes a stretch, and its line too if nothing else stands on it. */
export function removal(text: string, { start, end }: TextRange): Edit {
  const lineStart = text.lastIndexOf('\n', start - 1) + 1;
  const lineEnd = text[end - 1] === '\n' ? end : text.indexOf('\n', end) + 1 || text.length;
  const alone = /^[\s",;|]*$/.test(text.slice(lineStart, start) + text.slice(end, lineEnd));
  return alone ? { start: lineStart, end: lineEnd, text: '' } : { start, end, text: '' };
}
