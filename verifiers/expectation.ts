import type { Entry, Expectation, Value } from '../src/model/checks.js';
import { foldText } from '../src/text/folding.js';
import { nameWords } from '../src/text/legal-forms.js';

const FOLDS: Record<Expectation['match'], (text: string) => string> = {
  exact: (text) => text,
  text: foldText,
  name: (text) => nameWords(text).join(''),
};

export function meets(value: Value | undefined, { match, anyOf }: Expectation): boolean {
  if (typeof value !== 'string') return value !== undefined && anyOf.includes(value);
  const folded = FOLDS[match](value);
  const isSame = (option: Value): boolean =>
    option === value || (typeof option === 'string' && FOLDS[match](option) === folded);
  return folded !== '' && anyOf.some(isSame);
}

export function meetsAll({ fields }: Entry, expected: Record<string, Expectation>): boolean {
  return Object.entries(expected).every(([name, wanted]) => meets(fields[name], wanted));
}
