import type { PlacedWord } from '../layout/placed.js';
import type { ReadOptions } from '../reader.js';
import type { Language } from './language.js';
import type { Raster } from './raster.js';

export type OcrOptions = NonNullable<ReadOptions['ocr']>;

export interface Engine {
  /** The height in pixels at which it reads capitals best. */
  letterHeight: number;
  /** A page that would need a factor between these to reach that height is read as it is. */
  tolerance: [least: number, most: number];
  /** It has a model for each language, so a page may be worth reading again in another. */
  hasLanguages: boolean;
  /** A page with a lower mean confidence is too poor to trust. */
  trustedFrom: number;
  /** Upside-down text never reads this well. */
  uprightFrom: number;
  /** Evens out a level page and cleans it as this engine likes. It may change the raster that it is given. */
  prepare?(raster: Raster, letterHeight: number): Promise<Raster>;
  /** Reads level lines. Positions are in the raster's pixels. */
  recognise(raster: Raster, language: Language, letterHeight: number): Promise<PlacedWord[]>;
  close(): Promise<void>;
}
