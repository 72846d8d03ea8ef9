import { tokenize } from '@borgar/fx';
import { Calculation, type Edits } from '../../../../verifiers/formulas/calculation.js';
import { FormulaError, UnsupportedFormula } from '../../../../verifiers/formulas/syntax.js';
import { type SheetCell, Workbook } from '../../../../verifiers/formulas/workbook.js';
import { type Place, placeKey } from '../../../model/areas.js';
import type { WorldCell } from '../../../model/world.js';
import type { SavedSheet } from '../read/saved.js';
import { cellValueOf } from '../results.js';
import { OUTWARD } from '../write/formulas.js';
import { sameFormula } from './cells.js';

const MOST_STEPS = 10_000_000;

/** Stands for the result of a formula that the engine cannot work out, and that has no saved one. */
export const UNSUPPORTED = '#UNSUPPORTED!';

/** Whether a formula asks for something outside its workbook: a web page, a command or another file. */
function reachesOut(formula: string): boolean {
  return tokenize(formula, { mergeRefs: false }).some(({ type, value }) =>
    type === 'func'
      ? OUTWARD.test(value.toUpperCase().replace(/^(_XL\w+?\.)+/, '')) && !/^(?:INDIRECT|CELL)$/i.test(value)
      : type !== 'string' && /\||^'?[^[]*\[[^\]]+\]/.test(value) && type !== 'structured',
  );
}

/**
 * The sheets with a result in each formula that was saved without one. `onDesk` gives the cell that stood at an
 * address, whose result serves where an unchanged formula is beyond the engine.
 */
export function withResults(
  sheets: readonly SavedSheet[],
  onDesk: (place: Place) => WorldCell | undefined,
): readonly SavedSheet[] {
  const lacksResult = ({ formula, text }: WorldCell): boolean => formula !== undefined && text === '';
  if (!sheets.some(({ rows }) => rows.some(({ cells }) => cells.some(lacksResult)))) return sheets;
  const mapped = (
    from: readonly SavedSheet[],
    change: (cell: WorldCell, place: Place) => WorldCell,
  ): SavedSheet[] =>
    from.map(({ name, rows }, table) => ({
      name,
      rows: rows.map((row) => {
        if (!row.cells.some(lacksResult)) return row;
        const cells = row.cells.map((cell) =>
          lacksResult(cell) ? change(cell, { table, row: row.index, column: cell.column }) : cell,
        );
        return { index: row.index, cells };
      }),
    }));
  const workbookOf = (from: readonly SavedSheet[]): Workbook =>
    new Workbook(
      from.map(({ name = '' }) => name),
      from.flatMap(({ rows }, table) =>
        rows.map(({ index, cells }) => ({ table, index, data: true, cells })),
      ),
    );
  const unchanged = ({ formula = '' }: WorldCell, place: Place): WorldCell | undefined => {
    const was = onDesk(place);
    return was?.formula && sameFormula(was.formula, formula) ? was : undefined;
  };

  const written = workbookOf(sheets);
  const known = mapped(sheets, (cell, place) => {
    const refusal = written.refusalAt(place);
    if (!refusal) return cell;
    const was = unchanged(cell, place);
    if (was) return { ...cell, text: was.text, type: was.type };
    const isOurs = refusal instanceof UnsupportedFormula && !reachesOut(cell.formula ?? '');
    return isOurs ? cell : { ...cell, text: '#NAME?', type: 'error' };
  });
  const workbook = workbookOf(known);
  const asWritten: Edits = (place) => {
    const cell = workbook.cell(place);
    if (!cell || !lacksResult(cell.source)) return undefined;
    const refusal = written.refusalAt(place);
    if (refusal) throw refusal;
    return written.formulaAt(place);
  };
  const calculation = new Calculation(workbook, asWritten, undefined, MOST_STEPS);
  const resultOf = (cell: SheetCell): Pick<WorldCell, 'text' | 'type'> => {
    try {
      return cellValueOf(calculation.valueAt(cell), cell.source.format !== undefined);
    } catch (thrown) {
      if (thrown instanceof FormulaError) return { text: UNSUPPORTED, type: 'error' };
      throw thrown;
    }
  };
  // The agent's own formulas come first, so that the workbook's others cannot use up their steps.
  const open = workbook.formulaCells().filter(({ source }) => lacksResult(source));
  const own = open.filter((cell) => !unchanged(cell.source, cell));
  const results = new Map([...own, ...open].map((cell) => [placeKey(cell), resultOf(cell)]));
  return mapped(known, (cell, place) => ({ ...cell, ...results.get(placeKey(place)) }));
}
