import type { PDFPageProxy } from 'pdfjs-dist';
import type { Box } from '../../model/content.js';
import { readAnnotations } from './annotations.js';
import { type Drawing, type Glyph, type Paint, pointOn, reaches } from './drawing.js';
import { samplerOf } from './pixels.js';
import { type Run, runsOf } from './runs.js';
import { inBox, shapeOf } from './shapes.js';
import { struckGlyphs } from './strikes.js';
import { type Layers, tracePage } from './trace.js';
import { pastPictures, sightOf } from './visibility.js';

export interface PageSource {
  /** The page from a copy of the file whose pictures were emptied, which is quick to read. */
  light: PDFPageProxy;
  /** The page with its pictures, which are slow to decode. */
  full(): Promise<PDFPageProxy>;
  layers: Layers;
}

/** The typed text that a viewer shows on a page. */
export interface SeenPage {
  drawing: Drawing;
  runs: Run[];
  /** What form fields, notes and stamps add. */
  added: Run[];
  /** Areas that are marked for redaction. */
  redactions: Box[];
  /** Struck text, which OCR must not bring back. */
  withheld: Run[];
  authors: string[];
}

export async function seePage({ light, full, layers }: PageSource): Promise<SeenPage> {
  const { uses, values, notes, redactions, authors } = await readAnnotations(light);
  const trace = async (page: PDFPageProxy): Promise<Drawing> => {
    const drawing = await tracePage(page, layers, uses);
    for (const box of redactions) drawing.paints.push(blackBox(box, drawing.paints.length));
    return drawing;
  };
  let drawing = await trace(light);
  let sight = sightOf(drawing);
  if (sight.under.size + sight.whiteOn.size > 0) {
    drawing = await trace(await full());
    sight = sightOf(drawing);
  }
  const seen = await pastPictures(sight, async ({ picture }) =>
    picture ? samplerOf(await full(), picture) : () => undefined,
  );
  const struck = struckGlyphs(seen, drawing);
  const glyphs = struck.size > 0 ? seen.filter((glyph) => !struck.has(glyph)) : seen;

  const noted = drawing.glyphs.filter(isAnnotated);
  const undrawn = notes.filter(({ box }) => !noted.some((glyph) => inBox(box, pointOn(glyph, 0.3))));
  const covers = drawing.paints.filter((paint) => paint.opaque && paint.colour && paint.annotated);
  const filled = values.filter((run) => !covers.some((paint) => liesOver(paint, run)));
  return {
    drawing,
    runs: runsOf(glyphs.filter((glyph) => !isAnnotated(glyph))),
    added: [...runsOf(glyphs.filter(isAnnotated)), ...filled, ...undrawn.flatMap(({ runs }) => runs)],
    redactions,
    withheld: runsOf([...struck]),
    authors,
  };
}

const isAnnotated = (glyph: Glyph): boolean => glyph.lettering.annotated;

function blackBox({ x, y, width, height }: Box, depth: number): Paint {
  const shape = shapeOf([
    [
      [x, y],
      [x + width, y],
      [x + width, y + height],
      [x, y + height],
    ],
  ]);
  return { shape, colour: '#000000', opaque: true, depth, annotated: true };
}

/** Whether the paint covers the middle of a form field's value. */
function liesOver(paint: Paint, { origin, degrees, width, size }: Run): boolean {
  const [dx, dy] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return reaches(paint, [
    origin[0] + (dx * width) / 2 + (dy * size) / 3,
    origin[1] + (dy * width) / 2 - (dx * size) / 3,
  ]);
}
