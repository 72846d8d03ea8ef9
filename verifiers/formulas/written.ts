import {
  type Area,
  holds,
  type Place,
  parseArea,
  parsePlace,
  placeKey,
  placesIn,
} from '../../src/model/areas.js';
import type { Entry } from '../../src/model/checks.js';
import { parseFormula, type Tree } from './syntax.js';

export const FORMULAS = 'formulas';

/** What `set_formula` or `fill` left: `formula`, as it reads in the cell `from`, stands in all of `cells`. */
export type FormulaFields = {
  document: string;
  table: number;
  cells: string;
  from: string;
  formula: string;
  /** 1 for a fill, which leaves `from` itself alone. */
  filled: number;
};

export function placementOf({ fields }: Entry): { area: Area; from: Place; covers(place: Place): boolean } {
  const area = parseArea(String(fields.cells), Number(fields.table));
  const from = parsePlace(String(fields.from), Number(fields.table));
  if (!area || !from) throw new Error('A formula entry has no cells.');
  return {
    area,
    from,
    covers: (place) => holds(area, place) && !(fields.filled && placeKey(place) === placeKey(from)),
  };
}

/** Each written cell's formula, by its key. Where a cell was written twice, the later stands. */
export function writtenFormulas(
  entries: readonly Entry[],
  sheets: readonly string[],
): { trees: Map<number, Tree>; twice: boolean } {
  const trees = new Map<number, Tree>();
  let twice = false;
  for (const entry of entries) {
    const { area, from, covers } = placementOf(entry);
    const tree = parseFormula(String(entry.fields.formula), from, sheets);
    for (const key of placesIn(area).filter(covers).map(placeKey)) {
      twice ||= trees.has(key);
      trees.set(key, tree);
    }
  }
  return { trees, twice };
}
