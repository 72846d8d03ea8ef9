import { parseFormula, unlessRefused } from '../../../../verifiers/formulas/syntax.js';
import type { Place } from '../../../model/areas.js';
import type { WorldCell } from '../../../model/world.js';
import { containedFormula } from '../write/formulas.js';
import type { Sheet } from '../write/xlsx.js';
import { sameFormula } from './cells.js';

/**
 * What to write where a cell's formula is graded and has changed: the new formula, or the value that was pasted over
 * the old one. It gives nothing for a formula beyond the engine, which is then compared by its result.
 */
export function formulaChange(
  was: WorldCell | undefined,
  is: WorldCell | undefined,
  place: Place,
  { desk, sheets }: { desk: readonly string[]; sheets: readonly Sheet[] },
): string | undefined {
  if (!is || was?.formula === is.formula) return undefined;
  const isRead = (formula: string): boolean => !!unlessRefused(() => parseFormula(formula, place, desk));
  const inFile = new Map(sheets.map(({ given, name }) => [given.toLowerCase(), name]));
  const before = was?.formula && containedFormula(was.formula, inFile);
  if (!is.formula) return before && isRead(was.formula ?? '') ? is.text.replace(/^\s*=/, "'=") : undefined;
  if (before && sameFormula(before, is.formula)) return undefined;
  const onDesk = new Map(sheets.map(({ given, name }) => [name.toLowerCase(), given]));
  const formula = containedFormula(is.formula, onDesk);
  return formula && isRead(formula) ? `=${formula}` : undefined;
}
