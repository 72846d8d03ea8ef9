import { parsePlace, placeKey } from '../../src/model/areas.js';
import { addDays, addMonths, daysBetween, isIsoDate, monthEnd } from '../../src/model/dates.js';
import type { Condition, Derivation, TableRef, TypedRow, TypedTable } from '../../src/model/derivation.js';
import { Fraction } from '../../src/model/fraction.js';
import { parseAmount, readDecimal } from '../../src/text/amounts.js';
import { parseDate, readDate } from '../../src/text/dates.js';
import { findWhen } from '../../src/text/when.js';
import { Calculation } from '../formulas/calculation.js';
import {
  parseFormula,
  printFormula,
  type Tree,
  UnsupportedFormula,
  unlessRefused,
} from '../formulas/syntax.js';
import { Fault } from '../formulas/values.js';
import type { Workbook } from '../formulas/workbook.js';
import { folded, meets, rowsMeeting } from './conditions.js';
import { isDecimal, plainDecimal, sameValue } from './values.js';

export { sameValue };

/** All that a derivation can read. Each method gives nothing for what the job's view does not show. */
export interface Sources {
  text(segment: string): string | undefined;
  /** When a segment became known. */
  day?(segment: string): string | undefined;
  row(id: string): TypedRow | undefined;
  /** A cell of a table's row, by its position. */
  cell(row: string, column: number): string | undefined;
  table(ref: TableRef): TypedTable | undefined;
  workbook(document: string): Workbook | undefined;
}

type Part<Op extends Derivation['op']> = Extract<Derivation, { op: Op }>;

/** Thrown where a part has no value, which leaves the whole derivation without one. */
class NoValue {}

function present<T>(value: T | undefined): T {
  if (value === undefined) throw new NoValue();
  return value;
}

/** A derivation's value, or nothing if the desk does not show all that it reads. */
export function evaluate(derivation: Derivation, sources: Sources): string | undefined {
  return new Evaluation(sources, new Map()).attempt(derivation);
}

/** Evaluates derivations that may build on each other's results. One that rests on itself has no value. */
export function evaluateAll(
  derivations: ReadonlyMap<string, Derivation>,
  sources: Sources,
): Map<string, string | undefined> {
  const results = new Map<string, string | undefined>();
  const evaluation = new Evaluation(sources, results);
  // A running balance is a chain of thousands, so the order is found without recursion.
  const begun = new Set<string>();
  const waiting = [...derivations.keys()].reverse();
  for (let id = waiting.pop(); id !== undefined; id = waiting.pop()) {
    const derivation = derivations.get(id);
    if (!derivation || results.has(id)) continue;
    if (begun.has(id)) results.set(id, evaluation.attempt(derivation));
    else waiting.push(id, ...resultsUsed(derivation).filter((other) => !begun.has(other)));
    begun.add(id);
  }
  return results;
}

/** The derivation and all its parts. */
export function partsOf(derivation: Derivation): Derivation[] {
  if (derivation.op === 'recalculate')
    return [derivation, ...(derivation.given ?? []).flatMap(({ value }) => partsOf(value))];
  if (derivation.op === 'result' || !('of' in derivation)) return [derivation];
  return [derivation, ...[derivation.of].flat().flatMap(partsOf)];
}

function resultsUsed(derivation: Derivation): string[] {
  return partsOf(derivation).flatMap((part) => (part.op === 'result' ? [part.of] : []));
}

/** The segments that a derivation reads. For a recalculation it is the workbook's document. */
export function segmentsRead(derivation: Derivation, sources: Sources): string[] {
  const segmentOf = (row: string): string => sources.row(row)?.segment ?? row;
  const read = partsOf(derivation).flatMap((part) => {
    if (part.op === 'quote' || part.op === 'when') return [part.segment];
    if (part.op === 'cell') return [segmentOf(part.row)];
    if (part.op === 'precedent') return [...part.rows, ...(part.matched ?? [])].map(segmentOf);
    if (part.op === 'recalculate' || part.op === 'copied') return [part.document];
    if (!('from' in part)) return [];
    const rows = part.from.flatMap((ref) => rowsMeeting(sources.table(ref)?.rows ?? [], part.where));
    return rows.map(({ segment }) => segment);
  });
  return [...new Set(read)];
}

class Evaluation {
  constructor(
    readonly sources: Sources,
    readonly results: ReadonlyMap<string, string | undefined>,
  ) {}

  attempt(derivation: Derivation): string | undefined {
    try {
      return this.#value(derivation);
    } catch (thrown) {
      if (thrown instanceof NoValue || thrown instanceof UnsupportedFormula) return undefined;
      throw thrown;
    }
  }

