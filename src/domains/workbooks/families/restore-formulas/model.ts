import { Calculation } from '../../../../../verifiers/formulas/calculation.js';
import { evaluate } from '../../../../../verifiers/formulas/evaluate.js';
import type { Tree } from '../../../../../verifiers/formulas/syntax.js';
import { Fault, type Outcome, sameOutcome } from '../../../../../verifiers/formulas/values.js';
import type { SheetCell, Workbook } from '../../../../../verifiers/formulas/workbook.js';
import type { Place } from '../../../../model/areas.js';
import type { Scenario } from '../../../../model/checks.js';
import { groupBy } from '../../../../model/collections.js';
import { derivedId } from '../../../../model/ids.js';
import { FormulaBlocks } from '../../sources/formula-blocks.js';

const SCENARIOS_TRIED = 10;

/** The whole workbook, worked out on a scenario's inputs. */
export class Rerun {
  readonly #calculation: Calculation;

  constructor(
    readonly workbook: Workbook,
    readonly scenario: Scenario,
  ) {
    this.#calculation = new Calculation(workbook, () => undefined, scenario, Number.POSITIVE_INFINITY);
  }

  /** Whether, in some cell that still has a value, another formula gives a different one. */
  tellsApart(other: Tree, places: readonly Place[]): boolean {
    const cells = {
      read: (place: Place): Outcome => this.#calculation.valueAt(place),
      extent: (table: number) => this.workbook.extent(table),
      formula: (place: Place) => this.workbook.formulaAt(place),
      spend: (): void => {},
    };
    return this.#differs(places, (place) => evaluate(other, place, cells));
  }

  moves(places: readonly Place[]): boolean {
    return this.#differs(places, (place) => this.workbook.saved(place));
  }

  #differs(places: readonly Place[], otherAt: (place: Place) => Outcome): boolean {
    return places.some((place) => {
      const value = this.#calculation.valueAt(place);
      return !(value instanceof Fault) && !sameOutcome(value, otherAt(place));
    });
  }
}

/** One workbook, with all that its blocks' items share. */
export class Model {
  readonly blocks: FormulaBlocks;
  readonly reruns: readonly Rerun[];
  readonly #byValue: ReadonlyMap<number, SheetCell[]>;

  constructor(
    readonly document: string,
    readonly workbook: Workbook,
  ) {
    this.blocks = new FormulaBlocks(workbook);
    this.reruns = Array.from(
      { length: SCENARIOS_TRIED },
      (_, at) =>
        new Rerun(workbook, { seed: derivedId('inputs', document, at), by: at % 2 ? 'value' : 'cell' }),
    );
    this.#byValue = groupBy(workbook.cells(), ({ saved }) => (typeof saved === 'number' ? saved : undefined));
  }

  cellsHolding(value: Outcome): readonly SheetCell[] {
    return (typeof value === 'number' && this.#byValue.get(value)) || [];
  }

  /** The nearest typed words above a cell, or to its left. */
  labelOf(place: Place, axis: 'row' | 'column'): string | undefined {
    for (let at = place[axis] - 1; at >= Math.max(0, place[axis] - 200); at--) {
      const { source, saved } = this.workbook.cell({ ...place, [axis]: at }) ?? {};
      if (typeof saved === 'string' && !source?.formula && /\p{L}{2}/u.test(saved)) return saved;
    }
    return undefined;
  }
}
