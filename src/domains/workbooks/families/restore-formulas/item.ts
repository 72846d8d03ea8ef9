import { printFormula, type Tree } from '../../../../../verifiers/formulas/syntax.js';
import { FORMULAS } from '../../../../../verifiers/formulas/written.js';
import {
  type Area,
  areaName,
  cornerOf,
  holds,
  type Place,
  placeKey,
  placeName,
  placesIn,
  sizeOf,
} from '../../../../model/areas.js';
import { derivedId } from '../../../../model/ids.js';
import { roundDecimal } from '../../../../model/money.js';
import type { Call } from '../../../../model/task.js';
import { Fact, type Item, rounded, write } from '../../../../tasks/items/index.js';
import type { Candidate } from './candidates.js';
import type { Model } from './model.js';

const MOST_CELLS_ONE_BY_ONE = 12;
/** Two engines' floats agree to so many decimals. */
const PLACES = 4;

export function itemOf(candidate: Candidate, queue: readonly Candidate[], model: Model): Item {
  const { block, kept, tree, scenarios, nearMisses } = candidate;
  const { document, workbook } = model;
  const { area, formula } = block;
  const corner = cornerOf(area);
  const cells = areaName(area);
  const id = derivedId('cells', document, area.table, cells);
  const printed = (other: Tree, place = corner): string => printFormula(other, place, workbook.sheets);
  const set = (place: Place, text: string) =>
    write('set_formula', { cell: placeName(place), formula: `=${text}` });
  const filled = (text: string, over = area): Call[] => [
    ...set(corner, text),
    ...(sizeOf(over) > 1 ? write('fill', { from: placeName(corner), range: areaName(over) }) : []),
  ];
  const filledWith = (trees: Record<string, Tree | undefined>): Record<string, Call[]> =>
    Object.fromEntries(
      Object.entries(trees).map(([name, other]) => [name, other ? filled(printed(other)) : []]),
    );
  const few = sizeOf(area) <= MOST_CELLS_ONE_BY_ONE;
  const shorter =
    area.bottom > area.top ? { ...area, bottom: area.bottom - 1 } : { ...area, right: area.right - 1 };
  const others = queue.filter((other) => other !== candidate);
  const upstream = others.filter(({ dependants }) => dependants.has(block));
  const isLost = (place: Place): boolean =>
    queue.some((other) => [other.block, ...other.twins].some((lost) => holds(lost.area, place)));

  return {
    id,
    facts: {
      workbook: document,
      sheet: workbook.sheets[area.table] ?? '',
      cells,
      'last shown': kept
        .toSorted((a, b) => placeKey(a) - placeKey(b))
        .map((place) => `${placeName(place)} = ${workbook.cell(place)?.source.text}`)
        .join('; '),
    },
    subjects: [document],
    rules: [
      {
        type: 'formulas',
        book: FORMULAS,
        document,
        table: area.table,
        cells,
        formula,
        scenarios,
        given: upstream.map((other) => ({ area: other.block.area, formula: other.block.formula })),
        alsoLost: others.filter((other) => !upstream.includes(other)).map((other) => other.block.area),
      },
    ],
    answer: filled(formula),
    because: kept.map((place) => {
      const rule = { document, table: area.table, cell: placeName(place), formula: printed(tree, place) };
      return new Fact(
        roundDecimal(Number(workbook.saved(place)).toFixed(PLACES + 4), PLACES),
        rounded({ op: 'recalculate', ...rule }, PLACES),
      );
    }),
    mistakes: {
      'typed constants': filled(String(workbook.saved(corner))),
      ...(sizeOf(area) > 1 && { 'filled one cell short': filled(formula, shorter) }),
      ...filledWith(nearMisses),
    },
    alternatives: {
      'another formula that agrees': filled(`0+(${printed(tree)})`),
      ...(few && { 'cell by cell': placesIn(area).flatMap((place) => set(place, printed(tree, place))) }),
    },
    baselines: filledWith(cheapFormulas(area, model, isLost)),
  };
}

/** What could be written from the layout alone. */
function cheapFormulas(
  area: Area,
  { workbook }: Model,
  isLost: (place: Place) => boolean,
): Record<string, Tree | undefined> {
  const corner = cornerOf(area);
  const back = (axis: 'row' | 'column', far: number, near = far): Tree => {
    const edge = (on: string, by: number) => ({ at: on === axis ? -by : 0, fixed: false });
    return {
      kind: 'reference',
      top: edge('row', far),
      left: edge('column', far),
      bottom: edge('row', near),
      right: edge('column', near),
    };
  };
  const runOf = (axis: 'row' | 'column'): number => {
    let length = 0;
    while (typeof workbook.saved({ ...corner, [axis]: corner[axis] - length - 1 }) === 'number') length++;
    return length;
  };
  const axis = area.bottom > area.top || runOf('row') < 2 ? 'column' : 'row';
  const run = runOf(axis);
  const ofTwo = (name: string): Tree | undefined =>
    run >= 2 ? { kind: 'operator', name, parts: [back(axis, 2), back(axis, 1)] } : undefined;
  const neighbour = [
    { ...corner, column: area.left - 1 },
    { ...corner, row: area.top - 1 },
    { ...corner, column: area.right + 1 },
    { ...corner, row: area.bottom + 1 },
  ].flatMap((place) => (isLost(place) ? [] : (workbook.cell(place) ?? [])));
  return {
    'copy a neighbour': neighbour.flatMap((cell) => workbook.parsedFormula(cell) ?? [])[0],
    'sum the numbers before':
      run >= 1 ? { kind: 'call', name: 'SUM', parts: [back(axis, run, 1)] } : undefined,
    'add the two cells before': ofTwo('+'),
    'multiply the two cells before': ofTwo('*'),
    'subtract the two cells before': ofTwo('-'),
  };
}
