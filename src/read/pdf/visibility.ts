import { sum } from '../../model/collections.js';
import type { Box } from '../../model/content.js';
import { areAlike } from '../colours.js';
import { grow } from '../ocr/raster.js';
import { type Drawing, type Glyph, isInside, type Paint, pointOn, reaches } from './drawing.js';
import type { Sampler } from './pixels.js';
import { wordsOf } from './runs.js';
import { gridOf, inBox } from './shapes.js';
import { onWhite, underPicture } from './text-layer.js';

/** In font sizes above the baseline. A letter is covered when both of these points are. */
const [LOW, MIDDLE, HIGH] = [0.18, 0.33, 0.48];
/** In points. Smaller print is a speck. */
const SMALLEST_SIZE = 1;
const CORNERS_OF_A_BOX = 9;
const [PAPER, BLACK] = ['#ffffff', '#000000'];

export interface Sight {
  seen: Glyph[];
  /** Glyphs that are seen unless a picture hides them, which only its pixels can tell. */
  under: Map<Paint, Glyph[]>;
  /** White glyphs that are seen unless the picture below them is white there. */
  whiteOn: Map<Paint, Glyph[]>;
}

/** Sorts out the glyphs that are off the page, clipped away, painted over, or not to be told from their ground. */
export function sightOf(drawing: Drawing): Sight {
  const paintsNear = gridOf(drawing.paints, (paint) => paint.shape.box, drawing);
  const page = { x: 0, y: 0, width: drawing.width, height: drawing.height };
  const sight: Sight = { seen: [], under: new Map(), whiteOn: new Map() };
  // A word that runs past the edge of its cell stays whole, since half a name or a number would mislead.
  for (const word of wordsOf(drawing.glyphs)) {
    if (!word.some((glyph) => isInView(glyph, page))) continue;
    for (const glyph of word) {
      const near = paintsNear(pointOn(glyph, MIDDLE));
      if (near.length === 0) {
        if (differsFrom(PAPER, glyph)) sight.seen.push(glyph);
        continue;
      }
      const covers = coversOf(glyph, near);
      if (covers === 'paint') continue;
      if (!(standsOut(glyph, LOW, near) || standsOut(glyph, HIGH, near) || transcribes(glyph, near)))
        continue;
      sight.seen.push(glyph);
      const ground = isWhite(glyph) ? groundAt(glyph, MIDDLE, near) : undefined;
      if (ground?.picture && !sight.whiteOn.get(ground)?.push(glyph)) sight.whiteOn.set(ground, [glyph]);
      for (const paint of covers) if (!sight.under.get(paint)?.push(glyph)) sight.under.set(paint, [glyph]);
    }
  }
  return sight;
}

function differsFrom(ground: string | undefined, { lettering: { colours } }: Glyph): boolean {
  return (ground === PAPER && colours[0] === BLACK) || colours.some((own) => !areAlike(own, ground));
}

function isWhite(glyph: Glyph): boolean {
  return glyph.lettering.colours.length > 0 && !differsFrom(PAPER, glyph);
}

function isInView(glyph: Glyph, page: Box): boolean {
  const { clip, size } = glyph.lettering;
  if (Math.max(size, glyph.width) < SMALLEST_SIZE || !inBox(page, pointOn(glyph, MIDDLE))) return false;
  return isInside(clip, pointOn(glyph, LOW)) || isInside(clip, pointOn(glyph, HIGH));
}

/** Solid paint, or else the pictures that lie over the glyph. */
function coversOf(glyph: Glyph, near: Paint[]): 'paint' | Paint[] {
  const low = pointOn(glyph, LOW);
  const high = pointOn(glyph, HIGH);
  let isLowCovered = false;
  let isHighCovered = false;
  const pictures: Paint[] = [];
  for (const paint of near) {
    if (paint.depth < glyph.lettering.depth || !paint.opaque) continue;
    if (!paint.picture) {
      isLowCovered ||= reaches(paint, low);
      isHighCovered ||= reaches(paint, high);
    } else if (reaches(paint, low) || reaches(paint, high)) pictures.push(paint);
  }
  return isLowCovered && isHighCovered ? 'paint' : pictures;
}

function groundAt(glyph: Glyph, height: number, near: Paint[]): Paint | undefined {
  const point = pointOn(glyph, height);
  return near.findLast((paint) => paint.depth < glyph.lettering.depth && reaches(paint, point));
}

function standsOut(glyph: Glyph, height: number, near: Paint[]): boolean {
  const ground = groundAt(glyph, height, near);
  return differsFrom(ground ? (ground.opaque ? ground.colour : undefined) : PAPER, glyph);
}

/** Invisible text over a scan, or over letters drawn as outlines, is their transcript, so it is kept. */
function transcribes(glyph: Glyph, near: Paint[]): boolean {
  const { colours, size, depth } = glyph.lettering;
  const [middle, ground] = [pointOn(glyph, MIDDLE), groundAt(glyph, MIDDLE, near)];
  // A box that was drawn on the scan before its words were added hides them too.
  const floor = ground?.opaque && !ground.picture ? ground.depth : -1;
  return near.some((paint) => {
    if (paint.picture) return reaches(paint, middle) && paint.depth > Math.min(floor, depth - 1);
    const { box, outlines } = paint.shape;
    if (colours.length > 0 || box.height > 2 * size || !inBox(grow(box, size), middle)) return false;
    return sum(outlines.map((outline) => outline.length)) > CORNERS_OF_A_BOX;
  });
}

/** The glyphs that the pictures over and under them leave to be seen. */
export async function pastPictures(
  { seen, under, whiteOn }: Sight,
  samplerOf: (paint: Paint) => Promise<Sampler>,
): Promise<Glyph[]> {
  const hidden = new Set<Glyph>();
  for (const [paint, glyphs] of under) {
    const sample = await samplerOf(paint);
    const covered = glyphs.filter(
      (glyph) =>
        reaches(paint, pointOn(glyph, MIDDLE)) &&
        [LOW, HIGH].every((height) => sample(pointOn(glyph, height)) !== undefined),
    );
    for (const glyph of underPicture(covered, sample)) hidden.add(glyph);
  }
  for (const [paint, glyphs] of whiteOn)
    for (const glyph of onWhite(glyphs, await samplerOf(paint))) hidden.add(glyph);
  return hidden.size > 0 ? seen.filter((glyph) => !hidden.has(glyph)) : seen;
}
