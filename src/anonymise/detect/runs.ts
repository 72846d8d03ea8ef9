import { isLegalForm, LEGAL_FORMS } from '../../text/legal-forms.js';
import { listing } from '../words/gazetteer.js';
import { BODY_WORDS, CONNECTORS, TITLES } from '../words/grammar.js';
import { isCapitalised, type Token } from '../words/tokens.js';
import { type Finding, gapBefore, type SceneBlock } from './scene.js';

/** Capitalised words in a row, with the small words that join them. `first` indexes the scene's tokens. */
export interface Run {
  first: number;
  words: Token[];
}

/** The pronoun, which an initial's stop or a surname after it rules out. */
function isPronoun(scene: SceneBlock, index: number): boolean {
  if (scene.tokens[index]?.key !== 'i') return false;
  const gap = gapBefore(scene, index + 1);
  if (scene.tokens[index + 1]?.shape === 'lower' && /^(?:\s+|['’])$/.test(gap)) return true;
  return (
    scene.tokens[index - 1]?.key === 'and' && !(/^\.? ?$/.test(gap) && isCapitalised(scene.tokens[index + 1]))
  );
}

/** The words of a quoted mail header, which run on from a name without a line break. */
function opensOrEndsHeaderLabel(scene: SceneBlock, index: number): boolean {
  const { tokens, text } = scene;
  const { key, end } = tokens[index] as Token;
  return (
    (key === 'on' && tokens[index + 1]?.key === 'behalf') ||
    (tokens[index - 1]?.key === 'of' && tokens[index - 2]?.key === 'behalf') ||
    (text[end] === ':' && /^(?:sent|to|cc|from|subject|date)$/.test(key))
  );
}

function joins(scene: SceneBlock, index: number): boolean {
  const gap = gapBefore(scene, index);
  if (gap === '\t' || gap === '\n' || isPronoun(scene, index) || opensOrEndsHeaderLabel(scene, index))
    return false;
  const [before, token] = [scene.tokens[index - 1] as Token, scene.tokens[index] as Token];
  if (gap === ' ' || /^(?:-| ?& ?| &amp; |['’] ?)$/.test(gap)) return true;
  // A letter in quotation marks, as in Cakes "R" Us.
  if (/^ ["“'‘]$/.test(gap)) return token.key.length === 1 && /^["”'’] $/.test(gapBefore(scene, index + 1));
  if (/^["”] $/.test(gap)) return before.key.length === 1;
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

/** The lower-case half of a hyphenated word, shortly before a legal form: "Well-made Doors Ltd". */
function isHalfOfFirmWord(scene: SceneBlock, index: number): boolean {
  return (
    gapBefore(scene, index) === '-' &&
    !/^(?:based|owned|listed)$/.test(scene.tokens[index]?.key ?? '') &&
    scene.tokens.slice(index + 1, index + 5).some(({ key }) => LEGAL_FORMS.has(key))
  );
}

export function runsOf(scene: SceneBlock): Run[] {
  const { tokens } = scene;
  const runs: Run[] = [];
  for (let first = scene.from; first < scene.to; first++) {
    if (!isCapitalised(tokens[first]) || isPronoun(scene, first)) continue;
    let last = first;
    for (let next = first + 1; next - last <= 3 && next - first < 24 && joins(scene, next); next++) {
      const token = tokens[next] as Token;
      if (isCapitalised(token) || (isLegalForm(token.key) && token.key.length > 2)) last = next;
      else if (
        !CONNECTORS.has(token.key) &&
        !/^[sdl]$/.test(token.key) &&
        !isHalfOfFirmWord(scene, next) &&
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
  finding: Pick<Finding, 'type' | 'reason' | 'vouched'>,
): Finding {
  const [start, end, { type, reason, vouched }] = [words[from]?.start ?? 0, words[to]?.end ?? 0, finding];
  return vouched ? { start, end, type, reason, vouched } : { start, end, type, reason };
}
