import { sameValue } from '../../../verifiers/derivations/index.js';
import { compareText, unique } from '../../model/collections.js';
import { addDays } from '../../model/dates.js';
import type { Decoys, Derivation, TypedRow, TypedTable } from '../../model/derivation.js';
import {
  allDecoys,
  decoyDraws,
  fewDecoysPass,
  isBeyondRivals,
  LEAST_DECOYS,
  shifted,
  unrivalled,
} from './guards.js';
import { type Columns, columnsOf, learnJoins, Matcher, pooled, rowsOfAll } from './matching.js';
import { Precedents, rankBySize } from './precedents.js';
import { learnRowForms, type Sought } from './row-forms.js';

export interface RowSearch {
  /** The kept table as the desk shows it, in several parts if it has a file for each period. */
  earlier: readonly TypedTable[];
  /** The rows that people wrote next. */
  hidden: readonly TypedRow[];
  /** The columns of those rows that the agent is shown. */
  given: readonly string[];
  wanted: readonly string[];
  /** The other tables on the desk. */
  others: readonly TypedTable[];
  /** If a smaller share of the hidden rows has a matching row, nothing is sought. */
  leastMatched?: number;
  /** Where a given cell stands on the desk. By default it stands in the row itself. */
  origin?(row: TypedRow, column: string): Derivation;
}

export interface DerivedRow {
  /** The matching row in another table. */
  source?: TypedRow;
  /** A wanted cell that has no entry here is open. */
  cells: Record<string, Derivation>;
}

/** Precedent further back than this is rarely the only one, and a job's search then costs the same in any book. */
const MOST_EARLIER = 2500;
const MOST_TESTED = 300;

/** Finds how each wanted cell of the hidden rows follows from the desk. */
export function deriveRows(search: RowSearch): { rows: Map<string, DerivedRow>; decoys: Decoys } {
  const { hidden, given } = search;
  const columns = columnsOf(search.earlier);
  const earlier = rowsOfAll(search.earlier)
    .sort((a, b) => compareText(a.day ?? '', b.day ?? ''))
    .slice(-MOST_EARLIER);
  const pools = pooled(search.others);
  // A row that is shown in part must be matched by that part. One that is not shown at all starts from its match.
  const usable = columns.filter(({ name }) => (given.length > 0 ? given : search.wanted).includes(name));
  const joins = learnJoins(earlier, usable, pools);
  const matcher = new Matcher(joins, usable);

  const knownEarlier = new Set(given);
  const cases = earlier.map((row) => ({ row, known: knownEarlier, match: matcher.take(row) }));
  const sought = hidden.map((row) => {
    const cells: DerivedRow['cells'] = {};
    const origin = (column: string): Derivation =>
      cells[column] ?? search.origin?.(row, column) ?? { op: 'cell', row: row.id, column };
    return { row, known: new Set(given), match: matcher.take(row), cells, origin };
  });

  if (sought.filter(({ match }) => match).length < hidden.length * (search.leastMatched ?? 0))
    return { rows: new Map(), decoys: allDecoys([]) };

  const shown = columns.filter(({ name }) => given.includes(name));
  for (const rows of [cases, sought]) rankBySize(rows, shown);

  const similar: Precedents['similar'] = new Map();
  const counts = inSearchOrder(columns, search.wanted, earlier).flatMap((column) => {
    const { name, type } = column;
    const own = columns.filter((other) => knownEarlier.has(other.name));
    const forms = learnRowForms(column, cases.slice(-MOST_TESTED), own, joins, pools);
    // Learning the precedents is most of the cost, and a column that is copied needs none.
    let precedents: Precedents | undefined;
    const best = (found: Sought) => {
      const direct = forms(found);
      const result = unrivalled(direct);
      if (type === 'date' || (result && isBeyondRivals(result))) return result;
      precedents ??=
        type === 'text'
          ? new Precedents(name, columns, cases, similar)
          : new Precedents(name, columns, cases.slice(-MOST_TESTED));
      return unrivalled([...direct, ...precedents.candidates(found)]);
    };

    const filled = sought.filter(({ row }) => row.cells[name] !== undefined);
    const results = filled.map(best);
    const isJoined = joins.some((join) => [join.own, join.dates?.own, join.worded].includes(name));
    const labels =
      type === 'text'
        ? unique(earlier.concat(hidden).map(({ cells }) => cells[name])).filter(
            (label) => label !== undefined,
          )
        : [];
    const decoys = countDecoys(filled, column, labels, (position, found, row) =>
      isJoined ? best({ ...found, row, match: matcher.find(row) })?.value : results[position]?.value,
    );
    knownEarlier.add(name);
    // The column stays open, so its decoys say nothing about the facts that are graded.
    if (!fewDecoysPass(decoys)) return [];
    for (const [position, { row, cells, known }] of filled.entries()) {
      const result = results[position];
      if (!result || !sameValue(result.value, row.cells[name] ?? '')) continue;
      cells[name] = result.derivation();
      known.add(name);
    }
    return decoys;
  });
  const rows = new Map(sought.map(({ row, match, cells }) => [row.id, { source: match?.row, cells }]));
  return { rows, decoys: allDecoys(counts) };
}

/** Dates, then amounts, then text from the most varied to the least, since a category follows from a name. */
function inSearchOrder(columns: Columns, wanted: readonly string[], rows: readonly TypedRow[]): Columns {
  const rank = ({ name, type }: Columns[number]): number =>
    type === 'text'
      ? 2 + 1 / (1 + new Set(rows.map(({ cells }) => cells[name])).size)
      : Number(type === 'number');
  return columns
    .filter(({ name }) => wanted.includes(name))
    .map((column) => ({ column, rank: rank(column) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ column }) => column);
}

/** Gives the search rows whose amount or date is shifted, or whose label is another of the column's. */
function countDecoys(
  sought: readonly Sought[],
  { name, type }: Columns[number],
  labels: readonly string[],
  valueFor: (position: number, found: Sought, decoy: TypedRow) => string | undefined,
): Decoys {
  const decoys = { tried: 0, explained: 0 };
  const draw = decoyDraws();
  for (let round = 0; round * sought.length < LEAST_DECOYS && sought.length > 0; round++)
    for (const [position, found] of sought.entries()) {
      const real = found.row.cells[name] ?? '';
      const wrong = {
        number: () => shifted(real, draw),
        date: () => addDays(real, (draw(20) + 1) * (draw(2) ? 1 : -1)),
        text: () => labels[draw(labels.length)] ?? real,
      }[type]();
      if (sameValue(wrong, real)) continue;
      const value = valueFor(position, found, { ...found.row, cells: { ...found.row.cells, [name]: wrong } });
      decoys.tried++;
      if (value !== undefined && sameValue(value, wrong)) decoys.explained++;
    }
  return decoys;
}
