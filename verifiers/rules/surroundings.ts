import type { Entry, OwnCheck } from '../../src/model/checks.js';
import type { Workbook } from '../formulas/workbook.js';

/** What the task showed at its start, for the rules that recalculate. */
export interface StartState {
  workbook(document: string): Workbook | undefined;
  /** Those of the pack's extension, by name. */
  checks?: ReadonlyMap<string, OwnCheck>;
}

export interface Surroundings extends StartState {
  /** Those of all items. */
  entries: readonly Entry[];
}
