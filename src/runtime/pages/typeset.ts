import { createRequire } from 'node:module';
import type { PageLayout } from '../../model/world.js';

export type PrintedPage = PageLayout & { text: string };

/** One piece of type. `stretch` scales it along the line. */
export interface Setting {
  text: string;
  x: number;
  y: number;
  size: number;
  stretch: number;
}

// Liberation Sans has the widths of Helvetica and Arial. It is named apart from its look-up, or an exported
// runtime, which draws no page, would carry the whole package.
const FONT = 'pdfjs-dist/standard_fonts/LiberationSans-Regular.ttf';

const [NARROWEST, WIDEST] = [0.7, 1.2];
/** A surrogate may run this far past the original's box, if nothing stands there. */
const OVERRUN = 1.4;
const SMALLEST_SIZE = 1;

export function fontFile(): string {
  return createRequire(import.meta.url).resolve(FONT);
}

/** Fits each phrase to its place. `measure` gives a text's width at size 1. The PDF and the image share this. */
export function typeset(page: PrintedPage, measure: (text: string) => number): Setting[] {
  return page.phrases.map((phrase, at): Setting => {
    const text = page.text.slice(phrase.start, phrase.end).replace(/\p{Cc}/gu, ' ');
    const height = Math.max(SMALLEST_SIZE, phrase.size);
    const x = Math.min(phrase.x, page.width - height);
    const next = page.phrases[at + 1];
    const neighbour =
      next && next.x > x && Math.abs(next.y - phrase.y) < height * 0.7 ? next.x - height / 3 : page.width;
    const room = Math.max(1, Math.min(neighbour, page.width) - x);
    const natural = Math.max(1, measure(text) * height);
    const wanted =
      /\p{L}/u.test(text) && natural > phrase.width * 1.1
        ? Math.min(natural, phrase.width * OVERRUN)
        : phrase.width;
    const fit = Math.min(wanted, room) / natural;
    const stretch = Math.min(WIDEST, Math.max(NARROWEST, fit));
    return {
      text,
      x,
      y: Math.min(phrase.y, page.height),
      size: height * Math.min(1, fit / stretch),
      stretch,
    };
  });
}
