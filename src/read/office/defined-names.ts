import { parseA1Ref, tokenize, translateFormulaToA1, translateFormulaToR1C1 } from '@borgar/fx';
import { placeName } from '../../model/areas.js';

export interface DefinedName {
  name: string;
  /** The sheet that it belongs to. Left out for a name of the whole workbook. */
  sheet?: string;
  /** What it stands for, as written in A1. */
  formula: string;
}

const LONGEST_FORMULA = 8192;
const DEEPEST = 8;

/**
 * Gives a function that writes each defined name in a cell's formula out as what it stands for. Later stages then
 * see which cells a formula reads, hidden ones too, and no name that people chose has to be pseudonymised.
 */
export function nameExpander(
  names: readonly DefinedName[],
): (formula: string, sheet: string, place: { row: number; column: number }) => string {
  const keyOf = (name: string, sheet = ''): string => `${sheet}!${name}`.toLowerCase();
  const definitions = new Map(names.map(({ name, sheet, formula }) => [keyOf(name, sheet), formula]));
  const words = new Set(names.map(({ name }) => name.toLowerCase()));
  const mayUseName = (formula: string): boolean =>
    (formula.toLowerCase().match(/[\p{L}\d_.\\?]+/gu) ?? []).some((word) => words.has(word));

  return (whole, sheet, place) => {
    let room = LONGEST_FORMULA;
    const expanded = (formula: string, depth: number): string => {
      if (depth > DEEPEST || !mayUseName(formula)) return formula;
      const tokens = tokenize(formula);
      // LET and LAMBDA declare names of their own, which hide the workbook's.
      const declares = tokens.some(({ type, value }) => type === 'func' && /^(LET|LAMBDA)$/i.test(value));
      const pieces = tokens.map(({ type, value }) => {
        const reference = type === 'range_named' && !declares ? parseA1Ref(value) : undefined;
        if (!reference || !('name' in reference)) return value;
        const { name, context = [] } = reference;
        const definition = definitions.get(keyOf(name, context[0] ?? sheet)) ?? definitions.get(keyOf(name));
        if (!definition || context.length > 1 || room < 0) return value;
        room -= definition.length;
        if (definition.includes('#REF!')) return '#REF!';
        const moved = translateFormulaToA1(translateFormulaToR1C1(definition, 'A1'), placeName(place));
        const inner = expanded(moved, depth + 1);
        return tokenize(inner).length > 1 ? `(${inner})` : inner;
      });
      return pieces.join('');
    };
    const result = words.size > 0 ? expanded(whole, 0) : whole;
    return room < 0 ? whole : result;
  };
}
