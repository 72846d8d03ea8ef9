import type { Content, TextRange } from '../../model/content.js';
import { LEGAL_FORMS } from '../../text/legal-forms.js';
import { isCompactDate } from '../detect/figures.js';
import { markRange } from '../detect/marks.js';
import { blankMarkup } from '../detect/markup.js';
import { pathStems } from '../find/paths.js';
import type { Lexicon } from '../lexicon/lexicon.js';
import { englishLevel } from '../words/english.js';
import { isPersonName } from '../words/gazetteer.js';
import { FUNCTION_WORDS, STREET_WORDS, TRADE_WORDS } from '../words/grammar.js';
import { isCapitalised, isWord, type Token, tokenBlocks, tokenise } from '../words/tokens.js';
import {
  isAboveSuspicion,
  type Setting,
  type Suspicion,
  suspicionOfLowerRun,
  suspicionOfRun,
  suspicionOfWord,
} from './suspicion.js';

export type Suspect = TextRange & Suspicion;

/** For each character of a text: whether it reaches the pack as it is. */
const FATE = { stands: 0, gone: 1, person: 2, poorlyRead: 3 } as const;

const POOR_CONFIDENCE = 0.7;
const LONGEST_RUN = 5;
const LONG_NUMBER = 8;
const UNEXPLAINED = 45;
const JOINERS = new Set([' ', ' & ', '-']);
const IN_A_LIST = /^(?:, |,? (?:and|&)\s+)$/;
/** What follows the last line of a message: its end, a wide gap, or the message that it answers. */
const SIGNED_OFF = /^\s*$|^ *(?:\r?\n *){3}|^\s*\n\s*(?:-{3}|>)/;

/** `gone` is what is replaced or hidden, and `people` are the findings that name a person. */
export function fatesOf({ text, pages = [] }: Content, gone: TextRange[], people: TextRange[]): Uint8Array {
  const fates = new Uint8Array(text.length);
  for (const page of pages) {
    for (const { start, end, confidence = 1 } of page.words)
      if (confidence < POOR_CONFIDENCE) fates.fill(FATE.poorlyRead, start, end);
  }
  for (const { start, end } of gone) markRange(fates, FATE.gone, start, end);
  for (const { start, end } of people)
    for (let at = start; at < end; at++) if (fates[at] === FATE.gone) fates[at] = FATE.person;
  return fates;
}

