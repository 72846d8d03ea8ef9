import { sum } from '../../model/collections.js';
import type { Doubt, PageReading } from '../layout/doubts.js';
import { type Size, scaleBox, turnedFrame } from '../layout/geometry.js';
import type { PlacedWord } from '../layout/placed.js';
import { evenOut } from './contrast.js';
import type { Engine, OcrOptions } from './engine.js';
import { engineFor } from './index.js';
import { type Language, languageOf } from './language.js';
import { joinSplitAmounts } from './numbers.js';
import { isOnPaper, liftPrint, printIn } from './print.js';
import { negativeOf, type Raster, scale, turn } from './raster.js';
import { type Sample, sampleOf } from './sample.js';
import { survey } from './survey.js';

export interface Scan extends PageReading {
  /** How far the picture was turned, clockwise, to stand upright. */
  degrees: number;
}

const MIN_LETTERS = 3;
/** Less ink than this, with no letters in it, is dust on a blank sheet. */
const BLANK_INK = 0.002;
/** When a smaller share than this of a dark picture's shapes are letters, the rest are its texture. */
const LEAST_PRINT = 0.1;
const MAX_ENLARGEMENT = 4;
/** Large headings can outnumber the small print, which must survive. */
const MAX_REDUCTION = 1 / 3;
const MAX_OCR_PIXELS = 16_000_000;
const SURE_WORD = 0.8;

/** Reads the scanned pages of one document, each of which starts from the language of the one before. */
export class Scanner {
  private language: Language = 'eng';

  constructor(private readonly options?: OcrOptions) {}

  /** Typed words beside a scan show its likely language, which saves reading it first in another. */
  expectLanguageOf(words: PlacedWord[]): void {
    this.language = languageOf(textsOf(words), this.language);
  }

  /** `size` is the picture's size in the page's own units, in which the result is given. */
  async read(picture: Raster, size: Size = picture): Promise<Scan> {
    const print = isOnPaper(picture) ? undefined : await printIn(picture);
    const raster = print?.isLight ? negativeOf(picture) : picture;
    const found = await survey(raster);
    if (found.letters < MIN_LETTERS) {
      return scanOf([], size, 0, found.ink < BLANK_INK ? undefined : 'no-text');
    }
    if (print && print.letters < LEAST_PRINT * found.letters) {
      return print.letters === 0
        ? scanOf([], size, 0, 'no-text')
        : this.read(liftPrint(raster, print.areas), size);
    }
    const engine = await engineFor(this.options);
    const factor = scaleFor(raster, found.letterHeight, engine);
    const level = await turn(await scale(raster, factor), found.degrees);
    const letterHeight = found.letterHeight * factor;
    const clean = await engine.prepare?.(level, letterHeight);
    const sample = sampleOf(clean ?? level, clean ?? evenOut(level, 2 * letterHeight), letterHeight);
    const { words, flipped } = await this.readLevel(engine, sample, letterHeight);
    const inUnits = joinSplitAmounts(words).map((word) =>
      scaleWord(word, size.width / (raster.width * factor)),
    );
    const doubt = doubtOf(words, engine);
    const degrees = doubt === 'no-text' ? 0 : found.degrees + (flipped ? 180 : 0);
    return scanOf(doubt === 'no-text' ? [] : inUnits, size, degrees, doubt);
  }

  /** The top of the page settles which way is up and the language, so that the rest is read only once. */
  private async readLevel(
    engine: Engine,
    { head, rest }: Sample,
    letterHeight: number,
  ): Promise<{ words: PlacedWord[]; flipped: boolean }> {
    let headWords = await engine.recognise(head, this.language, letterHeight);
    const headLanguage = this.language;
    let flipped = false;
    if (confidenceOf(headWords) < engine.uprightFrom) {
      const flippedHead = await turn(head, 180);
      const flippedWords = await engine.recognise(flippedHead, this.language, letterHeight);
      flipped = sureLetters(flippedWords) > 1.3 * sureLetters(headWords);
      if (flipped) [head, headWords, rest] = [flippedHead, flippedWords, rest && (await turn(rest, 180))];
    }
    this.learnLanguage(engine, headWords);
    // One word is too few to settle the language, but enough to bet on.
    const guess = engine.hasLanguages ? languageOf(textsOf(headWords), this.language, 1) : this.language;
    let restWords = rest ? await engine.recognise(rest, guess, letterHeight) : [];
    this.learnLanguage(engine, [...headWords, ...restWords]);
    if (rest && guess !== this.language)
      restWords = await engine.recognise(rest, this.language, letterHeight);
    if (headLanguage !== this.language) headWords = await engine.recognise(head, this.language, letterHeight);
    const [upper, lower] = flipped ? [restWords, headWords] : [headWords, restWords];
    const offset = flipped ? (rest?.height ?? 0) : head.height;
    return { words: [...upper, ...lower.map((word) => lowered(word, offset))], flipped };
  }

  private learnLanguage(engine: Engine, words: PlacedWord[]): void {
    if (engine.hasLanguages) this.expectLanguageOf(words);
  }
}

const textsOf = (words: PlacedWord[]): string[] => words.map((word) => word.text);

function scaleFor(raster: Raster, letterHeight: number, engine: Engine): number {
  const wanted = engine.letterHeight / letterHeight;
  const [least, most] = engine.tolerance;
  // Resampling blurs, so a page that is near the right size stays as it is.
  const factor = wanted > least && wanted < most ? 1 : Math.max(wanted, MAX_REDUCTION);
  return Math.min(factor, MAX_ENLARGEMENT, Math.sqrt(MAX_OCR_PIXELS / raster.pixels.length));
}

function scanOf(words: PlacedWord[], size: Size, degrees: number, doubt: Doubt | undefined): Scan {
  const { width, height } = turnedFrame(size, degrees);
  return { page: { width, height, source: 'ocr', layers: [words] }, degrees, doubt };
}

function doubtOf(words: PlacedWord[], engine: Engine): Doubt | undefined {
  if (sureLetters(words) === 0 && words.length < 20) return 'no-text';
  return confidenceOf(words) < engine.trustedFrom ? 'poor' : undefined;
}

/** The mean over letters, so that specks read as punctuation weigh little. */
function confidenceOf(words: PlacedWord[]): number {
  const letters = sum(words.map((word) => word.text.length));
  return letters && sum(words.map((word) => word.text.length * (word.confidence ?? 0))) / letters;
}

function sureLetters(words: PlacedWord[]): number {
  const sure = words.filter((word) => word.text.length >= 3 && (word.confidence ?? 0) >= SURE_WORD);
  return sum(sure.map((word) => word.text.length));
}

function scaleWord(word: PlacedWord, factor: number): PlacedWord {
  return {
    ...word,
    left: word.left * factor,
    right: word.right * factor,
    baseline: word.baseline * factor,
    size: word.size * factor,
    box: scaleBox(word.box, factor),
  };
}

function lowered(word: PlacedWord, offset: number): PlacedWord {
  return { ...word, baseline: word.baseline + offset, box: { ...word.box, y: word.box.y + offset } };
}
