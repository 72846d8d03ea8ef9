import { groupBy, unique } from '../../model/collections.js';
import type { TextField } from '../../model/records.js';
import type { Placed } from '../input.js';
import { namesOn } from '../input.js';
import { aliasesIn, keyOf, nameWords } from './names.js';

const FEWEST_PAPERS = 3;
const SHORTEST_STEM = 6;

/** The keys of the names under which the organisation appears. */
export function ownKeys(organisation: readonly string[], records: readonly Placed[]): Set<string> {
  const keyOn = (name?: TextField): string => keyOf(nameWords(name?.value ?? ''));
  const papers = records
    .filter(({ type }) => type?.twoSided)
    .map((placed) => unique(namesOn(placed).map(({ name }) => keyOn(name))));
  const sides = papers.flatMap((keys) =>
    keys.map((key) => ({ key, faces: keys.find((other) => other !== key) })),
  );
  const appearances = groupBy(sides, ({ key }) => key || undefined);

  const given = organisation
    .flatMap((name) => [nameWords(name), ...aliasesIn(name)])
    .map(keyOf)
    .filter(Boolean);
  const own = new Set(given);
  const facesOwn = (key: string): boolean =>
    appearances.get(key)?.some(({ faces }) => own.has(faces ?? '')) ?? false;
  for (const key of appearances.keys()) {
    if (given.some((name) => sharesStem(name, key)) && !facesOwn(key)) own.add(key);
  }

  for (const [key, seen] of appearances) {
    const onMost = seen.length >= FEWEST_PAPERS && seen.length * 2 > papers.length;
    const partners = unique(seen.map(({ faces }) => faces)).filter(Boolean);
    if (onMost && partners.length > 1 && !facesOwn(key)) own.add(key);
  }
  return own;
}

function sharesStem(a: string, b: string): boolean {
  return Math.min(a.length, b.length) >= SHORTEST_STEM && (a.startsWith(b) || b.startsWith(a));
}
