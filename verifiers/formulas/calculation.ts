import { type Place, placeKey } from '../../src/model/areas.js';
import type { Scenario } from '../../src/model/checks.js';
import type { Cells } from './arguments.js';
import { Abandoned, Budget } from './budget.js';
import { evaluate } from './evaluate.js';
import { inputIn } from './scenarios.js';
import { type Tree, UnsupportedFormula } from './syntax.js';
import { BAD_NAME, Fault, type Outcome } from './values.js';
import type { SheetCell, Workbook } from './workbook.js';

/** The formula that was written into a cell, if any. */
export type Edits = (place: Place) => Tree | undefined;

const MOST_STEPS = 1_500_000;
/** How many cells may wait on the call stack. A longer chain is worked from its far end, so that the stack never overflows. */
const DEEPEST_CHAIN = 12;

/** A saved cell stands for itself, which is quicker to look up than its place. */
type Key = SheetCell | number;

class Postponed {
  constructor(readonly place: Place) {}
}

/** One recalculation of a workbook with edits, on its real inputs or a scenario's. It works out only what is asked. */
export class Calculation {
  readonly #known = new Map<Key, Outcome>();
  readonly #begun = new Set<Key>();
  readonly #cells: Cells;
  #depth = 0;

  constructor(
    readonly workbook: Pick<Workbook, 'cell' | 'extent' | 'formulaAt' | 'liveFormula'>,
    readonly edits: Edits,
    readonly scenario?: Scenario,
    steps = MOST_STEPS,
  ) {
    const budget = new Budget(steps);
    this.#cells = {
      read: (place) => this.#read(place),
      extent: (table) => workbook.extent(table),
      formula: (place) => edits(place) ?? workbook.formulaAt(place),
      spend: (spent) => budget.spend(spent),
    };
  }

  valueAt(place: Place): Outcome {
    const waiting = [place];
    let value: Outcome = null;
    try {
      for (let next = waiting.pop(); next; next = waiting.pop()) {
        this.#begun.delete(this.#keyOf(next));
        try {
          value = this.#read(next);
        } catch (thrown) {
          if (!(thrown instanceof Postponed)) throw thrown;
          this.#begun.add(this.#keyOf(next));
          waiting.push(next, thrown.place);
        }
      }
      return value;
    } catch (thrown) {
      this.#begun.clear();
      if (!(thrown instanceof Abandoned)) throw thrown;
      return new Fault(thrown.code);
    }
  }

  #keyOf(place: Place): Key {
    return this.workbook.cell(place) ?? placeKey(place);
  }

  #read(place: Place): Outcome {
    const cell = this.workbook.cell(place);
    if (!cell && !this.edits(place)) return null;
    const key = cell ?? placeKey(place);
    const known = this.#known.get(key);
    if (known !== undefined) return known;
    const tree = this.edits(place) ?? (cell && this.workbook.liveFormula(cell));
    const input = cell && !tree && this.scenario ? inputIn(this.scenario, cell) : (cell?.saved ?? null);
    const value = tree ? this.#workedOut(tree, place, key) : input;
    this.#known.set(key, value);
    return value;
  }

  #workedOut(tree: Tree, place: Place, key: Key): Outcome {
    if (this.#begun.has(key)) throw new Abandoned('#CIRCULAR!');
    if (this.#depth >= DEEPEST_CHAIN) throw new Postponed(place);
    this.#begun.add(key);
    this.#depth++;
    try {
      return evaluate(tree, place, this.#cells);
    } finally {
      this.#depth--;
      this.#begun.delete(key);
    }
  }
}

/**
 * Works a handed-in workbook out from its formulas alone, whatever results were saved with them. `valueAt` throws
 * `UnsupportedFormula` for a cell that rests on one. A formula that Excel would refuse too gives #NAME?.
 */
export function recalculation(workbook: Workbook, scenario?: Scenario, steps?: number): Calculation {
  const asWritten: Edits = (place) => {
    const refusal = workbook.refusalAt(place);
    if (refusal instanceof UnsupportedFormula) throw refusal;
    return refusal ? { kind: 'call', name: BAD_NAME.code, parts: [] } : workbook.formulaAt(place);
  };
  return new Calculation(workbook, asWritten, scenario, steps);
}
