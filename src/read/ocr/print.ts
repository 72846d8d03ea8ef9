import type { Box } from '../../model/content.js';
import { bottomOf, joinBoxes, rightOf, scaleBox } from '../layout/geometry.js';
import { type Blob, findShapes } from './ink.js';
import { crop, grow, negativeOf, type Raster, resize, scale, within } from './raster.js';
import { inkOn, isLetterShaped, surveyScale, turnedRight } from './survey.js';

/** The letters in a picture, dark or light. */
export interface Print {
  /** How many letters stand side by side on a plain ground, or in lines that are too long to be chance. */
  letters: number;
  /** Most are lighter than their ground. */
  isLight: boolean;
  /** Most of the picture's shapes stand on a plain ground, so it has little texture to leave out. */
  isPlain: boolean;
  /** Where the letters stand, with a margin, as shares of the picture's width. */
  areas: Box[];
}

/** The ground is the mean shade of squares this wide. */
const GROUND_TILE = 24;
/** In shades of 255. Worn print differs from its ground by more, and the texture of a background by less. */
const LEAST_CONTRAST = 20;
const DARKEST_PAPER = 200;
const SAMPLED_PIXELS = 1000;
const LOWEST_LETTER = 5;
/** Between them, these find lines that are skewed by up to 20°. */
const SLOPES = [0, -0.25, 0.25];
const TURNS = [(shape: Blob): Blob => shape, turnedRight];
const SHORTEST_LINE = 3;
/** Fewer shapes than this fall into line by chance in a photograph. */
const SURE_LINE = 5;
const FAINTEST_INK = 12;
/** On a plain ground, shades vary by less than this share of the ink's depth. */
const MOST_GRAIN = 0.25;
const SAMPLED_AROUND_SHAPE = 120;

/**
 * Tells a picture that holds text from a photograph or a background, without OCR. A survey cannot, since it takes
 * every picture for a page and stretches its contrast until the grain looks like letters.
 */
export async function printIn(picture: Raster): Promise<Print> {
  const small = await scale(picture, surveyScale(picture));
  const { pixels: shades } = small;
  const { pixels: ground } = await resize(await scale(small, 1 / GROUND_TILE), small);
  const [dark, light] = [Buffer.alloc(shades.length, 255), Buffer.alloc(shades.length, 255)];
  for (let at = 0; at < shades.length; at++) {
    const difference = (shades[at] as number) - (ground[at] as number);
    if (difference < -LEAST_CONTRAST) dark[at] = 0;
    else if (difference > LEAST_CONTRAST) light[at] = 0;
  }
  const [darkLines, lightLines] = [linesIn({ ...small, pixels: dark }), linesIn({ ...small, pixels: light })];
  const lines = [...darkLines, ...lightLines];
  const isLight = lettersOf(lightLines) > 2 * lettersOf(darkLines);
  // A table's cells and a chart's labels are too short to be lines, and faded print is too faint.
  const page = isLight ? negativeOf(small) : small;
  const shapes = (await inkOn(page)).filter(isLetterShaped);
  const plain = shapes.filter((shape) => hasPlainGround(crop(page, around(shape))));
  // Spots on the plain patches of a photograph seldom stand side by side.
  const paired = Math.max(...TURNS.map((turned) => linesOf(plain, turned, 2).flat().length));
  const areas = [
    ...plain.map(around),
    ...lines.map((line) => withMargin(line.reduce<Box>(joinBoxes, line[0] as Blob))),
  ];
  return {
    letters: Math.max(lettersOf(lines), paired < SURE_LINE ? 0 : paired),
    isLight,
    isPlain: 2 * plain.length > shapes.length,
    areas: areas.map((area) => scaleBox(area, 1 / small.width)),
  };
}

const around = (shape: Box): Box => grow(shape, 0.6 * Math.max(shape.width, shape.height));

/** A texture has as many light spots as dark ones, while the ground of print is of one shade. */
function hasPlainGround({ pixels }: Raster): boolean {
  const [ink = 0, ground = 0, lightest = 0] = shadesAt([0.02, 0.5, 0.95], pixels, SAMPLED_AROUND_SHAPE);
  return ground - ink >= FAINTEST_INK && lightest - ground <= MOST_GRAIN * (ground - ink);
}

