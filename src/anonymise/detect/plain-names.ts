import { isNeutral } from '../words/dictionary.js';
import { englishLevel } from '../words/english.js';
import { isPersonName, isRegion, listing } from '../words/gazetteer.js';
import { DETERMINERS, isGeneric, STREET_WORDS } from '../words/grammar.js';
import { type Token, wordSet } from '../words/tokens.js';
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

// Names whose every word is in the dictionary, so that only their setting shows them.

const KINDS_OF_FIRM = wordSet('magazine newspaper charity restaurant hotel pub supermarket');
const RELATIVES = wordSet('husband wife son daughter brother sister nephew niece colleague friend neighbour');
/** Words of business that firms also call themselves by. */
const FIRM_ADJECTIVES = wordSet(
  'first national general standard direct public regional commercial professional premium',
);
const COMMON_LEVEL = 20;

const isPlain = ({ key }: Token): boolean => !isNeutral(key) && !isGeneric(key) && !isRegion(key);

/** The lower-case words that a single space joins to either end of a run. */
function wordsAround(scene: SceneBlock, { first, words }: Run): [string | undefined, string | undefined] {
  const lower = (index: number, gapAt: number): string | undefined =>
    scene.tokens[index]?.shape === 'lower' && gapBefore(scene, gapAt) === ' '
      ? scene.tokens[index].key
      : undefined;
  return [lower(first - 1, first), lower(first + words.length, first + words.length)];
}

/** An uncommon word in capitals, in a sentence that has none: "the total in ELM is wrong". */
function* acronyms(scene: SceneBlock, run: Run): Generator<Finding> {
  const [before, after] = wordsAround(scene, run);
  if (!(before ?? after)) return;
  for (const [at, token] of run.words.entries()) {
    const { key, shape } = token;
    if (shape !== 'upper' || key.length < 3 || key.length > 4 || !isPlain(token)) continue;
    const isShouted = [at - 1, at + 1].some((other) => run.words[other]?.shape === 'upper');
    const level = englishLevel(key);
    if (!isShouted && level >= COMMON_LEVEL && level < Infinity && !STREET_WORDS.has(key))
      yield across(run, at, at, { type: 'NAME', reason: 'an acronym inside a sentence' });
  }
}

/** "Northern Irish" names nobody, but "Scottish Way" and "British Timber" do. */
function opensWithRegion([first, ...rest]: Token[]): boolean {
  return (
    first !== undefined &&
    isRegion(first.key) &&
    rest.length > 0 &&
    rest.every(({ key }) => !isNeutral(key) && !isRegion(key))
  );
}

export function* plainNames(scene: SceneBlock, run: Run): Generator<Finding> {
  const { words } = run;
  const first = words[0] as Token;
  if (!inZone(scene, first, ZONE.prose, ZONE.narrative, ZONE.cell)) return;
  yield* acronyms(scene, run);
  if (scene.languages.includes('de') || words.some(({ shape }) => shape !== 'title')) return;
  const [before = '', after = ''] = wordsAround(scene, run);
  const whole = (finding: Omit<Finding, 'start' | 'end'>, from = 0): Finding =>
    across(run, from, words.length - 1, finding);
  const from = DETERMINERS.has(first.key) ? 1 : 0;
  const name = words.slice(from);

  if (
    KINDS_OF_FIRM.has(after) &&
    !opensSentence(scene, run.first + from) &&
    name.some(({ key }) => !isRegion(key))
  )
    yield whole({ type: 'ORG', reason: 'stands before a kind of firm' }, from);
  else if (words.length === 1 && RELATIVES.has(before) && isPlain(first))
    yield whole({ type: 'PERSON', reason: 'follows a word for a relative' });
  else if (
    words.length === 1 &&
    isPlain(first) &&
    /(?:^|\s)(?:chez|à) $/.test(scene.text.slice(Math.max(0, first.start - 6), first.start)) &&
    !isPersonName(first.key) &&
    !listing(first.key).place
  )
    yield whole({ type: 'ORG', reason: 'follows "chez" or "à"', vouched: true });
  else if (
    /^(?:with|from|at)$/.test(before) &&
    words.length > 1 &&
    words.length < 4 &&
    words.every(({ key }) => FIRM_ADJECTIVES.has(key) || isGeneric(key))
  )
    yield whole({ type: 'ORG', reason: 'words of business that stand as a firm' });
  else if (name.length <= 3 && opensWithRegion(name))
    yield whole({ type: 'NAME', reason: 'a region and a capitalised word' }, from);
  else if (
    words.length === 2 &&
    words.every(isPlain) &&
    before &&
    after &&
    !DETERMINERS.has(before) &&
    inZone(scene, first, ZONE.prose) &&
    !isDefinedTerm(scene, words)
  )
    yield whole({ type: 'NAME', reason: 'capitalised inside a sentence' });
  else if (
    words.length === 2 &&
    words.every(isPlain) &&
    (englishLevel(first.key) > 10 || !opensSentence(scene, run.first) || !after) &&
    words.some(({ key }) => listing(key).given && englishLevel(key) > 10)
  )
    yield whole({ type: 'NAME', reason: 'two capitalised words, one of them a name' });
}
