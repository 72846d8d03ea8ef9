import type { PlacedWord } from '../../layout/placed.js';
import type { Raster } from '../raster.js';
import { hasDigit, heldAgainst, isFigure } from './agreement.js';
import { type Course, courseOf } from './course.js';
import { withoutDashedWalls } from './dashes.js';
import { decode, type ReadWord } from './decode.js';
import { unframedShapes } from './frames.js';
import type { Model } from './model.js';
import { LINE_HEIGHT, Network, STEP } from './network.js';
import { findRows } from './rows.js';
import { type Setting, type Strip, stripOf } from './strip.js';
import { placeWords } from './words.js';

const PLAIN: Setting = { capital: 23, baseline: 27, softness: 1, weight: 1 };
/** Smaller, softer and bolder, which closes up broken and dotted print. */
const BOLD: Setting = { capital: 20, baseline: 26, softness: 2, weight: 1.5 };
/** A word that is less sure than this is read in both settings. */
const SURE_WORD = 0.8;
/** No word list vouches for a figure, and a wrong one costs more. */
const SURE_FIGURE = 0.96;
// In the network's steps: how far a word reaches beyond its first and last letters' steps, and what is read around it.
const REACH = 5;
const CONTEXT = 15;
/** A line of a character or two that is less sure than this is a stain or part of a drawing. */
const STAIN = 0.4;

interface Line {
  course: Course;
  strip: Strip;
  scores: Float32Array;
  words: ReadWord[];
}

/** Reads level pages, whose contrast has been evened out, in one model's language. */
export class PageReader {
  private readonly network: Network;

  constructor(private readonly model: Model) {
    this.network = new Network(model);
  }

  read(page: Raster, letterHeight: number): PlacedWord[] {
    const shapes = withoutDashedWalls(page, unframedShapes(page, letterHeight), letterHeight);
    const courses = findRows(shapes, letterHeight).map(courseOf);
    const strips = courses.map((course) => stripOf(page, course, PLAIN));
    const lines = this.network.read(strips.map((strip) => strip.pixels)).map((scores, at) => ({
      course: courses[at] as Course,
      strip: strips[at] as Strip,
      scores,
      words: decode(scores, this.model),
    }));
    this.lookAgain(page, lines);
    return lines
      .filter((line) => !isStain(line))
      .flatMap(({ words, course, strip }) => placeWords(words, course, strip));
  }

  /** The mean of two settings' scores is right more often than either. */
  private lookAgain(page: Raster, lines: Line[]): void {
    const outputs = this.model.alphabet.length;
    const looks = lines.flatMap((line) => {
      const spans = doubtfulSpans(line.words);
      if (spans.length === 0) return [];
      const { pixels } = stripOf(page, line.course, BOLD);
      return spans.map(([from, to]) => {
        const start = Math.max(0, from - CONTEXT);
        const part = pixels.subarray(start * STEP * LINE_HEIGHT, (to + CONTEXT) * STEP * LINE_HEIGHT);
        return { line, from, to, start, part };
      });
    });
    const again = this.network.read(looks.map(({ part }) => part));
    const seconds = new Map<Line, ReadWord[]>();
    for (const [index, { line, from, to, start }] of looks.entries()) {
      const own = line.scores.subarray(from * outputs, to * outputs);
      const other = (again[index] as Float32Array).subarray((from - start) * outputs);
      const second = seconds.get(line) ?? line.words;
      seconds.set(line, this.withSpanFrom(second, other.subarray(0, own.length), from));
      for (let at = 0; at < own.length; at++) own[at] = ((own[at] as number) + (other[at] as number)) / 2;
    }
    for (const [line, second] of seconds) {
      const first = line.words;
      line.words = decode(line.scores, this.model).map((word) =>
        heldAgainst(heldAgainst(word, first), second),
      );
    }
  }

  /** A line's words, with those from step `from` on as other scores give them. Only figures and codes are worth it. */
  private withSpanFrom(words: ReadWord[], scores: Float32Array, from: number): ReadWord[] {
    const to = from + scores.length / this.model.alphabet.length;
    const before = words.filter(({ steps }) => (steps[0] ?? 0) < from);
    const after = words.filter(({ steps }) => (steps[0] ?? 0) >= to);
    if (!words.slice(before.length, words.length - after.length).some(hasDigit)) return words;
    const within = decode(scores, this.model).map((word) => ({
      ...word,
      steps: word.steps.map((step) => from + step),
    }));
    return [...before, ...within, ...after];
  }
}

/** In steps. Those whose contexts would overlap are one. */
function doubtfulSpans(words: ReadWord[]): [from: number, to: number][] {
  const spans: [number, number][] = [];
  for (const { text, steps, confidence } of words) {
    if (confidence >= (isFigure(text) ? SURE_FIGURE : SURE_WORD)) continue;
    const [from, to] = [Math.max(0, (steps[0] ?? 0) - REACH), (steps.at(-1) ?? 0) + REACH + 1];
    const last = spans.at(-1);
    if (last && from - last[1] < 2 * CONTEXT) last[1] = to;
    else spans.push([from, to]);
  }
  return spans;
}

function isStain({ words }: Line): boolean {
  return words.flatMap((word) => word.steps).length <= 2 && words.every((word) => word.confidence < STAIN);
}
