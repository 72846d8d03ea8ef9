import type { Span } from '../../model/private/span.js';
import { gapBefore, inZone, type SceneBlock, ZONE } from '../detect/scene.js';
import { isCodePart } from '../detect/unknown.js';
import type { Lexicon } from '../lexicon/lexicon.js';
import { isNeutral, isOrdinary } from '../words/dictionary.js';
import { englishLevel } from '../words/english.js';
import { isPersonName, US_STATE_CODES } from '../words/gazetteer.js';
import { isLowerCaseGerman } from '../words/german.js';
import { AFTER_AN_AGENT, DETERMINERS, FUNCTION_WORDS } from '../words/grammar.js';
import type { Token } from '../words/tokens.js';

// Initials, and handles that are short or are common words, name someone only in some places.

const BEFORE_A_USER = /^(?:by|to|from|for|with|via|cc|ask|thanks|and)$/;
const AFTER_A_USER = /^(?:has|had|is|was|will|can|does|did|paid|sent|owes|moves|moved|seconds|seconded)$/;

/** In this pattern, § stands for the initials that are being judged. */
const AMONG_PEOPLE = /\b[A-Z]{2} & §|§ & [A-Z]{2}\b|§ (?:move[sd]|second|said|asked)/;

const wordAt = (scene: SceneBlock, index: number, gapAt: number): Token | undefined =>
  gapBefore(scene, gapAt) === ' ' ? scene.tokens[index] : undefined;

/** Whether a few letters are a unit, a code, an extension or a piece of a date's pattern. */
function isNotation(scene: SceneBlock, index: number): boolean {
  const token = scene.tokens[index] as Token;
  const [before, after] = [
    scene.text.slice(Math.max(0, token.start - 5), token.start),
    scene.text.slice(token.end, token.end + 3),
  ];
  return (
    (/\d ?$/.test(before) && isNeutral(token.key)) ||
    /(?:YY|DD|HH)[-/.:]$|[\p{L}\d][.'’]$/u.test(before) ||
    /^[-/.:](?:YY|DD|SS)/.test(after) ||
    (isCodePart(scene, token) && !after.startsWith(' ')) ||
    inZone(scene, token, ZONE.figure, ZONE.code, ZONE.header)
  );
}

/** Whether the words beside it treat it as someone who acts, or is pointed at. */
function isSpokenOfAsUser(scene: SceneBlock, index: number): boolean {
  const { start, end } = scene.tokens[index] as Token;
  const [before = '', after = ''] = [
    wordAt(scene, index - 1, index)?.key,
    wordAt(scene, index + 1, index + 1)?.key,
  ];
  if (DETERMINERS.has(before)) return false;
  const rest = scene.text.slice(end, end + 3);
  if (AFTER_A_USER.test(after) || AFTER_AN_AGENT.has(after) || /^['’]s\b/.test(rest)) return true;
  const followsTag = /[#!]\p{L}+ $/u.test(scene.text.slice(Math.max(0, start - 30), start));
  return !/^[ -]?[\p{L}\d]/u.test(rest) && (followsTag || BEFORE_A_USER.test(before));
}

function standsAsInitials(scene: SceneBlock, index: number, isDeclared: boolean): boolean {
  const token = scene.tokens[index] as Token;
  const { key, start, end } = token;
  if (token.shape !== 'upper' || isNotation(scene, index)) return false;
  if (inZone(scene, token, ZONE.party)) return !FUNCTION_WORDS.has(key) || isDeclared;
  if (!isDeclared) {
    const isAbbreviation = isOrdinary(key, scene.languages) || US_STATE_CODES.has(key.toUpperCase());
    const around = `${scene.text.slice(Math.max(0, start - 6), start)}§${scene.text.slice(end, end + 9)}`;
    return (
      inZone(scene, token, ZONE.prose) &&
      (!isAbbreviation || (!FUNCTION_WORDS.has(key) && AMONG_PEOPLE.test(around)))
    );
  }
  if (!FUNCTION_WORDS.has(key) && englishLevel(key) > 10) return true;
  // Someone may be IT or AS, and the word is then theirs only where it stands as a person does.
  return (
    isSpokenOfAsUser(scene, index) ||
    (/[([]/.test(scene.text.charAt(start - 1)) && /[)\],]/.test(scene.text.charAt(end)))
  );
}

function standsAsHandle(scene: SceneBlock, lexicon: Lexicon, index: number): boolean {
  const { key, shape } = scene.tokens[index] as Token;
  if (key.length < 2 || FUNCTION_WORDS.has(key) || isNotation(scene, index)) return false;
  const isWord = englishLevel(key) <= 20 || (scene.languages.includes('de') && isLowerCaseGerman(key));
  if (key.length === 2) return !isWord || isSpokenOfAsUser(scene, index);
  if (shape !== 'lower' || !isPersonName(key)) return false;
  const isSeldomAWord = englishLevel(key) > 10 && !isNeutral(key) && !lexicon.ordinary.has(key);
  return isSeldomAWord
    ? !DETERMINERS.has(wordAt(scene, index - 1, index)?.key ?? '')
    : isSpokenOfAsUser(scene, index);
}

export function* shortNames(scene: SceneBlock, lexicon: Lexicon): Generator<Span> {
  const { initials, plainHandles } = lexicon.identifiers;
  for (let index = scene.from; index < scene.to; index++) {
    const { key, shape, start, end } = scene.tokens[index] as Token;
    const source = key.length < 4 && shape === 'upper' ? initials.get(key) : undefined;
    if (source && standsAsInitials(scene, index, source === 'declared'))
      yield { start, end, type: 'HANDLE', reason: 'the initials of someone in the estate' };
    else if (
      (key.length === 2 || shape === 'lower') &&
      plainHandles.has(key) &&
      standsAsHandle(scene, lexicon, index)
    )
      yield { start, end, type: 'HANDLE', reason: 'a user name elsewhere in the estate' };
  }
}
