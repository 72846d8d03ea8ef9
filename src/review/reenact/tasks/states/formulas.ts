import { Calculation } from '../../../../../verifiers/formulas/calculation.js';
import { parseFormula } from '../../../../../verifiers/formulas/syntax.js';
import { Fault, sameOutcome, textOf } from '../../../../../verifiers/formulas/values.js';
import { Workbook } from '../../../../../verifiers/formulas/workbook.js';
import { FORMULAS } from '../../../../../verifiers/formulas/written.js';
import { FormulaBlocks } from '../../../../domains/workbooks/sources/formula-blocks.js';
import { MOST_FILLED_CELLS } from '../../../../domains/workbooks/tools/set-formula.js';
import {
  type Area,
  areaName,
  cornerOf,
  holds,
  type Place,
  placeName,
  placesIn,
  sizeOf,
} from '../../../../model/areas.js';
import type { Scenario } from '../../../../model/checks.js';
import { derivedId } from '../../../../model/ids.js';
import type { Call } from '../../../../model/task.js';
import { assertShort, type Piece } from '../work.js';
import type { Differences, Sheets } from './differences.js';

/** An item for each block of new or changed formulas, and the cells that the view must empty for them. */
export function formulaPieces(
  document: string,
  before: Sheets,
  changed: Differences['formulas'],
): { pieces: Piece[]; emptied: Area[]; ungraded: string[] } {
  const { names } = before;
  const rows = changed.map(({ table, row, column, formula }) => ({
    ...{ table, index: row, data: true },
    cells: [{ column, text: '', formula }],
  }));
  const blocks = new FormulaBlocks(new Workbook(names, rows)).all.map(({ area, formula }) => ({
    area,
    formula,
  }));
  assertShort(blocks.length);
  const workbook = new Workbook(names, before.rows);
  const trees = blocks.map(({ area, formula }) => parseFormula(formula, cornerOf(area), names));
  const calculation = (scenario?: Scenario): Calculation =>
    new Calculation(workbook, (place) => trees[blocks.findIndex(({ area }) => holds(area, place))], scenario);
  const scenarios = (['value', 'cell', 'value', 'cell'] as const).map((by, at) => ({
    seed: `${document}/${at}`,
    by,
  }));
  const [real, ...others] = [calculation(), ...scenarios.map(calculation)];

  // One that other inputs do not move cannot be told from a typed constant.
  const moves = (place: Place): boolean =>
    others.some((other) => {
      const value = other.valueAt(place);
      return !(value instanceof Fault) && !sameOutcome(real.valueAt(place), value);
    });
  const graded = blocks.filter(({ area }) => {
    const places = sizeOf(area) <= MOST_FILLED_CELLS ? placesIn(area) : [];
    return !places.some((place) => real.valueAt(place) instanceof Fault) && places.some(moves);
  });
  const pieces = graded.map((block): Piece => {
    const { area, formula } = block;
    const [cells, from] = [areaName(area), placeName(cornerOf(area))];
    const id = derivedId('cells', document, area.table, cells);
    const filled = (text: string): Call[] => [
      { tool: 'set_formula', arguments: { item: id, cell: from, formula: `=${text}` } },
      ...(sizeOf(area) > 1 ? [{ tool: 'fill', arguments: { item: id, from, range: cells } }] : []),
    ];
    const shown = real.valueAt(cornerOf(area));
    const constant =
      typeof shown === 'number'
        ? String(shown)
        : `"${shown instanceof Fault ? '' : textOf(shown).replaceAll('"', '""')}"`;
    const given = blocks.filter((other) => other !== block);
    return {
      id,
      facts: { workbook: document, sheet: names[area.table] ?? '', cells },
      subjects: [document],
      calls: filled(formula),
      rules: [
        {
          type: 'formulas',
          book: FORMULAS,
          document,
          table: area.table,
          cells,
          formula,
          scenarios,
          given,
          alsoLost: [],
        },
      ],
      mistakes: { 'a typed constant': filled(constant) },
    };
  });
  const ungraded = blocks
    .filter((block) => !graded.includes(block))
    .map(
      ({ area }) =>
        `the formula in ${names[area.table]}!${areaName(area)}, which the earlier inputs do not test`,
    );
  return { pieces, emptied: graded.map(({ area }) => area), ungraded };
}
