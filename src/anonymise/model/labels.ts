import { sum } from '../../model/collections.js';
import type { TextRange } from '../../model/content.js';

type NameType = 'PERSON' | 'ORG' | 'PLACE';

export interface Label {
  type: NameType;
  /** It opens a name, even straight after another of its type. */
  begins: boolean;
}

export interface Name extends TextRange {
  type: NameType;
}

/** MISC is left out: it is nationalities, languages and products. */
const TYPES: [RegExp, NameType][] = [
  [/^(?:PER|PERS|PERSON)$/, 'PERSON'],
  [/^(?:ORG|ORGANI[SZ]ATION|COMPANY)$/, 'ORG'],
  [/^(?:LOC|LOCATION|GPE|FAC|CITY)$/, 'PLACE'],
];
const LEAST_CHANCE = 0.5;

/** Reads a label of the IO, BIO, BIOES or BILOU scheme. */
export function labelOf(written: string): Label | undefined {
  const [, position = 'I', kind = ''] = /^(?:([BIESLU])[-_])?(.*)$/s.exec(written.toUpperCase()) ?? [];
  const type = TYPES.find(([pattern]) => pattern.test(kind))?.[1];
  return type && { type, begins: 'BSU'.includes(position) };
}

/** The chances of all kinds of name are added, so that doubt about the kind does not lose the name. */
export function likeliest(
  logits: readonly number[],
  labels: readonly (Label | undefined)[],
): Label | undefined {
  const top = Math.max(...logits);
  const odds = logits.map((logit) => Math.exp(logit - top));
  const named = odds.map((odd, at) => (labels[at] ? odd : 0));
  return sum(named) >= LEAST_CHANCE * sum(odds) ? labels[named.indexOf(Math.max(...named))] : undefined;
}

/** Joins labelled words into names. None runs over a line's or a cell's end, or has a mark at its edge. */
export function namesOf(
  text: string,
  words: readonly TextRange[],
  labels: readonly (Label | undefined)[],
): Name[] {
  const names: Name[] = [];
  let open: Name | undefined;
  for (const [at, { start, end }] of words.entries()) {
    const label = labels[at];
    const gap = text.slice(words[at - 1]?.end ?? 0, start);
    if (!label || label.type !== open?.type || /[\n\t\f]/.test(gap)) open = undefined;
    if (!label || !/[\p{L}\p{N}]/u.test(text.slice(start, end))) continue;
    if (open && !label.begins) open.end = end;
    else {
      open = { start, end, type: label.type };
      names.push(open);
    }
  }
  return names;
}
