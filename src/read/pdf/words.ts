import { groupBy, sum } from '../../model/collections.js';
import { median } from '../../model/statistics.js';
import { type Frame, mapBox, type Size, turnedFrame } from '../layout/geometry.js';
import { spreadWords } from '../layout/letter-widths.js';
import { findLines, isColumnGap } from '../layout/lines.js';
import type { PlacedPage, PlacedWord } from '../layout/placed.js';
import { withCents } from '../superscripts.js';
import { withoutLeaders } from './legibility.js';
import { joinRestruck } from './overprint.js';
import type { Run } from './runs.js';

/** A word, or the part of one that a run holds. */
interface Piece extends PlacedWord {
  afterSpace: boolean;
}

export interface TypedPage extends PlacedPage {
  /** How far the page as shown was turned, clockwise, to make most of its text upright. */
  degrees: number;
}

// In font sizes.
const ASCENT = 0.8;
const WORD_GAP = 0.13;
const OVERPRINT_OFFSET = 0.15;

/** Whole words from runs of text, with a layer for each direction of writing. */
export function placeRuns(runs: Run[], shown: Size): TypedPage {
  const letters = (group: Run[]): number => sum(group.map((run) => run.text.length));
  const directions = [...groupBy(runs, (run) => (Math.round(run.degrees / 15) + 24) % 24).values()].sort(
    (a, b) => letters(b) - letters(a),
  );
  const degrees = -directionOf(directions[0] ?? []);
  const page = turnedFrame(shown, degrees);
  const layers = directions.map((group) => {
    const own = turnedFrame(shown, -directionOf(group));
    const back = turnedFrame(own, directionOf(group) + degrees);
    const [dx, dy] = [(page.width - back.width) / 2, (page.height - back.height) / 2];
    const pieces = withoutOverprint(joinRestruck(group).flatMap((run) => piecesOf(run, own)));
    const words = withoutLeaders(joinPieces(pieces));
    for (const word of words) {
      const { x, y, height } = word.box;
      word.box = mapBox({ x, y, width: word.right - word.left, height }, back.point);
      word.box.x += dx;
      word.box.y += dy;
      word.text = composed(word.text);
    }
    return words;
  });
  return { width: page.width, height: page.height, source: 'text', layers, degrees };
}

function directionOf(runs: Run[]): number {
  const square = Math.round((runs[0]?.degrees ?? 0) / 90) * 90;
  return square + median(runs.map((run) => ((run.degrees - square + 540) % 360) - 180));
}

function piecesOf(run: Run, frame: Frame): Piece[] {
  const { 0: x, 1: baseline } = frame.point(run.origin);
  const { size, width } = run;
  return spreadWords(closeLetterSpacing(run.text), run.font?.monospaced ?? false).map(
    ({ text, from, to }) => {
      const left = x + from * width;
      const right = x + to * width;
      const box = { x: left, y: baseline - ASCENT * size, width: right - left, height: size };
      return { text, left, right, baseline, size, box, afterSpace: from > 0 || run.afterSpace };
    },
  );
}

/** pdf.js reads the wide tracking of a heading as a space after each letter. */
function closeLetterSpacing(text: string): string {
  const spaced = /^(?:\S ){3,}\S$/u.test(text) && /\p{L} \p{L} \p{L}/u.test(text);
  // A row of weekday initials or tick marks is no word.
  return spaced && /[aeiouyéèäöü]/i.test(text) ? text.replaceAll(' ', '') : text;
}

