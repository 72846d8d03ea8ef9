import { obtained, unique } from '../../src/model/collections.js';
import type { ValueType } from '../../src/model/derivation.js';
import type { WorldCell } from '../../src/model/world.js';
import { comparable } from './values.js';

/** What one cell of a row must hold: any of these spellings. An empty one asks for an empty cell. */
export interface Wanted {
  column: number;
  type: ValueType;
  places?: number;
  anyOf: string[];
}

export interface Row {
  cells: readonly WorldCell[];
}

/** The rows that fit one description, and how far they have been searched for a free one. */
interface Fitting {
  rows: number[];
  next: number;
  /** No rearrangement can free one of its rows. That stays so, since no row is ever given back. */
  exhausted: boolean;
}

/** A place for one row. Which row fills it can change while later claims are made. */
export interface Claim {
  wanted: readonly Wanted[];
  width?: number;
  /** Most claims keep their own row, so the others that fit are sought only when needed. */
  fitting?: Fitting;
  row: number;
}

/** So few rows are tested one by one, which costs less than to index another column. */
const FEW_ROWS = 4;
const EMPTY: Pick<WorldCell, 'text' | 'value'> = { text: '' };

const cellIn = ({ cells }: Row, column: number): typeof EMPTY =>
  cells.find((cell) => cell.column === column) ?? EMPTY;

export function holds(row: Row, { column, type, places, anyOf }: Wanted): boolean {
  const { text, value = text } = cellIn(row, column);
  if (anyOf.includes(text)) return true;
  return anyOf.some((spelling) => {
    const form = comparable(spelling, type, places);
    return (
      form === comparable(text, type, places) || (value !== text && form === comparable(value, type, places))
    );
  });
}

/**
 * Matches one table's rows to claims by their content. A claim that was met stays met, and a later one is met
 * whenever any rearrangement allows it, so claims made in order of importance give the best matching.
 */
export class Matching {
  readonly #indexes = new Map<string, Map<string, number[]>>();
  readonly #fittings = new Map<string, Fitting>();
  readonly #holders = new Map<number, Claim>();

  constructor(readonly rows: readonly Row[]) {}

  /** With `width`, only a row with so many cells fits. The row `own` is taken before any other, if it fits and is free. */
  claim(
    wanted: readonly Wanted[],
    { width, own = -1 }: { width?: number; own?: number } = {},
  ): Claim | undefined {
    const claim: Claim = { wanted, width, fitting: undefined, row: own };
    if (!this.#holders.has(own) && this.#fits(own, claim)) {
      this.#holders.set(own, claim);
      return claim;
    }
    // A breadth-first search for a chain of claims that can each move on to another row.
    const takers = new Map<Claim, Claim | undefined>([[claim, undefined]]);
    const seen = new Set([this.#fitting(claim)]);
    for (const mover of takers.keys()) {
      const fitting = this.#fitting(mover);
      if (fitting.exhausted) continue;
      while (this.#holders.has(fitting.rows[fitting.next] ?? -1)) fitting.next++;
      let free = fitting.rows[fitting.next];
      if (free !== undefined) {
        for (let moving: Claim | undefined = mover; moving; moving = takers.get(moving)) {
          this.#holders.set(free, moving);
          [moving.row, free] = [free, moving.row];
        }
        return claim;
      }
      for (const row of fitting.rows) {
        const holder = this.#holders.get(row);
        if (!holder || seen.has(this.#fitting(holder))) continue;
        seen.add(this.#fitting(holder));
        takers.set(holder, mover);
      }
    }
    for (const fitting of seen) fitting.exhausted = true;
    return undefined;
  }

  /** The positions of all rows that fit, whether or not they are claimed. */
  rowsHolding(wanted: readonly Wanted[]): readonly number[] {
    return this.#fitting({ wanted, row: -1 }).rows;
  }

  unclaimed(): Row[] {
    return this.rows.filter((_, row) => !this.#holders.has(row));
  }

  #fits(at: number, { wanted, width }: Claim): boolean {
    const row = at < 0 ? undefined : this.rows[at];
    if (!row || (width !== undefined && row.cells.length !== width)) return false;
    return wanted.every((cell) => holds(row, cell));
  }

  #fitting(claim: Claim): Fitting {
    if (claim.fitting) return claim.fitting;
    let fewest: readonly number[] | undefined;
    // An answer's cells come last, and tell rows apart best.
    for (const cell of claim.wanted.toReversed()) {
      const holding = this.#holding(cell);
      if (!fewest || holding.length < fewest.length) fewest = holding;
      if (fewest.length <= FEW_ROWS) break;
    }
    const near = fewest ?? [...this.rows.keys()];
    const find = (): Fitting => ({
      rows: near.filter((row) => this.#fits(row, claim)),
      next: 0,
      exhausted: false,
    });
    // Equal claims on many equal rows share their search, which would otherwise grow with the square.
    claim.fitting =
      near.length <= FEW_ROWS
        ? find()
        : obtained(this.#fittings, JSON.stringify([claim.wanted, claim.width]), find);
    return claim.fitting;
  }

  /** In their order, the rows that hold what is wanted of one cell. */
  #holding({ column, type, places, anyOf }: Wanted): readonly number[] {
    const index = obtained(this.#indexes, `${column} ${type} ${places}`, () => {
      const byForm = new Map<string, number[]>();
      const enter = (spelling: string, at: number): void => {
        const form = comparable(spelling, type, places);
        const rows = byForm.get(form);
        if (!rows) byForm.set(form, [at]);
        else if (rows.at(-1) !== at) rows.push(at);
      };
      this.rows.forEach((row, at) => {
        const { text, value = text } = cellIn(row, column);
        enter(text, at);
        if (value !== text) enter(value, at);
      });
      return byForm;
    });
    let found: readonly number[] = [];
    for (const spelling of anyOf) {
      const rows = index.get(comparable(spelling, type, places)) ?? found;
      if (rows !== found)
        found = found.length === 0 ? rows : unique([...found, ...rows]).sort((a, b) => a - b);
    }
    return found;
  }
}
