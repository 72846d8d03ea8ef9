import { listing } from '../words/gazetteer.js';
import { BODY_WORDS, CONNECTORS, isLegalForm, TITLES } from '../words/grammar.js';
import { isCapitalised, type Token } from '../words/tokens.js';
import { type Finding, gapBefore, type Scene } from './scene.js';

/** Capitalised words in a row, with the small words that join them. `first` indexes the scene's tokens. */
export interface Run {
  first: number;
  words: Token[];
}

function joins(scene: Scene, index: number): boolean {
  const [before, token] = [scene.tokens[index - 1], scene.tokens[index]];
  if (!before || !token) return false;
  const gap = gapBefore(scene, index);
  if (/^(?: |-| ?& ?| &amp; |['’] ?)$/.test(gap)) return true;
  if (gap === '/')
    return (
      (before.key === 's' && token.key === 'b') ||
      (listing(before.key).place === true && token.shape === 'title')
    );
  // Mail programs leave a space where they wrap a line.
  if (gap === ' \n') return /^(?:.|mrs?|ms)$/.test(before.key) || listing(before.key).given !== undefined;
  if (/^(?:\.[ -]?|\.? ?\(|\) ?)$/.test(gap)) {
    return gap.includes('(')
      ? token.key.length <= 3
      : before.key.length <= 2 ||
          TITLES.has(before.key) ||
          isLegalForm(before.key) ||
          (gap[0] === ')' && isLegalForm(token.key));
  }
  return gap === ', ' && isLegalForm(token.key);
}

export function runsOf(scene: Scene): Run[] {
  const { tokens } = scene;
  const runs: Run[] = [];
  for (let first = 0; first < tokens.length; first++) {
    if (!isCapitalised(tokens[first])) continue;
    let last = first;
    for (let next = first + 1; next - last <= 3 && next - first < 24 && joins(scene, next); next++) {
      const token = tokens[next] as Token;
      if (isCapitalised(token) || (isLegalForm(token.key) && token.key.length > 2)) last = next;
      else if (
        !CONNECTORS.has(token.key) &&
        !/^[sdl]$/.test(token.key) &&
        !(token.key === 'on' && BODY_WORDS.has(tokens[last]?.key ?? ''))
      )
        break;
    }
    runs.push({ first, words: tokens.slice(first, last + 1) });
    first = last;
  }
  return runs;
}

/** Gives a finding its place, from one word of a run to another. */
export function across(
  { words }: Run,
  from: number,
  to: number,
  finding: Omit<Finding, 'start' | 'end'>,
): Finding {
  return { start: words[from]?.start ?? 0, end: words[to]?.end ?? 0, ...finding };
}
