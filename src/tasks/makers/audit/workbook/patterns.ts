import type { SheetCell, Workbook } from '../../../../../verifiers/formulas/workbook.js';
import {
  departsFromParallels,
  moved,
  patternOf,
  STEPS,
  type Step,
  stopsShort,
} from '../../../../../verifiers/jobs/audit/oddities.js';
import type { Place } from '../../../../model/areas.js';
import { groupBy } from '../../../../model/collections.js';
import type { Book } from '../../../derive/figures/sheets.js';
import { labelledTotals } from '../../../derive/figures/totals.js';

/** Copies of one formula side by side, and what else shows that it is right. A run may be one cell long. */
export interface Run {
  cells: SheetCell[];
  /** Its own copies agree, and the formula does not go on beyond some other figure. */
  isUnbroken: boolean;
  /** Two or more sheets of the same layout, all of which have this formula in these cells. */
  sisters: number[];
  /** Each cell is a total whose label says what it adds. */
  isTotal: boolean;
}

const FEWEST_COPIES = 4;
const FEWEST_SISTERS = 2;
/** A sheet with the first share of another's formulas is its sister. One with the second can still speak against them. */
const [SISTER_SHARE, RELATED_SHARE] = [0.7, 0.3];
/** A report has fewer rows. A longer sheet's totals are not searched for. */
const MOST_REPORT_ROWS = 400;

/** The runs of a workbook's sound formulas, among the cells that `mayChange`. */
export function runsOf(book: Book, mayChange: (cell: SheetCell) => boolean): Run[] {
  const { workbook } = book;
  const at = (place: Place): string | undefined => patternOf(workbook.formulaAt(place));
  const isSound = (cell: SheetCell): boolean => {
    const tree = cell.source.type === 'number' && workbook.liveFormula(cell);
    return (
      !!tree &&
      at(cell)?.includes('"reference"') === true &&
      !stopsShort(tree, cell, workbook) &&
      mayChange(cell) &&
      !departsFromParallels(cell, (place) => workbook.formulaAt(place))
    );
  };
  const sheets = groupBy(workbook.formulaCells(), ({ table, source }) =>
    source.formula ? table : undefined,
  );
  return [...sheets].flatMap(([table, formulas]) => {
    const sound = new Set(formulas.filter(isSound));
    if (sound.size === 0) return [];
    const others = [...sheets.keys()].filter((other) => other !== table);
    const shares = others.map(
      (other) =>
        formulas.filter((cell) => at({ ...cell, table: other }) === at(cell)).length / formulas.length,
    );
    const sharing = (share: number): number[] =>
      others.filter((_, position) => (shares[position] ?? 0) >= share);
    const [alike, related] = [sharing(SISTER_SHARE), sharing(RELATED_SHARE)];
    const totals = totalsOf(book, table);
    const lines = STEPS.flatMap((step) => [...sound].flatMap((cell) => lineFrom(cell, step, workbook)));
    const inLines = new Set(lines.flatMap(({ cells }) => cells));
    const single = [...sound]
      .filter((cell) => !inLines.has(cell))
      .map((cell) => ({ cells: [cell], step: undefined }));
    return [...lines, ...single]
      .filter(({ cells }) => cells.every((cell) => sound.has(cell)))
      .map(({ cells, step }) => {
        const agree = related.every((other) =>
          cells.every((cell) => {
            const place = { ...cell, table: other };
            return (
              at(place) === at(cell) ||
              (!alike.includes(other) && workbook.cell(place)?.source.type !== 'number')
            );
          }),
        );
        return {
          cells,
          isUnbroken: !!step && cells.length >= FEWEST_COPIES && !resumes(cells, step, workbook),
          sisters: agree && alike.length >= FEWEST_SISTERS ? alike : [],
          isTotal: cells.every((cell) => totals.has(cell)),
        };
      });
  });
}

function lineFrom(first: SheetCell, step: Step, workbook: Workbook): { cells: SheetCell[]; step: Step }[] {
  const copyAt = (times: number): SheetCell | undefined => {
    const place = moved(first, step, times);
    return patternOf(workbook.formulaAt(place)) === patternOf(workbook.formulaAt(first))
      ? workbook.cell(place)
      : undefined;
  };
  if (copyAt(-1)) return [];
  const cells = [first];
  for (let next = copyAt(1); next; next = copyAt(cells.length)) cells.push(next);
  return cells.length > 1 ? [{ cells, step }] : [];
}

/** Whether the formula goes on after a typed number or another formula. People then make exceptions to it. */
function resumes(cells: readonly SheetCell[], step: Step, workbook: Workbook): boolean {
  return [cells[0], cells.at(-1)].some((end, side) => {
    const beyond = (times: number): Place | undefined => end && moved(end, step, side ? times : -times);
    const [next, after] = [beyond(1), beyond(2)];
    if (!end || !next || !after || workbook.cell(next)?.source.type !== 'number') return false;
    return patternOf(workbook.formulaAt(after)) === patternOf(workbook.formulaAt(end));
  });
}

function totalsOf(book: Book, table: number): Set<SheetCell | undefined> {
  if (book.rowsOf(table).length > MOST_REPORT_ROWS) return new Set();
  const columns = groupBy(book.sheet(table).figures, ({ column }) => column);
  return new Set([...columns.values()].flatMap(labelledTotals).map((figure) => book.workbook.cell(figure)));
}
