import type { Entry, Expectation, Value } from '../src/model/checks.js';
import { remembering } from '../src/model/collections.js';
import { nameWords } from '../src/text/legal-forms.js';
import { folded } from './derivations/conditions.js';

const FOLDS: Record<Expectation['match'], (text: string) => string> = {
  exact: (text) => text,
  text: folded,
  name: remembering((text) => nameWords(text).join(''), 5000),
};

export function meets(value: Value | undefined, { match, anyOf }: Expectation): boolean {
  if (typeof value !== 'string') return value !== undefined && anyOf.includes(value);
  const form = FOLDS[match](value);
  const isSame = (option: Value): boolean =>
    option === value || (typeof option === 'string' && FOLDS[match](option) === form);
  return form !== '' && anyOf.some(isSame);
}

export function meetsAll({ fields }: Entry, expected: Record<string, Expectation>): boolean {
  for (const name in expected) if (expected[name] && !meets(fields[name], expected[name])) return false;
  return true;
}
