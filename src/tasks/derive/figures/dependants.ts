import { areaOf, referencesInText } from '../../../../verifiers/formulas/syntax.js';
import type { SheetCell, Workbook } from '../../../../verifiers/formulas/workbook.js';
import {
  type Area,
  areaAt,
  cornerOf,
  holds,
  type Place,
  placeKey,
  placesIn,
  sizeOf,
} from '../../../model/areas.js';
import { referencesOf } from './routes.js';
import type { Book, Figure } from './sheets.js';

/** Beyond this an area is tested against the cells in question, and not walked. */
const LARGEST_WALKED = 400;

function areasRead(place: Place, workbook: Workbook): Area[] {
  const cell = workbook.cell(place);
  const tree = cell && workbook.parsedFormula(cell);
  const references = tree
    ? referencesOf(tree)
    : referencesInText(cell?.source.formula ?? '', place, workbook.sheets);
  return references.map((reference) => areaOf(reference, place));
}

/** The formulas of a workbook that rest, at any remove, on some emptied figures or on sheets that are gone. */
export class Dependants {
  readonly #workbook: Workbook;
  readonly #emptied: Map<number, Figure>;
  readonly #affected: Map<number, Place>;
  readonly #gone: ReadonlySet<number>;
  readonly cells: SheetCell[] = [];

  constructor(book: Book, emptied: Iterable<Figure>, pasted: ReadonlySet<Figure>, gone: ReadonlySet<number>) {
    this.#gone = gone;
    const { workbook } = book;
    this.#workbook = workbook;
    this.#emptied = new Map([...emptied].map((figure) => [placeKey(figure), figure]));
    this.#affected = new Map<number, Place>(this.#emptied);
    const constant = new Set([...pasted].map(placeKey));
    const formulas = [...workbook.cells()].filter(
      (cell) => cell.source.formula !== undefined && !gone.has(cell.table) && !constant.has(placeKey(cell)),
    );
    const tables = new Set([...this.#emptied.values()].map(({ table }) => table));
    for (let known = -1; known < this.cells.length; ) {
      known = this.cells.length;
      for (const cell of formulas) {
        // Most of a large workbook's formulas are on other sheets and name no sheet, so they need no parsing.
        if (!tables.has(cell.table) && !cell.source.formula?.includes('!')) continue;
        if (this.has(cell) || this.#read(cell).length === 0) continue;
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
    return areasRead(place, this.#workbook).flatMap((area) =>
      sizeOf(area) <= LARGEST_WALKED || this.#gone.has(area.table)
        ? placesIn(this.#gone.has(area.table) ? areaAt(cornerOf(area)) : area).filter((other) =>
            this.has(other),
          )
        : [...this.#affected.values()].filter((other) => holds(area, other)),
    );
  }
}
