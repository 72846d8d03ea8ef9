import { isBusinessWord, isNeutral } from '../words/dictionary.js';
import { englishLevel } from '../words/english.js';
import { isPersonName, listing, opensWithPerson } from '../words/gazetteer.js';
import { CALENDAR, DETERMINERS, FUNCTION_WORDS, isGeneric, STREET_WORDS, TITLES } from '../words/grammar.js';
import { isAbstract } from '../words/spelling.js';
import { isCapitalised, type Token, wordSet } from '../words/tokens.js';
import { across, type Run } from './runs.js';
import {
  type Finding,
  gapBefore,
  inZone,
  isOrdinaryIn,
  opensSentence,
  type SceneBlock,
  ZONE,
} from './scene.js';

const PARTICLES = wordSet('de du van von der den da di del bin binti al el le la');
const MAX_PARTS = 5;

function isInitial(token: Token): boolean {
  return token.key.length === 1 && token.shape === 'upper';
}

/** Lord, Judge and Le are surnames where they end a name, after a given name. */
export function endsInSurname(words: Token[], isGiven: (key: string) => boolean): boolean {
  const [before, last] = [words.at(-2), words.at(-1)];
  if (!before || !last || last.shape !== before.shape || last.shape === 'lower') return false;
  return (
    /^(?:lord|judge|dame|le|la|du|di|da|van|bin)$/.test(last.key) &&
    !TITLES.has(before.key) &&
    isGiven(before.key)
  );
}

function continuesName(scene: SceneBlock, token: Token, needsSurname: boolean): boolean {
  if (!isCapitalised(token) || FUNCTION_WORDS.has(token.key)) return isInitial(token);
  if (isInitial(token) || !isOrdinaryIn(scene, token)) return true;
  if (isPersonName(token.key)) return needsSurname || !isNeutral(token.key);
  return needsSurname && !isNeutral(token.key) && !isGeneric(token.key) && !isAbstract(token.key);
}

/** The last word of the name that goes on from `from`. */
function endOfName(scene: SceneBlock, { words }: Run, from: number): number {
  let last = from;
  let fullWords = TITLES.has(words[from]?.key ?? '') ? 0 : 1;
  for (let next = from + 1; next < words.length && next - from <= MAX_PARTS; next++) {
    const token = words[next] as Token;
    const isLast = !isCapitalised(words[next + 1]) && !PARTICLES.has(words[next + 1]?.key ?? '');
    if (fullWords === 1 && isLast && endsInSurname(words.slice(from, next + 1), () => true)) return next;
    if (PARTICLES.has(token.key)) continue;
    if (!continuesName(scene, token, fullWords < 2)) break;
    last = next;
    if (!isInitial(token)) fullWords++;
  }
  return last;
}

/** Mr Post and Mrs Cash: after a form of address, even a word of the trade is a surname. */
function isAddressedAs(title: Token, next: Token | undefined): boolean {
  return (
    /^(?:mrs?|miss|mme|herrn?|frau)$/.test(title.key) &&
    next?.shape === 'title' &&
    !TITLES.has(next.key) &&
    !FUNCTION_WORDS.has(next.key)
  );
}

function isLikelySurname(scene: SceneBlock, token: Token | undefined): boolean {
  if (!token || !isCapitalised(token) || token.key.length < 3) return false;
  return !isOrdinaryIn(scene, token) || (listing(token.key).family === true && !isNeutral(token.key));
}