/** What was not replaced, and could be a name. A wrong suspect costs only a glance, so this is bolder than detection. */
export function findSuspects(
  original: string,
  fates: Uint8Array,
  lexicon: Lexicon,
  inPath = false,
): Suspect[] {
  const text = inPath ? original.replace(/[_.-]/g, ' ') : blankMarkup(original);
  let tokens: Token[] = [];
  const isGone = ({ start }: Token): boolean => fates[start] === FATE.gone || fates[start] === FATE.person;
  const isCode = ({ shape, key, start, end }: Token): boolean =>
    shape === 'upper' &&
    key.length <= 3 &&
    (/^[-/]?\d/.test(original.slice(end, end + 2)) || /\d/.test(original.charAt(start - 1)));
  const stands = (token?: Token): token is Token => token !== undefined && !isGone(token) && !isCode(token);
  const gapBefore = (at: number): string =>
    at > 0 ? text.slice(tokens[at - 1]?.end, tokens[at]?.start) : '\n';
  const isListedWithPerson = (at: number, side: 1 | -1): boolean => {
    const other = tokens[at + side]?.key === 'and' ? at + 2 * side : at + side;
    const [from, to] = side > 0 ? [at, other] : [other, at];
    return (
      fates[tokens[other]?.start ?? -1] === FATE.person &&
      IN_A_LIST.test(text.slice(tokens[from]?.end, tokens[to]?.start))
    );
  };
  const settingOf = (first: number, last: number): Setting => {
    const [gap, start, end] = [gapBefore(first), tokens[first]?.start ?? 0, tokens[last]?.end ?? 0];
    const before = gap === ' ' || gap === ', ' || gap === '. ' ? tokens[first - 1] : undefined;
    const after = gapBefore(last + 1) === ' ' ? tokens[last + 1] : undefined;
    return {
      before:
        gap === ' ' || /^(?:thanks|regards|cheers|m?[rd]s?)$/.test(before?.key ?? '')
          ? before?.key
          : undefined,
      after: after?.key,
      opensSentence: /[\n\t.!?:•*>|]| {2}|^\S*$/.test(gap),
      standsApart: gap.includes('\n') && /^(?: *\n|[,:]| ?-+\s|\s*$)/.test(text.slice(end, end + 6)),
      besideNumber: [tokens[first - 1], tokens[last + 1]].some((other) => other?.shape === 'digits'),
      inPath,
      besidePerson: [gap === ' ' ? before : undefined, after].some(
        (other) => other && fates[other.start] === FATE.person,
      ),
      listedWithPerson: isListedWithPerson(first, -1) || isListedWithPerson(last, 1),
      closesMessage:
        gap.includes('\n') &&
        /[.,!?]\s*\n[\s-]*$/.test(text.slice(Math.max(0, start - 12), start)) &&
        SIGNED_OFF.test(text.slice(end, end + 24)),
      followsReplaced: tokens.slice(Math.max(0, first - 2), first).some(isGone),
      poorlyRead: fates[tokens[first]?.start ?? 0] === FATE.poorlyRead,
    };
  };
  const ofWord = (at: number): Suspect | undefined => {
    const token = tokens[at] as Token;
    if (!inPath && isAboveSuspicion(token, lexicon)) return undefined;
    const { start, end } = token;
    const before = gapBefore(at) === ' ' ? tokens[at - 1] : undefined;
    // The Lane of a street whose name was replaced, and not the Lane of a person.
    if (STREET_WORDS.has(token.key) && before && fates[before.start] === FATE.gone) return undefined;
    const found = suspicionOfWord(token, text.slice(start, end), settingOf(at, at), lexicon);
    return found && { start, end, risk: found.risk, why: found.why, type: found.type };
  };
  /** The last token of the run that begins here. */
  const runEnd = (first: number, fits: (token: Token) => boolean, longest: number): number => {
    let last = first;
    for (let next = tokens[last + 1]; last - first + 1 < longest && stands(next); next = tokens[last + 1]) {
      if (!fits(next) || FUNCTION_WORDS.has(next.key) || !JOINERS.has(gapBefore(last + 1))) break;
      last++;
    }
    return last;
  };
  const runAt = (first: number): { last: number; found?: Suspicion } => {
    const token = tokens[first] as Token;
    const judged = (last: number, judge: typeof suspicionOfRun): ReturnType<typeof runAt> => ({
      last,
      found: last > first ? judge(tokens.slice(first, last + 1), settingOf(first, last)) : undefined,
    });
    if (token.shape !== 'lower') return judged(runEnd(first, isCapitalised, LONGEST_RUN), suspicionOfRun);
    const longest = runEnd(first, ({ shape }) => shape === 'lower', 3);
    for (let last = longest; last > first; last--) {
      const { key } = tokens[last] as Token;
      if (!TRADE_WORDS.has(key) && !LEGAL_FORMS.has(key) && !isPersonName(key)) continue;
      const run = judged(last, suspicionOfLowerRun);
      if (run.found) return run;
    }
    return { last: first };
  };

  const suspects: Suspect[] = [];
  for (const block of tokenBlocks(text)) {
    tokens = block.tokens;
    for (let at = block.from; at < block.to; at++) {
      const token = tokens[at];
      if (!stands(token)) continue;
      if (!isWord(token)) {
        if (isLongNumber(text, token))
          suspects.push({
            start: token.start,
            end: token.end,
            risk: 28,
            why: 'a long number',
            type: 'ID_NUMBER',
          });
        continue;
      }
      if (FUNCTION_WORDS.has(token.key)) continue;
      const { last, found } = runAt(at);
      const words: Suspect[] = [];
      for (let each = at; each <= last; each++) {
        const word = ofWord(each);
        if (word) words.push(word);
      }
      // In a heading every word has a capital, so a word stands for itself only if it is suspect without one.
      const telling = found ? words.filter(({ risk }) => risk > Math.max(found.risk, 64)) : words;
      if (found && telling.length === 0)
        suspects.push({ start: token.start, end: (tokens[last] as Token).end, ...found });
      else for (const word of telling) suspects.push(word);
      at = last;
    }
  }
  return suspects;
}

function isLongNumber(text: string, { key, shape, start, end }: Token): boolean {
  if (shape !== 'digits' || key.length < LONG_NUMBER || key.endsWith('0000') || isCompactDate(key))
    return false;
  return (
    !/^[.,]\d/.test(text.slice(end, end + 2)) && !/\d[.,]$/.test(text.slice(Math.max(0, start - 2), start))
  );
}

/** The words of a path that its delivered form still has. */
export function findPathSuspects(
  { path, text }: { path: string; text: string },
  delivered: string,
  lexicon: Lexicon,
): Suspect[] {
  const kept = new Set(tokenise(delivered).map(({ key }) => key));
  const fates = new Uint8Array(path.length).fill(FATE.gone);
  for (const { start, end } of pathStems(path)) fates.fill(FATE.stands, start, end);
  for (const { key, start, end } of tokenise(path)) if (!kept.has(key)) fates.fill(FATE.gone, start, end);
  const suspects = findSuspects(path, fates, lexicon, true);
  const lowered = suspects.length > 0 ? text.toLowerCase() : '';
  // A file is named for its subject or for somebody, and its subject is mostly in its text.
  return suspects.map((suspect) => {
    const word = path.slice(suspect.start, suspect.end).toLowerCase();
    const isUnexplained = suspect.risk < UNEXPLAINED && englishLevel(word) > 10 && !lowered.includes(word);
    return isUnexplained ? { ...suspect, risk: UNEXPLAINED, why: 'in a path, and not in the text' } : suspect;
  });
}