/** Whether the ground is mostly white, as in a scan or a chart. */
export function isOnPaper({ pixels }: Raster): boolean {
  const [ground = 0] = shadesAt([0.5], pixels);
  return ground >= DARKEST_PAPER;
}

/**
 * Only these areas of the picture, given as shares of its width, each dark on white. OCR would spend seconds on the
 * texture between them.
 */
export function liftPrint(picture: Raster, areas: Box[]): Raster {
  const pixels = Buffer.alloc(picture.pixels.length, 255);
  for (const area of areas) {
    const { x, y, width, height } = within(picture, scaleBox(area, picture.width));
    const own = crop(picture, { x, y, width, height }).pixels;
    const [darkest = 0, ground = 0, lightest = 0] = shadesAt([0.02, 0.5, 0.98], own);
    const ink = lightest - ground > ground - darkest ? lightest : darkest;
    if (Math.abs(ink - ground) < LEAST_CONTRAST) continue;
    for (let at = 0; at < own.length; at++) {
      const shade = (255 * ((own[at] as number) - ink)) / (ground - ink);
      pixels[(y + Math.floor(at / width)) * picture.width + x + (at % width)] = Math.min(
        255,
        Math.max(0, shade),
      );
    }
  }
  return { ...picture, pixels };
}

/** The shades below which these shares of the pixels lie, judged by a sample of at most so many. */
function shadesAt(shares: number[], pixels: Uint8Array, most = SAMPLED_PIXELS): (number | undefined)[] {
  const length = Math.min(pixels.length, most);
  // Steps of the golden ratio never fall in with the rows.
  const sorted = Uint8Array.from(
    { length },
    (_, at) => pixels[Math.floor(((at * 0.618_033_989) % 1) * pixels.length)] as number,
  ).sort();
  return shares.map((share) => sorted[Math.floor((length - 1) * share)]);
}

/** A line may end in a mark or a joined pair of letters that was not counted. */
export function withMargin(line: Box): Box {
  const height = Math.min(line.width, line.height);
  const { x, y, width, height: tall } = grow(line, 0.3 * height);
  return line.width >= line.height
    ? { x: x - height, y, width: width + 2 * height, height: tall }
    : { x, y: y - height, width, height: tall + 2 * height };
}

const lettersOf = (lines: Blob[][]): number =>
  lines.filter(({ length }) => length >= SURE_LINE).flat().length;

/** The lines in whichever direction gives most. */
function linesIn(ink: Raster): Blob[][] {
  const shapes = findShapes(ink).filter(isLetterShaped);
  return TURNS.flatMap((turned) =>
    SLOPES.map((slope) => linesOf(shapes, (shape) => levelled(turned(shape), slope))),
  ).reduce((best, lines) => (lettersOf(lines) > lettersOf(best) ? lines : best));
}

const levelled = ({ x, y, width, height }: Box, slope: number): Box => ({
  x,
  y: y - slope * x,
  width,
  height,
});

/** The lines that run from left to right once each shape has been turned. */
function linesOf(shapes: Blob[], turned: (shape: Blob) => Box, shortest = SHORTEST_LINE): Blob[][] {
  const letters = shapes
    .map((shape) => ({ shape, box: turned(shape) }))
    .filter(({ box }) => box.height >= LOWEST_LETTER)
    .sort((a, b) => a.box.x - b.box.x);
  const lines: Blob[][] = [];
  let open: { last: Box; line: Blob[] }[] = [];
  for (const { shape, box } of letters) {
    open = open.filter(({ last }) => box.x < rightOf(last) + 1.2 * last.height);
    const joined = open.find(({ last }) => follows(box, last)) ?? { last: box, line: [] };
    if (joined.line.length === 0) {
      open.push(joined);
      lines.push(joined.line);
    }
    joined.line.push(shape);
    joined.last = box;
  }
  return lines.filter(({ length }) => length >= shortest);
}

/** Neighbours in a line are of like height, and share their feet or their tops. */
function follows(letter: Box, last: Box): boolean {
  const [low, high] = [Math.min(letter.height, last.height), Math.max(letter.height, last.height)];
  const step = Math.min(Math.abs(bottomOf(letter) - bottomOf(last)), Math.abs(letter.y - last.y));
  return high <= 1.7 * low && step <= 0.12 * high + 0.5 && letter.x >= rightOf(last) - 0.15 * high;
}
