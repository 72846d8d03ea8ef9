import { obtained, unique } from '../../model/collections.js';
import { namesOn } from '../input.js';
import type { Placed } from '../store/members.js';
import { aliasesIn, keyOf, nameWords } from './names.js';

const FEWEST_PAPERS = 3;
const SHORTEST_STEM = 6;

/** The keys of the names under which the organisation appears. */
export function ownKeys(
  organisation: readonly string[],
  records: readonly Placed[],
  keyOfName: (name: string) => string,
): Set<string> {
  const papers = records.filter(({ type }) => type?.twoSided);
  const appearances = new Map<string, { count: number; partners: Set<string> }>();
  for (const paper of papers) {
    const keys = unique(namesOn(paper).map(({ name }) => keyOfName(name?.value ?? '')));
    for (const key of keys.filter(Boolean)) {
      const seen = obtained(appearances, key, () => ({ count: 0, partners: new Set<string>() }));
      const faces = keys.find((other) => other !== key);
      seen.count++;
      if (faces) seen.partners.add(faces);
    }
  }

  const given = organisation
    .flatMap((name) => [nameWords(name), ...aliasesIn(name)])
    .map(keyOf)
    .filter(Boolean);
  const own = new Set(given);
  const facesOwn = (key: string): boolean =>
    [...(appearances.get(key)?.partners ?? [])].some((partner) => own.has(partner));
  for (const key of appearances.keys()) {
    if (given.some((name) => sharesStem(name, key)) && !facesOwn(key)) own.add(key);
  }

  for (const [key, { count, partners }] of appearances) {
    const onMost = count >= FEWEST_PAPERS && count * 2 > papers.length;
    if (onMost && partners.size > 1 && !facesOwn(key)) own.add(key);
  }
  return own;
}

function sharesStem(a: string, b: string): boolean {
  return Math.min(a.length, b.length) >= SHORTEST_STEM && (a.startsWith(b) || b.startsWith(a));
}
