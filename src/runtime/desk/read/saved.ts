import type { WorldCell } from '../../../model/world.js';

/** A table as an agent saved it. Empty cells and rows are left out. */
export interface SavedSheet {
  /** A delimited file has none. */
  name?: string;
  rows: SavedRow[];
}

export interface SavedRow {
  index: number;
  cells: WorldCell[];
}

/** The most that a file may hold, whether packed or unpacked. */
export interface Allowance {
  bytes: number;
  /** Counted by `weightOf`. */
  cells: number;
}

/** No job asks for so many new rows or entries. */
export const MOST_ADDED = 20_000;

/** What a cell counts towards the allowance. A formula costs more to grade than a value, and a long one more still. */
export function weightOf({ formula }: Pick<WorldCell, 'formula'>): number {
  return formula ? 4 + formula.length / 4 : 1;
}