/** A given name that is also a word, on its own in a sentence: "ask Mark", "Bill called". */
function standsAsGivenName(scene: SceneBlock, index: number): boolean {
  const [before, token, after] = [
    scene.tokens[index - 1],
    scene.tokens[index] as Token,
    scene.tokens[index + 1],
  ];
  if (
    token.shape !== 'title' ||
    CALENDAR.has(token.key) ||
    STREET_WORDS.has(token.key) ||
    !inZone(scene, token, ZONE.prose)
  )
    return false;
  if (scene.languages.includes('de') || FUNCTION_WORDS.has(token.key)) return false;
  const gapAfter = gapBefore(scene, index + 1);
  if (!opensSentence(scene, index)) {
    return (
      before?.shape !== 'digits' &&
      !DETERMINERS.has(before?.key ?? '') &&
      after?.shape !== 'digits' &&
      !(isNeutral(token.key) && /^ ?[:#]/.test(gapAfter))
    );
  }
  if (gapAfter !== ' ') return /^(?:,| ?-+)? *\n|^, |^ - /.test(gapAfter) && !isNeutral(token.key);
  if (after?.shape !== 'lower' || /^(?:to|in|on|at|of|as|all|it|me|us|you|we)$/.test(after.key)) return false;
  // An instruction has an object where a person would have a verb: "Grant access", "Chase overdue invoices".
  const isObject = isBusinessWord(after.key) && !/(?:[^s]s|ed|nt|id)$/.test(after.key);
  if (isObject && englishLevel(token.key) <= 20 && scene.tokens[index + 2]?.key !== 'that') return false;
  // A form's label, as in "Bill number".
  if (isNeutral(token.key) && /^(?:number|no|date|ref|reference|total|period|amount)$/.test(after.key))
    return false;
  if (/^(?:does|said|says|thinks|wrote)$/.test(after.key)) return true;
  return opensWithPerson(scene.text.slice(token.start, scene.tokens[index + 3]?.end ?? after.end));
}

/** Whether May, before this word, is someone's name and not the month. */
function monthIsName(scene: SceneBlock, index: number, next: Token | undefined): boolean {
  const [before, token] = [scene.tokens[index - 1], scene.tokens[index] as Token];
  if (scene.figures[token.start] || !next || (listing(next.key).chiefly && listing(next.key).given))
    return false;
  if (listing(next.key).family) return true;
  const isTimed =
    gapBefore(scene, index) === ' ' &&
    (before?.shape !== 'lower' ||
      DETERMINERS.has(before.key) ||
      /^(?:in|of|for|on|since|until|early|late|last|next)$/.test(before.key));
  return !isTimed && next.shape === 'title' && inZone(scene, token, ZONE.prose);
}

/** Whether a given name that is also a word has a surname beside it: "Bill Woods", "Kenne, Dawn". */
function hasSurname(scene: SceneBlock, run: Run, at: number, next: Token | undefined): boolean {
  const [before, token] = [scene.tokens[run.first + at - 1], run.words[at] as Token];
  if (isLikelySurname(scene, next)) return true;
  if (token.shape !== 'title' || CALENDAR.has(token.key) || !inZone(scene, token, ZONE.prose)) return false;
  if (
    gapBefore(scene, run.first + at) === ', ' &&
    before?.shape === 'title' &&
    !next &&
    !isNeutral(token.key)
  )
    return isLikelySurname(scene, before);
  return (
    at === 0 &&
    next === run.words.at(-1) &&
    next?.shape === 'title' &&
    !isNeutral(next.key) &&
    !isGeneric(next.key) &&
    scene.languages.join() === 'en' &&
    run.words.every(isCapitalised)
  );
}

function surnameBeforeComma(scene: SceneBlock, index: number): Token | undefined {
  const before = scene.tokens[index - 1];
  const isSurname =
    before?.shape === 'title' &&
    listing(before.key).family &&
    !CALENDAR.has(before.key) &&
    before.key !== 'best';
  return isSurname && gapBefore(scene, index) === ', ' ? before : undefined;
}

/** B.Price and "J. Day": after an initial, a word of business is a surname, unless the letter numbers a list. */
function isDottedSurname(scene: SceneBlock, { first, words }: Run, at: number): boolean {
  const [next, gap] = [words[at + 1], gapBefore(scene, first + at + 1)];
  if (next?.shape !== 'title' || !listing(next.key).family || isCapitalised(words[at + 2])) return false;
  const before = gapBefore(scene, first + at);
  return !before.endsWith('.') && (gap === '.' || (gap === '. ' && /^,? $/.test(before) && at === 0));
}

/** A title, a given name or an initial, and the rest of the name after it. */
export function* people(scene: SceneBlock, run: Run): Generator<Finding> {
  const { words } = run;
  for (let at = 0; at < words.length; at++) {
    const token = words[at] as Token;
    if (!isCapitalised(token) || !(isInitial(token) || TITLES.has(token.key) || listing(token.key).given))
      continue;
    const next = words.slice(at + 1).find((word) => !isInitial(word));
    if (TITLES.has(token.key)) {
      // In capitals, DR is a debit and MS is software as often as they are titles.
      const isSure =
        token.shape !== 'upper' || /^mrs?$|^miss$/.test(token.key) || isLikelySurname(scene, next);
      const last = Math.max(endOfName(scene, run, at), isAddressedAs(token, words[at + 1]) ? at + 1 : at);
      if (isSure && last > at)
        yield across(run, at + 1, last, { type: 'PERSON', reason: 'follows a title', vouched: true });
    } else if (listing(token.key).given && !FUNCTION_WORDS.has(token.key)) {
      const isWordToo = isOrdinaryIn(scene, token);
      const isDate = CALENDAR.has(token.key) && !monthIsName(scene, run.first + at, next);
      if (token.key.length > 2 && !isDate && (!isWordToo || hasSurname(scene, run, at, next))) {
        const last = endOfName(scene, run, at);
        yield across(run, at, last, { type: 'PERSON', reason: 'begins with a given name' });
        const surname = at === 0 && last === 0 ? surnameBeforeComma(scene, run.first) : undefined;
        if (surname)
          yield {
            start: surname.start,
            end: surname.end,
            type: 'PERSON',
            reason: 'a surname before a given name',
          };
        at = last;
      } else if (
        !isCapitalised(words[at - 1]) &&
        !isCapitalised(words[at + 1]) &&
        standsAsGivenName(scene, run.first + at)
      ) {
        yield across(run, at, at, { type: 'PERSON', reason: 'a given name that stands as one' });
      }
    } else if (isInitial(token) && (isLikelySurname(scene, next) || isDottedSurname(scene, run, at))) {
      const isDotted = gapBefore(scene, run.first + at + 1).startsWith('.');
      const isJoined = /[\d/'’-]/.test(scene.text.charAt(token.start - 1));
      const isSurname =
        isPersonName(next?.key ?? '') || (next?.shape === 'title' && isInitial(words[at + 1] as Token));
      if (!isJoined && (isDotted || (isSurname && !/^[ai]$/.test(token.key)))) {
        yield across(run, at, words.indexOf(next as Token), {
          type: 'PERSON',
          reason: 'an initial and a surname',
        });
      }
    }
  }
}
