import { createRequire } from 'node:module';
import type { PageLayout, Phrase } from '../../model/world.js';

export type PrintedPage = PageLayout & { text: string };

/** One piece of type. `stretch` scales it along the line. */
export interface Setting {
  text: string;
  x: number;
  y: number;
  size: number;
  stretch: number;
  opacity: number;
}

// Liberation Sans has the widths of Helvetica and Arial. It is named apart from its look-up, or an exported
// runtime would carry the whole package.
export const FONT = 'pdfjs-dist/standard_fonts/LiberationSans-Regular.ttf';

const [NARROWEST, WIDEST] = [0.7, 1.2];
/** A surrogate may run this far past the original's box, if nothing stands there. */
const OVERRUN = 1.4;
const [SMALLEST_SIZE, LARGE_SIZE] = [1, 16];
const MARGIN = 0.01;
const FAINT = 0.25;

export function fontFile(): string {
  return createRequire(import.meta.url).resolve(FONT);
}

/** Fits each phrase to its place. `measure` gives a text's width at size 1. The PDF and the image share this. */
export function typeset(page: PrintedPage, measure: (text: string) => number): Setting[] {
  const edge = page.width * (1 - MARGIN);
  return page.phrases.map((phrase, at): Setting => {
    const text = page.text.slice(phrase.start, phrase.end).replace(/\p{Cc}/gu, ' ');
    const height = Math.max(SMALLEST_SIZE, phrase.size);
    const x = Math.min(phrase.x, edge - height / 2);
    const next = page.phrases[at + 1];
    const followed = next && next.x > x && Math.abs(next.y - phrase.y) < height * 0.7;
    const room = Math.max(1, Math.min(followed ? next.x - height / 3 : edge, edge) - x);
    const natural = Math.max(1, measure(text) * height);
    const fit = Math.min(wantedWidth(text, natural, phrase.width), room) / natural;
    const stretch = Math.min(WIDEST, Math.max(NARROWEST, fit));
    const size = height * Math.min(1, fit / stretch);
    const opacity = isWatermark(phrase, page) ? FAINT : 1;
    return { text, x, y: Math.min(phrase.y, page.height), size, stretch, opacity };
  });
}

function wantedWidth(text: string, natural: number, box: number): number {
  // The box of a character or two says little about the type's width.
  if (text.length <= 3) return natural;
  return /\p{L}/u.test(text) && natural > box * 1.1 ? Math.min(natural, box * OVERRUN) : box;
}

/** Large type across smaller type, which must stay legible. */
function isWatermark({ x, y, width, size }: Phrase, { phrases }: PrintedPage): boolean {
  const crosses = (other: Phrase): boolean =>
    other.x < x + width &&
    x < other.x + other.width &&
    other.y > y - 0.7 * size &&
    other.y - other.size / 2 < y;
  return size >= LARGE_SIZE && phrases.some((other) => other.size < size * 0.6 && crosses(other));
}