  #value(part: Derivation): string {
    switch (part.op) {
      case 'quote':
        return this.#quote(part);
      case 'when': {
        const { segment, text } = part;
        const whole = present(this.sources.text(segment));
        const found = findWhen(whole, present(this.sources.day?.(segment)));
        return present(found.find(({ start, end }) => whole.slice(start, end) === text)).value;
      }
      case 'cell':
        return typeof part.column === 'number'
          ? present(this.sources.cell(part.row, part.column))
          : cellOf(present(this.sources.row(part.row)), part.column);
      case 'lookup':
        return agreed(this.#selected(part), part.column);
      case 'precedent': {
        const rowsOf = (ids: string[]): TypedRow[] => ids.map((id) => present(this.sources.row(id)));
        if (!rowsOf(part.matched ?? part.rows).every((row) => meets(row, part.where))) throw new NoValue();
        return agreed(rowsOf(part.rows), part.column);
      }
      case 'count':
        return String(this.#selected(part).length);
      case 'tally':
        return String(part.of.map((counted) => this.#value(counted)).length);
      case 'because':
        return present(part.of.map((cited) => this.#value(cited))[0]);
      case 'result':
        return present(this.results.get(part.of));
      case 'round':
        return this.#number(part.of).toString(part.places);
      case 'offset':
        return present(offsetDate(this.#value(part.of), part));
      case 'copied':
        return this.#copied(part);
      case 'recalculate':
        return this.#recalculate(part);
      default:
        return this.#number(part).toString();
    }
  }

  /** Arithmetic stays in fractions until its end, so that only `round` rounds. */
  #number(part: Derivation): Fraction {
    switch (part.op) {
      case 'constant':
        return present(Fraction.parse(part.value));
      case 'sum':
        return this.#selected(part)
          .map(({ cells }) => present(Fraction.parse(cells[part.column] ?? '0')))
          .reduce((total, term) => total.plus(term), new Fraction(0n));
      case 'add':
        return part.of.map((term) => this.#number(term)).reduce((total, term) => total.plus(term));
      case 'multiply':
        return part.of.map((factor) => this.#number(factor)).reduce((total, factor) => total.times(factor));
      case 'subtract':
        return this.#number(part.of[0]).plus(this.#number(part.of[1]).negated());
      case 'divide':
        return this.#number(part.of[0]).times(present(this.#number(part.of[1]).inverse()));
      case 'negate':
        return this.#number(part.of).negated();
      default:
        return present(Fraction.parse(this.#value(part)));
    }
  }

  #selected({ from, where }: { from: TableRef[]; where: Condition[] }): TypedRow[] {
    return from.flatMap((ref) => rowsMeeting(present(this.sources.table(ref)).rows, where));
  }

  #quote({ segment, text, as, label, notation }: Part<'quote'>): string {
    const whole = present(this.sources.text(segment));
    const places = label ? whole.split('\n').filter((line) => folded(line).includes(folded(label))) : [whole];
    if (!places.some((place) => standsIn(text, place))) throw new NoValue();
    if (as === 'text') return text;
    const isMark = notation === '.' || notation === ',';
    if (as === 'date') return present(readDate(present(parseDate(text)), isMark ? undefined : notation));
    const decimal = readDecimal(present(parseAmount(text)), isMark ? notation : undefined);
    return present(plainDecimal(present(decimal)));
  }

  #copied({ document, table, cell, like }: Part<'copied'>): string {
    const workbook = present(this.sources.workbook(document));
    const [first, ...rest] = like.map((other) => {
      const tree = present(workbook.formulaAt(present(parsePlace(other.cell, other.table))));
      return printFormula(tree, present(parsePlace(cell, table)), workbook.sheets);
    });
    if (rest.some((formula) => formula !== first)) throw new NoValue();
    return `=${first}`;
  }

  #recalculate({ document, table, cell, formula, given = [] }: Part<'recalculate'>): string {
    const workbook = present(this.sources.workbook(document));
    const place = present(parsePlace(cell, table));
    const edits = new Map<number, Tree>();
    for (const input of given) {
      const value = cellValue(this.#value(input.value));
      edits.set(placeKey(present(parsePlace(input.cell, input.table))), { kind: 'literal', value });
    }
    edits.set(placeKey(place), present(unlessRefused(() => parseFormula(formula, place, workbook.sheets))));
    const outcome = new Calculation(workbook, (other) => edits.get(placeKey(other))).valueAt(place);
    if (outcome instanceof Fault) throw new NoValue();
    if (typeof outcome === 'boolean') return outcome ? 'TRUE' : 'FALSE';
    // A spreadsheet calculates in floats and keeps fifteen digits of them.
    return typeof outcome === 'string' ? outcome : present(plainDecimal((outcome ?? 0).toPrecision(15)));
  }
}

function cellOf({ cells }: TypedRow, column: string): string {
  return present(Object.hasOwn(cells, column) ? cells[column] : undefined);
}

function agreed(rows: readonly TypedRow[], column: string): string {
  const [first, ...rest] = rows.map((row) => cellOf(row, column));
  if (first === undefined || !rest.every((value) => sameValue(value, first))) throw new NoValue();
  return first;
}

// A pattern with Unicode's classes takes far longer to compile than to run, so none is made for each quote.
const MAY_BEGIN = /(?<![\p{L}\d]|\d[.,])|(?<=(?<![\p{L}\d]|\d[.,])v)(?=\d)/uy;
const MAY_END = /(?![\p{L}\d]|[.,]\d)/uy;

/** Whether the words stand by themselves, so that `25` is not found in `1,250.00`. A version's `v` does not count. */
function standsIn(words: string, text: string): boolean {
  for (let at = text.indexOf(words); at >= 0; at = at < text.length ? text.indexOf(words, at + 1) : -1) {
    MAY_BEGIN.lastIndex = at;
    MAY_END.lastIndex = at + words.length;
    if (MAY_BEGIN.test(text) && MAY_END.test(text)) return true;
  }
  return false;
}

function cellValue(value: string): string | number {
  if (isIsoDate(value)) return daysBetween('1899-12-30', value);
  return isDecimal(value) ? Number(value) : value;
}

export function offsetDate(date: string, by: Omit<Part<'offset'>, 'op' | 'of'>): string | undefined {
  if (!isIsoDate(date)) return undefined;
  const moved = addMonths(date, by.months ?? 0);
  return addDays(by.monthEnd ? monthEnd(moved) : moved, by.days ?? 0);
}
