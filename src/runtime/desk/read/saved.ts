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
  cells: number;
}
