import { createRequire } from 'node:module';
import { InputError } from '../../model/errors.js';
import { fontFile, type PrintedPage, typeset } from './typeset.js';

type Canvas = typeof import('@napi-rs/canvas');

// Loaded by name on first use, so that a runtime starts without this large native package.
const CANVAS = '@napi-rs/canvas';
const FAMILY = 'Deskwork Page';
/** 144 dots an inch on A4. */
const PIXELS_PER_POINT = 2;
const LONGEST_SIDE = 2000;
const MEASURED_AT = 100;

let loaded: Canvas | undefined;

export function loadRenderer(): Canvas {
  if (loaded) return loaded;
  try {
    const canvas: Canvas = createRequire(import.meta.url)(CANVAS);
    if (!canvas.GlobalFonts.registerFromPath(fontFile(), FAMILY)) throw new Error('The font cannot be read.');
    loaded = canvas;
    return canvas;
  } catch (cause) {
    throw new InputError(
      `Pages cannot be drawn here: ${CANVAS} or the fonts of pdfjs-dist do not load. Install Deskwork in full on this machine, or do without vision.`,
      { cause },
    );
  }
}

export function pageImage(page: PrintedPage): Buffer {
  const scale = Math.min(PIXELS_PER_POINT, LONGEST_SIDE / Math.max(page.width, page.height));
  const canvas = loadRenderer().createCanvas(Math.ceil(page.width * scale), Math.ceil(page.height * scale));
  const pen = canvas.getContext('2d');
  pen.fillStyle = 'white';
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = 'black';
  pen.font = `${MEASURED_AT}px "${FAMILY}"`;
  for (const { text, x, y, size, stretch, opacity } of typeset(
    page,
    (text) => pen.measureText(text).width / MEASURED_AT,
  )) {
    const zoom = (scale * size) / MEASURED_AT;
    pen.setTransform(zoom * stretch, 0, 0, zoom, x * scale, y * scale);
    pen.globalAlpha = opacity;
    pen.fillText(text, 0, 0);
  }
  return canvas.toBuffer('image/png');
}
