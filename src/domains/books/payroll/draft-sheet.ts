import { type Content, cellText, type Row, type Table, type TextRange } from '../../../model/content.js';
import type { RowReading, TableReading } from '../../../model/extraction.js';
import { RangeIndex } from '../../../model/ranges.js';

/** A list that is changed through copies of the items that are asked for, so that a long one stays packed. */
class Draft<Item> {
  readonly #copies = new Map<number, Item>();

  constructor(private readonly items: readonly Item[]) {}

  at(position: number): Item {
    const copy = this.#copies.get(position) ?? structuredClone(this.items[position] as Item);
    this.#copies.set(position, copy);
    return copy;
  }

  *without(isGone: (item: Item) => boolean = () => false): Iterable<Item> {
    let position = 0;
    for (const item of this.items) {
      if (!isGone(item)) yield this.#copies.get(position) ?? item;
      position++;
    }
  }
}

/** A table that has pay in it, with its reading. */
export class DraftSheet {
  readonly rows: Draft<Row>;
  readonly places: RangeIndex<TextRange & { position: number }>;
  readonly readings: Draft<RowReading>;
  /** The indexes of the rows that are dropped. */
  readonly gone = new Set<number>();
  readonly #readingOfRow: Map<number, number>;
  readonly #counts = new Map<number, Map<string, number>>();

  constructor(
    private readonly content: Content,
    readonly table: Table,
    readonly reading: TableReading | undefined,
  ) {
    this.rows = new Draft(table.rows);
    this.places = new RangeIndex(table.rows.map(({ start, end }, position) => ({ start, end, position })));
    this.readings = new Draft(reading?.rows ?? []);
    this.#readingOfRow = new Map(reading?.rows.map(({ index }, position) => [index, position]));
  }

  readingOf({ index }: Row): RowReading | undefined {
    const position = this.#readingOfRow.get(index);
    return position === undefined ? undefined : this.readings.at(position);
  }

  /** How many rows have this text in this column. */
  count(column: number, text: string): number {
    let counts = this.#counts.get(column);
    if (!counts) {
      counts = new Map();
      for (const { cells } of this.table.rows) {
        const cell = cells.find((candidate) => candidate.column === column);
        const written = cell && cellText(this.content, cell);
        if (written !== undefined) counts.set(written, (counts.get(written) ?? 0) + 1);
      }
      this.#counts.set(column, counts);
    }
    return counts.get(text) ?? 0;
  }
}
