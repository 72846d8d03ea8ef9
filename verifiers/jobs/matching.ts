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
  fitting: Fitting;
  row: number;
}

function spellings({ cells }: Row, { column, type, places }: Wanted): string[] {
  const { text = '', value = text } = cells.find((cell) => cell.column === column) ?? {};
  return (value === text ? [text] : [text, value]).map((spelling) => comparable(spelling, type, places));
}

export function holds(row: Row, wanted: Wanted): boolean {
  const held = spellings(row, wanted);
  return wanted.anyOf.some((spelling) => held.includes(comparable(spelling, wanted.type, wanted.places)));
}

/**
 * Matches one table's rows to claims by their content. A claim that was met stays met, and a later one is met
 * whenever any rearrangement allows it, so claims made in order of importance give the best matching.
 */
export class Matching {
  readonly #indexes = new Map<string, Map<string, Set<number>>>();
  readonly #fittings = new Map<string, Fitting>();
  readonly #holders = new Map<number, Claim>();

  constructor(readonly rows: readonly Row[]) {}

  /** With `width`, only a row with so many cells fits. The row `own` is taken before any other, if it fits and is free. */
  claim(
    wanted: readonly Wanted[],
    { width, own = -1 }: { width?: number; own?: number } = {},
  ): Claim | undefined {
    const claim: Claim = { fitting: this.#fitting(wanted, width), row: own };
    if (!this.#holders.has(own) && claim.fitting.rows.includes(own)) {
      this.#holders.set(own, claim);
      return claim;
    }
    // A breadth-first search for a chain of claims that can each move on to another row.
    const takers = new Map<Claim, Claim | undefined>([[claim, undefined]]);
    const seen = new Set([claim.fitting]);
    for (const mover of takers.keys()) {
      const { fitting } = mover;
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
        if (!holder || seen.has(holder.fitting)) continue;
        seen.add(holder.fitting);
        takers.set(holder, mover);
      }
    }
    for (const fitting of seen) fitting.exhausted = true;
    return undefined;
  }

  unclaimed(): Row[] {
    return this.rows.filter((_, row) => !this.#holders.has(row));
  }

  #fitting(wanted: readonly Wanted[], width: number | undefined): Fitting {
    const name = JSON.stringify([wanted, width]);
    const known = this.#fittings.get(name);
    if (known) return known;
    const [fewest = this.rows.keys(), ...others] = wanted
      .map((cell) => this.#holding(cell))
      .sort((a, b) => a.size - b.size);
    const rows = [...fewest].filter(
      (row) =>
        others.every((holding) => holding.has(row)) &&
        (width === undefined || this.rows[row]?.cells.length === width),
    );
    const fitting = { rows, next: 0, exhausted: false };
    this.#fittings.set(name, fitting);
    return fitting;
  }

  #holding(wanted: Wanted): ReadonlySet<number> {
    const { column, type, places, anyOf } = wanted;
    const name = `${column} ${type} ${places}`;
    let index = this.#indexes.get(name);
    if (!index) {
      index = new Map();
      for (const [at, row] of this.rows.entries())
        for (const spelling of spellings(row, wanted))
          index.set(spelling, (index.get(spelling) ?? new Set<number>()).add(at));
      this.#indexes.set(name, index);
    }
    const found = [...new Set(anyOf.map((spelling) => index.get(comparable(spelling, type, places))))];
    const [first = new Set<number>(), ...more] = found.filter((rows) => rows !== undefined);
    return more.length === 0 ? first : new Set([first, ...more].flatMap((rows) => [...rows]));
  }
}