/** Bold type and shadows are often the same text drawn again, a hair to one side. */
function withoutOverprint(pieces: Piece[]): Piece[] {
  /** Pieces are indexed by a horizontal band of the page, and then by their text. */
  const seen = new Map<number, Map<string, Piece[]>>();
  return pieces.filter((piece) => {
    const reach = Math.min(OVERPRINT_OFFSET * piece.size, 0.5 * (piece.right - piece.left));
    const liesUnder = (other: Piece): boolean =>
      Math.abs(other.left - piece.left) <= reach &&
      Math.abs(other.baseline - piece.baseline) <= OVERPRINT_OFFSET * piece.size;
    const band = Math.round(piece.baseline / 4);
    for (let step = -1; step <= 1; step++)
      if (
        seen
          .get(band + step)
          ?.get(piece.text)
          ?.some(liesUnder)
      )
        return false;
    if (!seen.has(band)) seen.set(band, new Map());
    const texts = seen.get(band);
    if (!texts?.get(piece.text)?.push(piece)) texts?.set(piece.text, [piece]);
    return true;
  });
}

function joinPieces(pieces: Piece[]): PlacedWord[] {
  const spaced = new Set<PlacedWord>(pieces.filter((piece) => piece.afterSpace));
  return findLines(pieces).flatMap((line) => {
    const words: PlacedWord[] = [];
    for (const [at, piece] of line.words.entries()) {
      const word = words.at(-1);
      const rest = word && continuation(word, piece, spaced.has(piece));
      const price =
        word && rest === undefined ? priceOf(words.at(-2), word, piece, line.words[at + 1]) : undefined;
      if (word && (price ?? rest) !== undefined) {
        word.text = price ?? word.text + rest;
        word.right = Math.max(word.right, piece.right);
      } else words.push(piece);
    }
    return words;
  });
}

/** The word with the piece as its cents, if the piece is small, raised and close behind it. */
function priceOf(
  earlier: PlacedWord | undefined,
  word: PlacedWord,
  piece: PlacedWord,
  next?: PlacedWord,
): string | undefined {
  const isRaised = word.baseline - piece.baseline > 0.15 * word.size && piece.size < 0.9 * word.size;
  if (!isRaised || piece.left - word.right > 0.3 * word.size) return undefined;
  const lead = earlier && !isColumnGap(earlier, word) ? `${earlier.text} ` : '';
  const after = next && !isColumnGap(piece, next) ? next.text : '';
  return withCents(lead + word.text, piece.text, after)
    ?.slice(lead.length)
    .replace(' ', '');
}

/** What the piece adds to the word, or undefined if it starts another. */
function continuation(word: PlacedWord, piece: PlacedWord, afterSpace: boolean): string | undefined {
  const size = Math.min(word.size, piece.size);
  const gap = (piece.left - word.right) / size;
  const isRaised = Math.abs(piece.baseline - word.baseline) > 0.2 * size;
  // A footnote mark must not become another digit of the amount before it.
  if (isRaised && /^\d/.test(piece.text) && !/^\p{Sc}$/u.test(word.text)) return undefined;
  if (gap > WORD_GAP || (afterSpace && gap > -WORD_GAP)) return undefined;
  if (gap >= -WORD_GAP) return piece.text;
  if (LOOSE_ACCENT.test(word.text.slice(-1) + piece.text.slice(0, 1))) return piece.text;
  // Overprinting letter by letter gives pieces that each begin with the last one's end.
  if (word.text.endsWith(piece.text.slice(0, 1)) && gap > -1.1 && !afterSpace) return piece.text.slice(1);
  return gap > -0.3 && !afterSpace ? piece.text : undefined;
}

const ACCENTS: Record<string, string> = {
  '´': '\u0301',
  '`': '\u0300',
  ˆ: '\u0302',
  '¨': '\u0308',
  '˜': '\u0303',
};
const LOOSE_ACCENT = /[´`ˆ¨˜¸]/;

/** TeX draws an accent and its letter apart. */
function composed(text: string): string {
  if (/^[ -_a-~]*$/.test(text)) return text;
  return text
    .replace(/([´`ˆ¨˜])([aeiouıAEIOU])/g, (_, accent: string, letter: string) =>
      letter.replace('ı', 'i').concat(ACCENTS[accent] ?? ''),
    )
    .replace(/¸([cC])|([cC])¸/g, '$1$2\u0327')
    .normalize('NFC');
}
