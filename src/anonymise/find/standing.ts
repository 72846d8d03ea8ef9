import { gapBefore, inZone, isOrdinaryIn, opensSentence, type SceneBlock, ZONE } from '../detect/scene.js';
import { GERMAN_ARTICLE, isCodePart } from '../detect/unknown.js';
import type { KnownWord, Lexicon } from '../lexicon/lexicon.js';
import { isBusinessWord, isNeutral } from '../words/dictionary.js';
import { englishLevel } from '../words/english.js';
import { isPersonName, listing } from '../words/gazetteer.js';
import {
  AFTER_AN_AGENT,
  BEFORE_AN_AGENT,
  CALENDAR,
  DETERMINERS,
  FUNCTION_WORDS,
  isGeneric,
  STREET_WORDS,
} from '../words/grammar.js';
import { isCapitalised, type Token, wordSet } from '../words/tokens.js';

const BEFORE_A_PERSON = new Set([...BEFORE_AN_AGENT, ...wordSet('with copy let')]);
const GREETINGS = wordSet('hi hey hello dear thanks thx cheers regards best hallo lg gruss salut merci');
const AFTER_A_PERSON = new Set([
  ...AFTER_AN_AGENT,
  ...wordSet('sent has had will would can could should needs and'),
]);

const AFTER_A_VERB = wordSet('as to it them me us you we he she they be up down off out');

const BEFORE_A_MONTH =
  /^(?:in|of|for|since|until|during|by|early|mid|late|last|next|end|im|ab|bis|seit|ende|anfang|mitte)$/;

function isNameWord(scene: SceneBlock, lexicon: Lexicon, token: Token | undefined): boolean {
  return (
    token !== undefined &&
    isCapitalised(token) &&
    lexicon.words.has(token.key) &&
    token.key.length > 2 &&
    !isOrdinaryIn(scene, token)
  );
}

/** For May, Bill and Price: only a sentence that treats the word as a person makes it one. */
function isTreatedAsPerson(scene: SceneBlock, index: number): boolean {
  const [before, token, after] = [
    scene.tokens[index - 1],
    scene.tokens[index] as Token,
    scene.tokens[index + 1],
  ];
  const [gap, gapAfter] = [gapBefore(scene, index), gapBefore(scene, index + 1)];
  if (token.shape !== 'title' || scene.figures[token.start] || (gapAfter === ' ' && after?.shape !== 'lower'))
    return false;
  if (gap === ' ' && (before?.shape !== 'lower' || DETERMINERS.has(before.key))) return false;
  const isMonth = CALENDAR.has(token.key);
  if (gap === ' ' && isMonth && BEFORE_A_MONTH.test(before?.key ?? '')) return false;
  if (gapAfter === ' ' && AFTER_A_PERSON.has(after?.key ?? ''))
    return !isMonth || after?.key !== 'and' || scene.tokens[index + 2]?.key === 'i';
  if (gap === ' ')
    return (
      (!isMonth || BEFORE_A_PERSON.has(before?.key ?? '')) &&
      !(gapAfter === ' ' && isBusinessWord(after?.key ?? ''))
    );
  if (!isPersonName(token.key) || !gap.includes('\n')) return false;
  // On a line of its own, it opens or signs a letter.
  const isAddressed =
    /^(?:,| ?-+)\s/.test(gapAfter) && after?.shape !== 'digits' && !CALENDAR.has(after?.key ?? '');
  const isSigned =
    gapAfter.startsWith('\n') &&
    /[.?!,]\s*\n/.test(gap) &&
    before?.shape !== 'digits' &&
    !CALENDAR.has(before?.key ?? '');
  return isAddressed || isSigned;
}

