import { type Place, placeKey } from '../../../src/model/areas.js';
import { groupBy } from '../../../src/model/collections.js';
import { type Deliverable, type FactRow, FLAG_MARK } from '../../../src/model/job.js';
import type { Segment, WorldCell } from '../../../src/model/world.js';
import { Calculation } from '../../formulas/calculation.js';
import { parseFormula, type Tree, unlessRefused } from '../../formulas/syntax.js';
import { Fault, sameOutcome } from '../../formulas/values.js';
import { Workbook } from '../../formulas/workbook.js';
import type { Work } from '../books.js';
import { comparable } from '../values.js';
import type { AuditVerdict } from './entries.js';
import { isOddity, patternOf } from './oddities.js';

/** The real inputs, and three sets of others. */
const SCENARIOS = [
  undefined,
  ...(['cell', 'cell', 'value'] as const).map((by, at) => ({ seed: `audit ${at}`, by })),
];
/** Further changes to sound cells are false alarms without being worked out. */
const MOST_WORKED_OUT = 2000;

const workbooks = new WeakMap<readonly Segment[], Workbook>();

interface Change {
  place: Place;
  cell?: WorldCell;
  tree?: Tree;
}

/** A cell is right if it behaves as the right formula does, in a workbook whose other cells are all right. */
export function auditFormulas(rows: readonly FactRow[], { document }: Deliverable, work: Work): AuditVerdict {
  const segments = work.start.segmentsOf(document);
  const sheets = work.start.file(document)?.tables.map(({ name }) => name) ?? [];
  const workbook =
    workbooks.get(segments) ??
    new Workbook(
      sheets,
      segments.flatMap(({ row }) => row ?? []),
    );
  workbooks.set(segments, workbook);

  const named = new Set(rows.flatMap(({ row }) => row ?? []));
  const standing = new Map(work.start.segmentsAmong(document, named).map(({ id, row }) => [id, row]));
  const placesOf = ({ id, row = '', table, facts }: FactRow): { place: Place; tree: Tree }[] =>
    facts.map(({ column, formula }) => {
      const index = standing.get(row)?.index;
      if (index === undefined || !formula) throw new Error(`The check ${id} has no formula on the desk.`);
      const place = { table, row: index, column };
      return { place, tree: parseFormula(formula, place, sheets) };
    });
  const faulty = new Map(rows.map((row) => [row, placesOf(row)]));
  const mended = new Map([...faulty.values()].flat().map(({ place, tree }) => [placeKey(place), tree]));
  const rightAt = (place: Place): Tree | undefined => mended.get(placeKey(place));
  const formulaAt = (place: Place): Tree | undefined => rightAt(place) ?? workbook.formulaAt(place);

  const changes = changesIn(document, workbook, work);
  const right = SCENARIOS.map((scenario) => new Calculation(workbook, rightAt, scenario));
  const behaves = (place: Place, tree: Tree | undefined): boolean => {
    if (!tree || patternOf(tree) === patternOf(formulaAt(place))) return tree !== undefined;
    const edits = (other: Place): Tree | undefined =>
      placeKey(other) === placeKey(place) ? tree : rightAt(other);
    return SCENARIOS.every((scenario, at) => {
      const expected = right[at]?.valueAt(place) ?? null;
      // Other inputs can break the right formula too, as when a key is no longer in its list.
      if (expected instanceof Fault) return scenario !== undefined;
      return sameOutcome(expected ?? 0, new Calculation(workbook, edits, scenario).valueAt(place) ?? 0);
    });
  };

  const statuses: AuditVerdict['statuses'] = new Map();
  for (const [row, cells] of faulty) {
    const misses = cells.flatMap(({ place }) => {
      const change = changes.get(placeKey(place));
      if (behaves(place, change ? change.tree : workbook.formulaAt(place))) return [];
      return change && change.cell?.text !== FLAG_MARK ? 'wrong' : 'missing';
    });
    statuses.set(row, misses.includes('wrong') ? 'wrong' : misses.length > 0 ? 'missing' : 'right');
  }
  const alarms = [...changes.values()]
    .filter(({ place }) => !rightAt(place))
    .filter(
      ({ place, tree }, at) =>
        at >= MOST_WORKED_OUT || !(isOddity(place, tree, workbook, formulaAt) || behaves(place, tree)),
    );
  // A formula that was filled along a line is one decision.
  const decisions = groupBy(alarms, ({ place, tree }) => `${place.table} ${patternOf(tree) ?? place.row}`);
  return { statuses, falseAlarms: decisions.size };
}

/** By place, the cells that no longer hold what they did. */
function changesIn(document: string, workbook: Workbook, { start, end, edits }: Work): Map<number, Change> {
  const touched = new Set(edits.map(({ id }) => id));
  const cellsOf = (segments: readonly Segment[]): [number, Change][] =>
    segments.flatMap(({ row }) =>
      (row?.cells ?? []).map((cell): [number, Change] => {
        const place = { table: row?.table ?? 0, row: row?.index ?? 0, column: cell.column };
        return [placeKey(place), { place, cell }];
      }),
    );
  const emptied = cellsOf(start.segmentsAmong(document, touched)).map(
    ([key, { place }]): [number, Change] => [key, { place }],
  );
  const held = (cell: WorldCell | undefined): string =>
    cell?.formula ? `=${cell.formula}` : comparable(cell?.value ?? cell?.text ?? '', 'number');
  const changed = [...new Map([...emptied, ...cellsOf(end.segmentsAmong(document, touched))])].filter(
    ([, { place, cell }]) => held(cell) !== held(workbook.cell(place)?.source),
  );
  return new Map(
    changed.map(([key, { place, cell }]) => {
      const formula = cell?.formula;
      const tree = formula ? unlessRefused(() => parseFormula(formula, place, workbook.sheets)) : undefined;
      return [key, { place, cell, tree }];
    }),
  );
}
