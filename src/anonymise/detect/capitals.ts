import { isBusinessWord, isNeutral } from '../words/dictionary.js';
import { englishLevel } from '../words/english.js';
import { isRegion, listing, opensFirm } from '../words/gazetteer.js';
import {
  CONNECTORS,
  DETERMINERS,
  FUNCTION_WORDS,
  isGeneric,
  STREET_WORDS,
  TITLES,
} from '../words/grammar.js';
import type { Token } from '../words/tokens.js';
import { across, type Run } from './runs.js';
import {
  type Finding,
  gapBefore,
  inZone,
  isDefinedTerm,
  opensSentence,
  type SceneBlock,
  ZONE,
} from './scene.js';

const ABSTRACT = /.{3}(?:[ts]ion|ment|ity|ness|[ae]nce|ing|ed|able|al|ive|ly|ee|ies|ary|ory)s?$/;

function isTelling({ key }: Token): boolean {
  return (
    key.length > 2 &&
    !isNeutral(key) &&
    !isRegion(key) &&
    !isGeneric(key) &&
    !STREET_WORDS.has(key) &&
    !ABSTRACT.test(key)
  );
}

function isNameAlone(token: Token, before: Token): boolean {
  const level = englishLevel(token.key);
  const afterDeterminer = DETERMINERS.has(before.key);
  if (token.shape === 'upper') return before.key === 'the' && token.key.length <= 4;
  return !afterDeterminer || level > 10;
}

/** One common word that qualifies a term of business: "Free Delivery", "Covers VAT", "Code of Business". */
function isHeading(name: Token[], words: Token[]): boolean {
  const [first, term] = name;
  if (!first || !term || name.length > 2 || !isBusinessWord(term.key) || isGeneric(term.key)) return false;
  const isTerm = term.shape === 'upper' || ABSTRACT.test(term.key) || words.at(-2)?.key === 'of';
  return isTerm && first.shape === 'title' && englishLevel(first.key) <= 10 && !listing(first.key).given;
}

/** Ordinary words that a sentence capitalises, as in "we asked Blue River". Defined terms are left. */
export function* capitalisedInSentence(scene: SceneBlock, run: Run): Generator<Finding> {
  const { words } = run;
  const [before, after] = [scene.tokens[run.first - 1], scene.tokens[run.first + words.length]];
  const [first, last] = [words[0] as Token, words.at(-1) as Token];
  if (scene.languages.includes('de') || !inZone(scene, first, ZONE.prose, ZONE.narrative)) return;
  const isWrapped =
    gapBefore(scene, run.first) === '\n' &&
    before?.shape === 'lower' &&
    /^(?:at|with|from|by)$/.test(before.key);
  const opens = !isWrapped && opensSentence(scene, run.first);
  const isInside = !opens && before?.shape === 'lower';
  const goesOn = after?.shape === 'lower' && gapBefore(scene, run.first + words.length) === ' ';
  if (!isInside && !goesOn) return;
  // Subjects and narratives capitalise freely, so there only a word such as "with" points at a name.
  if (inZone(scene, first, ZONE.narrative) && !(isInside && /^(?:with|from|at|by|avec)$/.test(before.key)))
    return;

  // A sentence's first word has its capital anyway.
  const isPlainOpener =
    opens &&
    (FUNCTION_WORDS.has(first.key) ||
      isNeutral(first.key) ||
      (englishLevel(first.key) <= 10 && words.length > 2));
  const from = words.findIndex(
    ({ key, shape }, at) => shape !== 'lower' && !TITLES.has(key) && !(at === 0 && isPlainOpener),
  );
  const name = from < 0 ? [] : words.slice(from).filter(({ key }) => key.length > 1 && !CONNECTORS.has(key));
  const telling = name.filter((token) => isTelling(token) && (token.shape === 'title' || name.length === 1));
  if (telling.length === 0 || isHeading(name, words) || isDefinedTerm(scene, name)) return;
  const isDescribed =
    isNeutral(last.key) && !isGeneric(last.key) && DETERMINERS.has((from > 0 ? first : before)?.key ?? '');
  const leader = from > 0 ? words[from - 1] : opens ? undefined : before;
  const isName =
    name.length > 1 ? !isDescribed : leader !== undefined && isNameAlone(name[0] as Token, leader);
  // In "the Sun Devil Project", what describes the last word is the name.
  const described = words.findLastIndex(isTelling);
  if (isName || (isDescribed && described > from))
    yield across(run, from, isName ? words.length - 1 : described, {
      type: 'NAME',
      reason: 'capitalised inside a sentence',
    });
}

/** Well-known firms, whose names may be ordinary words. */
export function* listedFirms(scene: SceneBlock, run: Run): Generator<Finding> {
  const { words } = run;
  for (let at = 0; at < words.length; at++) {
    const token = words[at] as Token;
    // A column of kinds or services can name a firm, which then fills its cell.
    if (inZone(scene, token, ZONE.header) || (inZone(scene, token, ZONE.category) && words.length > 1))
      return;
    if (!opensFirm(token.key) && !listing(token.key).organisation) continue;
    const length = [4, 3, 2, 1].find(
      (count) =>
        at + count <= words.length &&
        listing(
          words
            .slice(at, at + count)
            .map(({ key }) => key)
            .join(' '),
        ).organisation,
    );
    if (
      !length ||
      (length === 1 &&
        (token.shape === 'lower' ||
          isNeutral(token.key) ||
          isGeneric(token.key) ||
          (englishLevel(token.key) <= 20 &&
            (token.shape === 'upper' || opensSentence(scene, run.first + at)))))
    )
      continue;
    yield across(run, at, at + length - 1, { type: 'ORG', reason: 'the name of a well-known firm' });
  }
}
