import type { Cell, Content, Row, Table, TextRange } from '../model/content.js';
import { packList } from '../model/packed.js';

export interface CellInput extends Pick<Cell, 'column' | 'type' | 'formula' | 'format' | 'columnSpan'> {
  text: string;
  /** Stands in the text after the cell's value, outside its range: a date's time of day. */
  suffix?: string;
}

export interface RowInput {
  index: number;
  cells: CellInput[];
}

/** Writes text and the ranges that point into it together, so that they cannot drift apart. */
export class ContentBuilder {
  private text = '';
  private readonly tables: Table[] = [];

  get length(): number {
    return this.text.length;
  }

  append(text: string): TextRange {
    const start = this.text.length;
    this.text += text;
    return { start, end: this.text.length };
  }

  line(text: string): TextRange {
    const range = this.append(text);
    this.append('\n');
    return range;
  }

  /** A row per line with tabs between cells, after the name if there is one. */
  table(
    input: Iterable<RowInput>,
    sheet: { name?: string; hidden?: boolean; widths?: Table['widths'] } = {},
  ): void {
    const start = this.length;
    const name = sheet.name === undefined ? undefined : this.line(oneLine(sheet.name));
    const rows = packList(this.rows(input));
    if (rows.length === 0 && !name) return;
    this.tables.push({
      start,
      end: this.length - 1,
      ...(name && { name }),
      ...(sheet.hidden && { hidden: true }),
      ...(sheet.widths && { widths: sheet.widths }),
      rows,
    });
  }

  build(): Content {
    return { text: this.text, ...(this.tables.length > 0 && { tables: this.tables }) };
  }

  private *rows(input: Iterable<RowInput>): Iterable<Row> {
    for (const { index, cells: given } of input) {
      const cells: Cell[] = [];
      // A line is joined before it is appended, since V8 would otherwise keep each small part as a string of its own.
      const parts: string[] = [];
      let reached = this.length;
      for (const { text, suffix = '', ...cell } of given) {
        const value = oneLine(text);
        if (value === '' && cell.formula === undefined) continue;
        const tabs = cell.column - (cells.at(-1)?.column ?? 0);
        const start = reached + tabs;
        cells.push({ start, end: start + value.length, ...cell });
        parts.push('\t'.repeat(tabs), value, suffix);
        reached = start + value.length + suffix.length;
      }
      if (cells.length > 0) yield { ...this.line(parts.join('')), index, cells };
    }
  }
}

export function oneLine(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ').trim();
}
