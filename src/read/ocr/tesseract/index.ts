import { sum } from '../../../model/collections.js';
import type { PlacedWord } from '../../layout/placed.js';
import { evenOut } from '../contrast.js';
import type { Engine } from '../engine.js';
import { withoutDashedWalls } from '../forms/dashes.js';
import { unframedShapes } from '../forms/frames.js';
import type { Language } from '../language.js';
import { blur, type Raster } from '../raster.js';
import { eraseRules, lightenBands } from '../ruling.js';
import { type Band, findBands } from './bands.js';
import { isUnsettled, reconcile, textOf } from './figures.js';
import { type Phrase, phrasesOf } from './phrases.js';
import { type Setting, stripOf } from './strip.js';
import { placeWords } from './words.js';
import { Workers } from './worker.js';

/** In letter heights: enough to join the dots of a till's print. */
const BLUR = 0.03;
/** A line of a character or two that is less sure than this is a stain or part of a drawing. */
const STAIN = 0.4;
const PLAIN: Setting = { capital: 23, across: 23, baseline: 27, widening: 1.25 };
/** Clean print reads as well at this size, on strips that are a quarter shorter. Worn print does not. */
const SMALL: Setting = { capital: 18, across: 16, baseline: 25, widening: 1.25 };
const BOLD: Setting = { capital: 20, across: 23, baseline: 26, widening: 1.25, isBold: true };
const WIDE: Setting = { capital: 25, across: 23, baseline: 29, widening: 1.5 };
/** Print counts as clean while its last few words have this mean confidence. */
const CLEAN = { words: 12, confidence: 0.9 };

export async function loadTesseract(): Promise<Engine> {
  const workers = new Workers();

  /** The settings after the first are for a phrase that gave no word, and for a doubtful figure until two readings agree. */
  async function readBand(
    page: Raster,
    band: Band,
    language: Language,
    settings: Setting[],
  ): Promise<PlacedWord[]> {
    const readings = new Map(phrasesOf(band).map((phrase): [Phrase, PlacedWord[][]] => [phrase, []]));
    for (const setting of band.isOneLine ? settings : [PLAIN]) {
      const due = [...readings].filter(([, own]) => own.length === 0 || isUnsettled(own));
      if (due.length === 0) break;
      const strip = await stripOf(
        page,
        band,
        due.map(([phrase]) => phrase),
        setting,
      );
      const words = placeWords(await workers.read(strip.raster, language, band.isOneLine), strip);
      for (const [phrase, reading] of words) readings.get(phrase)?.push(reading);
    }
    const words = [...readings].flatMap(([phrase, own]) => reconcile(own, phrase.shapes));
    return textOf(words).length <= 2 && words.every(({ confidence = 0 }) => confidence < STAIN) ? [] : words;
  }

  return {
    letterHeight: 24,
    // Each band is scaled anyway as it is cut out.
    tolerance: [0.6, 1.35],
    hasLanguages: true,
    trustedFrom: 0.55,
    uprightFrom: 0.62,
    async prepare(raster, letterHeight) {
      await lightenBands(raster, letterHeight);
      const even = evenOut(await blur(raster, Math.max(0.3, BLUR * letterHeight)), 2 * letterHeight);
      eraseRules(even, letterHeight);
      return even;
    },
    async recognise(page, language, letterHeight) {
      const shapes = withoutDashedWalls(page, unframedShapes(page, letterHeight), letterHeight);
      const words: PlacedWord[] = [];
      for (const band of findBands(shapes, letterHeight)) {
        const settings = isClean(words) ? [SMALL, PLAIN, BOLD] : [PLAIN, BOLD, WIDE];
        words.push(...(await readBand(page, band, language, settings)));
      }
      return words;
    },
    close: () => workers.close(),
  };
}

function isClean(read: PlacedWord[]): boolean {
  const last = read.slice(-CLEAN.words);
  return sum(last.map(({ confidence = 0 }) => confidence)) >= CLEAN.confidence * CLEAN.words;
}
