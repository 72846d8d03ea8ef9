import type { SheetCell, Workbook } from '../../../../verifiers/formulas/workbook.js';
import { cornerOf, holds, type Place, placeKey, placesIn, sizeOf } from '../../../model/areas.js';
import type { Book, Figure } from './sheets.js';

/** Beyond this an area is tested against the cells in question, and not walked. */
const LARGEST_WALKED = 400;

/** The formulas of a workbook that rest, at any remove, on some emptied figures or on sheets that are gone. */
export class Dependants {
  readonly #workbook: Workbook;
  readonly #emptied: Map<number, Figure>;
  readonly #affected: Map<number, Place>;
  readonly #gone: ReadonlySet<number>;
  /** The sheets that have an affected cell. */
  readonly #tables: Set<number>;
  readonly cells: SheetCell[] = [];

  constructor(book: Book, emptied: Iterable<Figure>, pasted: ReadonlySet<Figure>, gone: ReadonlySet<number>) {
    this.#gone = gone;
    const { workbook } = book;
    this.#workbook = workbook;
    this.#emptied = new Map([...emptied].map((figure) => [placeKey(figure), figure]));
    this.#affected = new Map<number, Place>(this.#emptied);
    const constant = new Set([...pasted].map(placeKey));
    const formulas = workbook.formulaCells();
    const tables = new Set([...this.#emptied.values()].map(({ table }) => table));
    this.#tables = tables;
    for (let known = -1; known < this.cells.length; ) {
      known = this.cells.length;
      for (const cell of formulas) {
        // Most of a large workbook's formulas are on other sheets and name no sheet, so they need no parsing.
        if (!tables.has(cell.table) && !cell.source.formula?.includes('!')) continue;
        if (this.has(cell) || constant.has(placeKey(cell)) || this.#read(cell).length === 0) continue;
        this.#affected.set(placeKey(cell), cell);
        this.cells.push(cell);
        tables.add(cell.table);
      }
    }
  }

  /** Whether the desk shows no value there. */
  has(place: Place): boolean {
    return this.#gone.has(place.table) || this.#affected.has(placeKey(place));
  }

  /** The emptied figures that a formula needs, also through other formulas. Nothing if one of those cannot be worked out. */
  neededBy(figure: Figure): Figure[] | undefined {
    const needed: Figure[] = [];
    const reached = new Map(this.#read(figure).map((place) => [placeKey(place), place]));
    for (const [key, place] of reached) {
      const [emptied, cell] = [this.#emptied.get(key), this.#workbook.cell(place)];
      if (emptied) needed.push(emptied);
      else if (!cell || this.#gone.has(place.table) || !this.#workbook.liveFormula(cell)) return undefined;
      else for (const next of this.#read(place)) reached.set(placeKey(next), next);
    }
    return needed;
  }

  /** The affected cells that a cell's formula reads. */
  #read(place: Place): Place[] {
    const cell = this.#workbook.cell(place);
    return (cell ? this.#workbook.areasReadBy(cell) : []).flatMap((area) => {
      if (this.#gone.has(area.table)) return cornerOf(area);
      if (!this.#tables.has(area.table)) return [];
      return sizeOf(area) <= LARGEST_WALKED
        ? placesIn(area).filter((other) => this.has(other))
        : [...this.#affected.values()].filter((other) => holds(area, other));
    });
  }
}
