import { unique } from '../../model/collections.js';
import type { Sensitivity } from './sensitivity.js';
import { PERSON, TOPICS } from './topics.js';

const SENTENCE_REACH = 90;
const CROWD = 3;
const CROWD_REACH = 1500;

/** What running text says about a person. `isTrade` papers sell medicines and name wards, so hints do not crowd there. */
export function screenProse(text: string, isTrade: boolean): Sensitivity[] {
  return TOPICS.flatMap(({ category, plain, hints }) => {
    const [phrase] = text.match(plain) ?? [];
    if (phrase) return [{ category, reason: `says "${phrase.replace(/\s+/g, ' ')}"` }];
    const found = hints ? [...text.matchAll(hints)] : [];
    const personal = found.find(({ index }) => sentenceAround(text, index).search(PERSON) >= 0);
    if (personal) return [{ category, reason: `speaks of a person and "${personal[0]}"` }];
    const words = unique(found.map(([word]) => word));
    const crowded = !isTrade && words.length >= CROWD && text.length <= words.length * CROWD_REACH;
    return crowded ? [{ category, reason: `speaks of ${words.slice(0, CROWD).join(', ')}` }] : [];
  });
}

function sentenceAround(text: string, index: number): string {
  const end = /[.!?]\s|\n\s*\n| {3}|\t/;
  const before = text
    .slice(Math.max(0, index - SENTENCE_REACH), index)
    .replace(/^\S+(?=.{80})/s, '')
    .split(end)
    .at(-1);
  const after = text
    .slice(index, index + SENTENCE_REACH)
    .replace(/(?<=.{80})\S+$/s, '')
    .split(end)[0];
  return `${before}${after}`;
}
