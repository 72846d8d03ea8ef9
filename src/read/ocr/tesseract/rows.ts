import type { Box } from '../../../model/content.js';
import { median } from '../../../model/statistics.js';
import { bottomOf, joinBoxes, rightOf } from '../../layout/geometry.js';
import { Shelves } from './shelves.js';

/** Shapes that stand on one line, from left to right. */
export interface Row {
  /** Those that show where the line runs. */
  letters: Box[];
  /** Dots, dashes, accents and parts of shapes that reach into other lines. */
  marks: Box[];
}

/** A row while it grows. Its band is where its last few letters stand. */
interface Chain extends Row {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

// In the page's letter heights.
const SMALLEST_LETTER = 0.36;
const SMALLEST_LONE_LETTER = 0.55;
const TALLEST_LETTER = 8;
// In a line's own height.
const WIDEST_SPACE = 1.5;
const TOO_TALL = 1.3;
const TWO_LINES = 2.8;
/** Phrases that share this much of their height stand on one line. */
const LEVEL = 0.6;
const RECENT_LETTERS = 6;

const heightOf = (chain: Chain): number => chain.bottom - chain.top;

/** Groups a level page's shapes into lines. Blocks that stand side by side, out of step, get lines of their own. */
export function findRows(shapes: Box[], letterHeight: number): Row[] {
  const sized = withoutWalls(shapes, letterHeight)
    .filter(({ height }) => height <= TALLEST_LETTER * letterHeight)
    .sort((a, b) => a.x - b.x);
  const isLetter = ({ height }: Box): boolean => height >= SMALLEST_LETTER * letterHeight;
  const phrases = dissolveStrays(chainLetters(sized.filter(isLetter), letterHeight), letterHeight);
  const isDirt = ({ letters }: Row): boolean =>
    letters.length < 3 && letters.every(({ height }) => height < SMALLEST_LONE_LETTER * letterHeight);
  const rows = joinPhrases(phrases, letterHeight).filter((row) => !isDirt(row));
  attachMarks(
    rows,
    sized.filter((shape) => !isLetter(shape)),
    letterHeight,
  );
  return rows;
}

/** What is left of a table's upright rules is tall and thin, and unlike a heading's I it has no large letter beside it. */
function withoutWalls(shapes: Box[], letterHeight: number): Box[] {
  const isWallShaped = ({ width, height }: Box): boolean => height > 1.6 * letterHeight && height > 7 * width;
  const large = new Shelves<Box>(letterHeight);
  for (const shape of shapes) {
    if (shape.height > letterHeight && !isWallShaped(shape)) large.add(shape, shape.y, bottomOf(shape));
  }
  const hasNeighbour = (shape: Box): boolean =>
    [...large.near(shape.y, bottomOf(shape))].some(
      (other) =>
        other.height < 2 * shape.height &&
        sharedHeight(shape, other) > 0.62 * shape.height &&
        Math.max(other.x - rightOf(shape), shape.x - rightOf(other)) < shape.height,
    );
  return shapes.filter((shape) => !isWallShaped(shape) || hasNeighbour(shape));
}

function chainLetters(letters: Box[], letterHeight: number): Chain[] {
  const chains: Chain[] = [];
  const shelves = new Shelves<Chain>(letterHeight);
  for (const letter of letters) {
    let [best, bestFit]: [Chain | undefined, number] = [undefined, 0];
    for (const chain of shelves.near(letter.y, bottomOf(letter))) {
      const fit = fitOf(letter, chain);
      if (fit > bestFit) [best, bestFit] = [chain, fit];
    }
    const chain = best ?? { letters: [], marks: [], top: 0, bottom: 0, left: letter.x, right: 0 };
    if (!best) chains.push(chain);
    chain.letters.push(letter);
    const recent = chain.letters.slice(-RECENT_LETTERS);
    // The second highest and lowest, so that one odd shape does not lead the band astray.
    const rank = recent.length > 3 ? 1 : 0;
    chain.top = recent.map(({ y }) => y).sort((a, b) => a - b)[rank] as number;
    chain.bottom = recent.map(bottomOf).sort((a, b) => b - a)[rank] as number;
    chain.right = Math.max(chain.right, rightOf(letter));
    shelves.add(chain, chain.top, chain.bottom);
  }
  return chains;
}

/** 0 if the letter does not go on with the chain. */
function fitOf(letter: Box, chain: Chain): number {
  const [short, tall] = [Math.min(letter.height, heightOf(chain)), Math.max(letter.height, heightOf(chain))];
  const shared = Math.min(bottomOf(letter), chain.bottom) - Math.max(letter.y, chain.top);
  const gap = Math.max(0, letter.x - chain.right);
  if (shared < 0.55 * short || gap > WIDEST_SPACE * tall) return 0;
  if (letter.height > 2 * heightOf(chain) || heightOf(chain) > 3 * letter.height) return 0;
  return shared / tall / (1 + gap / tall);
}

/** The box of the few letters nearest to `x`, since a long line may slope or bend. */
function bandAt({ letters }: Row, x: number): Box {
  let [low, high] = [0, letters.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((letters[middle] as Box).x < x) low = middle + 1;
    else high = middle;
  }
  const first = Math.max(0, Math.min(low - 2, letters.length - 5));
  const near = letters.slice(first, first + 5);
  const usual = median(near.map(({ height }) => height));
  return near.filter(({ height }) => height <= 1.8 * usual).reduce(joinBoxes);
}

const sharedHeight = (a: Box, b: Box): number => Math.min(bottomOf(a), bottomOf(b)) - Math.max(a.y, b.y);
const gapTo = (box: Box, chain: Chain): number => Math.max(0, chain.left - rightOf(box), box.x - chain.right);
const boxOf = (row: Row): Box => row.letters.reduce(joinBoxes);

/** A short chain within longer ones is made of broken letters, quotes, or letters that touch the next line's. */
function dissolveStrays(chains: Chain[], letterHeight: number): Chain[] {
  const kept: Chain[] = [];
  const shelves = new Shelves<Chain>(letterHeight);
  const byWeight = (a: Chain, b: Chain): number =>
    b.letters.length - a.letters.length || heightOf(b) - heightOf(a);
  for (const chain of chains.toSorted(byWeight)) {
    const box = boxOf(chain);
    const shared = (host: Chain): number => sharedHeight(box, bandAt(host, box.x));
    const hosts = [...shelves.near(box.y, bottomOf(box))]
      .filter((host) => liesWithin(chain, box, host))
      .sort((a, b) => shared(b) - shared(a));
    for (const [rank, host] of hosts.entries()) {
      const band = bandAt(host, box.x);
      // Only a shape that is too tall for one line belongs to several.
      if (rank === 0 || box.height > TOO_TALL * band.height) absorb(host, chain, band);
    }
    if (hosts.length > 0) continue;
    kept.push(chain);
    shelves.add(chain, box.y, bottomOf(box));
  }
  return kept;
}

function liesWithin(chain: Chain, box: Box, host: Chain): boolean {
  const middle = box.x + box.width / 2;
  const [own, band] = [bandAt(chain, middle), bandAt(host, middle)];
  const [isSmall, isShort] = [own.height < 0.6 * band.height, chain.letters.length < 3];
  // A comma hangs mostly below its line.
  const leastShared = isSmall && isShort ? 0.15 : 0.5;
  return (
    gapTo(box, host) <= (isShort ? (isSmall ? 1 : 0.3) * band.height : 0) &&
    own.height < TWO_LINES * band.height &&
    sharedHeight(own, band) > leastShared * Math.min(own.height, band.height)
  );
}

function absorb(host: Chain, stray: Chain, band: Box): void {
  for (const shape of stray.letters) {
    if (shape.height >= TOO_TALL * band.height) host.marks.push({ ...shape, y: band.y, height: band.height });
    else (shape.height > 0.6 * band.height ? host.letters : host.marks).push(shape);
  }
  host.letters.sort((a, b) => a.x - b.x);
  [host.left, host.right] = [Math.min(host.left, stray.left), Math.max(host.right, stray.right)];
}

/** A lone figure in a table's cell reads far better with the rest of its row, which shows its size and baseline. */
function joinPhrases(phrases: Chain[], letterHeight: number): Chain[] {
  const rows: Chain[] = [];
  const shelves = new Shelves<Chain>(letterHeight);
  for (const phrase of phrases.toSorted((a, b) => a.left - b.left)) {
    const start = bandAt(phrase, phrase.left);
    let [best, bestFit]: [Chain | undefined, number] = [undefined, LEVEL];
    for (const row of shelves.near(start.y, bottomOf(start))) {
      if (row.right > phrase.left + 0.3 * letterHeight) continue;
      const end = bandAt(row, row.right);
      const [short, tall] = [Math.min(start.height, end.height), Math.max(start.height, end.height)];
      const goesOn = phrase.left - row.right < short && tall < 2 * short;
      const fit = sharedHeight(start, end) / (goesOn ? short : tall);
      if (fit > bestFit) [best, bestFit] = [row, fit];
    }
    if (best) {
      best.letters.push(...phrase.letters);
      best.marks.push(...phrase.marks);
      best.right = phrase.right;
    } else rows.push(phrase);
    const end = bandAt(phrase, phrase.right);
    shelves.add(best ?? phrase, end.y, bottomOf(end));
  }
  return rows;
}

function attachMarks(rows: Chain[], marks: Box[], letterHeight: number): void {
  const shelves = new Shelves<Chain>(letterHeight);
  for (const row of rows) {
    const box = boxOf(row);
    shelves.add(row, box.y - letterHeight / 2, bottomOf(box) + letterHeight / 2);
  }
  for (const mark of marks) {
    const middle = mark.y + mark.height / 2;
    let [best, least]: [Chain | undefined, number] = [undefined, Infinity];
    for (const row of shelves.near(middle, middle)) {
      const band = bandAt(row, mark.x);
      const off = Math.abs(middle - band.y - band.height / 2) / band.height;
      const gap = Math.max(0, band.x - rightOf(mark), mark.x - rightOf(band)) / band.height;
      const distance = off + Math.min(gap, 20) / 10;
      if (off < 0.8 && distance < least) [best, least] = [row, distance];
    }
    best?.marks.push(mark);
  }
}
