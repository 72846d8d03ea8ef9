import type { Cell, Content, Row, Table, TextRange } from '../model/content.js';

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
    const rows: Row[] = [];
    for (const { index, cells } of input) {
      const row = this.row(index, cells);
      if (row) rows.push(row);
    }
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

  private row(index: number, input: CellInput[]): Row | undefined {
    const start = this.length;
    const cells: Cell[] = [];
    for (const { text, suffix = '', ...cell } of input) {
      const value = oneLine(text);
      if (value === '' && cell.formula === undefined) continue;
      this.append('\t'.repeat(cell.column - (cells.at(-1)?.column ?? 0)));
      cells.push({ ...this.append(value), ...cell });
      this.append(suffix);
    }
    return cells.length > 0 ? { start, end: this.line('').end, index, cells } : undefined;
  }
}

export function oneLine(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ').trim();
}