/** In chat: "thanks mark", "rose said", "ask will about it". */
function isAddressedInLowerCase(scene: SceneBlock, index: number): boolean {
  const before = /^,? $/.test(gapBefore(scene, index)) ? scene.tokens[index - 1]?.key : undefined;
  const after = gapBefore(scene, index + 1) === ' ' ? scene.tokens[index + 1]?.key : undefined;
  const { key } = scene.tokens[index] as Token;
  if (DETERMINERS.has(before ?? '') || CALENDAR.has(key)) return false;
  if (AFTER_AN_AGENT.has(after ?? '')) return after !== 'called' && after !== 'confirmed';
  // An uncommon word after "with" or "from" has no article because it is a name.
  const isPointedAt =
    BEFORE_AN_AGENT.has(before ?? '') ||
    (/^(?:with|from|by|to|for|and)$/.test(before ?? '') && englishLevel(key) > 20 && isPersonName(key));
  return (
    isPointedAt &&
    (after === undefined ||
      (FUNCTION_WORDS.has(after) &&
        !(key === 'will' && /^(?:be|do|have|see|send|let|call|not)$/.test(after))))
  );
}

/** A word of business, such as Bill, still labels a form or opens an instruction. */
function isSettledHere(scene: SceneBlock, index: number, settled: KnownWord['settled']): boolean {
  const token = scene.tokens[index] as Token;
  // A name of one letter is in lower case where it opens a slug, as in "k-devel".
  const opensSlug = token.key.length === 1 && /^-\p{L}{3}/u.test(scene.text.slice(token.end, token.end + 4));
  if (token.shape === 'lower') return settled === 'in any case' || opensSlug;
  if (englishLevel(token.key) > 20 && !isNeutral(token.key)) return true;
  const gap = gapBefore(scene, index + 1);
  const after = gap === ' ' ? (scene.tokens[index + 1]?.key ?? '') : '';
  // Minutes hand out work as "Nick to call the bank".
  const isAssigned = after === 'to' && isPersonName(token.key) && !isNeutral(token.key);
  const isInstruction =
    opensSentence(scene, index) && !isAssigned && (DETERMINERS.has(after) || AFTER_A_VERB.has(after));
  if (isInstruction || isBusinessWord(after) || inZone(scene, token, ZONE.header, ZONE.category))
    return false;
  if (!isNeutral(token.key)) return true;
  const isLabel = inZone(scene, token, ZONE.prose)
    ? /^ ?[:#\t]| {2}/.test(gap)
    : gapBefore(scene, index) !== ' ';
  return token.shape === 'title' && !isLabel;
}

/** A payee of one word stands as a name where its capital has no other cause, or where a verb follows it. */
function standsAsParty(scene: SceneBlock, index: number): boolean {
  const token = scene.tokens[index] as Token;
  const [gap, gapAfter] = [gapBefore(scene, index), gapBefore(scene, index + 1)];
  const [before, after] = [
    gap === ' ' ? scene.tokens[index - 1] : undefined,
    gapAfter === ' ' ? scene.tokens[index + 1] : undefined,
  ];
  if (inZone(scene, token, ZONE.header, ZONE.category)) return false;
  // A narrative such as "Refund from box" ends with its party, whereas a common noun would have an article.
  if (token.shape === 'lower')
    return !after && /^(?:from|to|by)$/.test(before?.key ?? '') && !inZone(scene, token, ZONE.prose);
  const isOtherWord = (word: Token | undefined): boolean =>
    isCapitalised(word) && !isNeutral(word?.key ?? '');
  if (isOtherWord(before) || isOtherWord(after) || before?.shape === 'digits' || before?.key === 'po')
    return false;
  if (!opensSentence(scene, index) || after?.shape !== 'lower') return true;
  return (
    AFTER_A_PERSON.has(after.key) || isBusinessWord(after.key) || /^(?:is|was)$|[^s]s$|ed$/.test(after.key)
  );
}

/** Jan is a month only beside a number, another month or a word of time. */
function isOutsideDate(scene: SceneBlock, index: number): boolean {
  const { start, end } = scene.tokens[index] as Token;
  const isTimed = [-1, 1].some((side) => {
    const other = scene.tokens[index + side];
    if (!other || gapBefore(scene, index + Math.max(0, side)).includes('\n')) return false;
    return (
      other.shape === 'digits' || CALENDAR.has(other.key) || (side < 0 && BEFORE_A_MONTH.test(other.key))
    );
  });
  return !isTimed && !scene.figures[start] && inZone(scene, { start, end }, ZONE.prose);
}

/** A word of a listed user's name is taken for them, unless its capital has another cause. */
function standsAsListedName(scene: SceneBlock, index: number): boolean {
  const token = scene.tokens[index] as Token;
  const [gap, gapAfter] = [gapBefore(scene, index), gapBefore(scene, index + 1)];
  if (/(?:^|\s)@$/.test(gap)) return true;
  // A ticket's status or component must read the same on every ticket.
  if (inZone(scene, token, ZONE.figure, ZONE.code, ZONE.header, ZONE.category)) return false;
  const { given } = listing(token.key);
  if (FUNCTION_WORDS.has(token.key) && !given) return false;
  if (CALENDAR.has(token.key) && !isOutsideDate(scene, index)) return false;
  const isGreeted =
    GREETINGS.has(scene.tokens[index - 1]?.key ?? '') && /^,? $/.test(gap) && gapAfter !== ' ';
  if (token.shape !== 'title') return isGreeted && given !== undefined;
  const isInProgram = /^[._]?$|<\/?$/.test(gap) || /^[._(=]?$/.test(gapAfter);
  if (isInProgram) return false;
  if (!opensSentence(scene, index) || gapAfter !== ' ') return true;
  // "Will you come?" and "Long story short" open with a word, and "Will is away" with a person.
  const next = scene.tokens[index + 1]?.key ?? '';
  return AFTER_A_PERSON.has(next) || /^(?:is|was|did|does)$|..ed$/.test(next) || (next === 'to' && !!given);
}

function isFrenchNounWithoutArticle(scene: SceneBlock, index: number): boolean {
  const { key } = scene.tokens[index] as Token;
  const before = scene.tokens[index - 1]?.key ?? '';
  return (
    scene.languages.includes('fr') &&
    englishLevel(key) > 50 &&
    !DETERMINERS.has(before) &&
    !/^(?:[dl]|d[eu]|des|aux?)$/.test(before)
  );
}

/** Whether an ordinary word that is also someone's name stands as that name here. */
export function standsAsName(scene: SceneBlock, lexicon: Lexicon, index: number): boolean {
  const [before, token, after] = [
    scene.tokens[index - 1],
    scene.tokens[index] as Token,
    scene.tokens[index + 1],
  ];
  const { key } = token;
  const [gap, gapAfter] = [gapBefore(scene, index), gapBefore(scene, index + 1)];
  const known = lexicon.words.get(key);
  if (known?.party === 'account' && token.shape !== 'lower') return true;
  if (known?.listed && standsAsListedName(scene, index)) return true;
  if (inZone(scene, token, ZONE.figure, ZONE.code) || FUNCTION_WORDS.has(key) || isGeneric(key)) return false;
  if (known?.inCapitals && token.shape === 'upper') {
    const standsApart = gap !== '' && gapAfter === ' ' && !lexicon.references.prefixes.has(key);
    if (standsApart || !isCodePart(scene, token)) return true;
  }
  if (known?.settled && isSettledHere(scene, index, known.settled)) return true;
  if (known?.party && standsAsParty(scene, index)) return true;
  if (!known?.standsAlone) return false;
  if (token.shape === 'title' && known.kind === 'given' && known.vouched) {
    // A list has the surname in one cell and the given name in the next.
    if (/^[\t |]+$/.test(gap) && lexicon.followers.get(key)?.has(before?.key ?? '')) return true;
    if (/^(?:jan|jun|mar)$/.test(key) && isOutsideDate(scene, index)) return true;
  }
  const isPersonal = (word: Token | undefined): boolean =>
    /given|family/.test(lexicon.words.get(word?.key ?? '')?.kind ?? '');
  // As in file names and logins, where no capital tells a name from a word.
  if (isPersonal(token) && ((gap === '_' && isPersonal(before)) || (gapAfter === '_' && isPersonal(after))))
    return true;
  if (key.length === 2)
    return (
      token.shape !== 'lower' &&
      !isOrdinaryIn(scene, token) &&
      !isCodePart(scene, token) &&
      inZone(scene, token, ZONE.narrative, ZONE.party, ZONE.path)
    );
  const isGreeted =
    GREETINGS.has(before?.key ?? '') && /^,? $|^,?\n$/.test(gap) && /^ *[\n,!]/.test(gapAfter);
  if (isGreeted && lexicon.words.get(key)?.kind === 'given') return true;
  if (token.shape === 'lower' && isPersonal(token) && isAddressedInLowerCase(scene, index)) return true;
  if (isNeutral(key) || STREET_WORDS.has(key)) {
    const followsSurname =
      gap === ', ' && isNameWord(scene, lexicon, before) && isPersonName(key) && !scene.figures[token.start];
    return (
      isPersonal(token) &&
      inZone(scene, token, ZONE.prose) &&
      ((followsSurname && token.shape === 'title' && gapAfter !== ' ' && !CALENDAR.has(key)) ||
        isTreatedAsPerson(scene, index))
    );
  }
  if (inZone(scene, token, ZONE.header, ZONE.category))
    return isCapitalised(token) && !isOrdinaryIn(scene, token) && isPersonName(key);
  if (
    token.shape === 'lower' &&
    isPersonName(key) &&
    [gap === ' ' ? before : undefined, gapAfter === ' ' ? after : undefined].some(
      (other) => other?.shape === 'lower' && lexicon.words.get(other.key)?.distinctive && isPersonal(other),
    ) &&
    englishLevel(key) > 10
  )
    return true;
  if (token.shape === 'lower')
    return (
      inZone(scene, token, ZONE.party) ||
      (inZone(scene, token, ZONE.narrative) &&
        known.kind === 'firm' &&
        known.vouched &&
        isFrenchNounWithoutArticle(scene, index)) ||
      (inZone(scene, token, ZONE.path) && isPersonName(key))
    );
  if (!isOrdinaryIn(scene, token)) return true;
  if (gapAfter === ' ' && /^(?:as|all)$/i.test(after?.key ?? '') && englishLevel(key) <= 20 && gap !== ' ')
    return false;
  // Someone may be called Free, and "Free Delivery" still names nobody.
  const qualifiesTerm = gapAfter === ' ' && isCapitalised(after) && isBusinessWord(after?.key ?? '');
  const isCommonWord = known.kind === 'family' && !isPersonName(key) && englishLevel(key) <= 10;
  if (
    isCommonWord &&
    qualifiesTerm &&
    inZone(scene, token, ZONE.prose) &&
    !isNameWord(scene, lexicon, before)
  )
    return false;
  const neighbours = [
    /^(?:[ -]|, )$/.test(gap) ? before : undefined,
    /^(?:[ -]|, )$/.test(gapAfter) ? after : undefined,
  ];
  if (neighbours.some((neighbour) => isNameWord(scene, lexicon, neighbour))) return true;
  // Among other capitalised words, as in "Green Paint", a capital says nothing.
  const inHeading = [gap === ' ' ? before : undefined, gapAfter === ' ' ? after : undefined].some(
    (neighbour) =>
      neighbour && isCapitalised(neighbour) && neighbour.key.length > 1 && !isNeutral(neighbour.key),
  );
  if (inZone(scene, token, ZONE.party, ZONE.narrative, ZONE.path) && (!inHeading || !isPersonName(key)))
    return true;
  if (inHeading || (scene.languages.includes('de') && gap === ' ' && GERMAN_ARTICLE.test(before?.key ?? '')))
    return false;
  if (!opensSentence(scene, index)) return true;
  if (gapAfter !== ' ' || after?.shape !== 'lower') return true;
  return (
    AFTER_A_PERSON.has(after.key) ||
    /^(?:is|was)$/.test(after.key) ||
    (englishLevel(key) > 35 && isPersonName(key))
  );
}
