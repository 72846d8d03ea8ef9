import type { Font, Glyph, Lettering } from './drawing.js';
import { apply, compose, IDENTITY, type Matrix } from './shapes.js';

export interface Typeface extends Font {
  /** The sizes of a glyph's units and of the em, as shares of the font size. */
  unit: number;
  em: number;
  vertical: boolean;
  /** A Type 3 font, whose stated size can be anything. */
  drawn: boolean;
}

/** The text parameters of the graphics state, and where the next glyph goes. */
export interface TextState {
  face?: Typeface;
  fontSize: number;
  letterSpacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
  rise: number;
  mode: number;
  line: Matrix;
  /** How far along the line the text so far reaches. */
  advance: number;
}

export const INITIAL_TEXT: TextState = {
  fontSize: 0,
  letterSpacing: 0,
  wordSpacing: 0,
  stretch: 1,
  leading: 0,
  rise: 0,
  mode: 0,
  line: IDENTITY,
  advance: 0,
};

/** A glyph as pdf.js gives it, or a step back in thousandths of the font size. */
export type Shown = number | { unicode: string; width: number; isSpace: boolean; vmetric?: number[] | null };

const UNPRINTED = /[\u200b-\u200f\u202a-\u202e\u2060\ufeff]/g;

/** Places glyphs as the text operators of a page direct. */
export class Typesetter {
  readonly glyphs: Glyph[] = [];
  private afterSpace = false;

  /** Moves the state past the text. Text without a `look` is not on the page, but still takes up room. */
  show(
    items: Shown[],
    state: TextState,
    matrix: Matrix,
    look?: Omit<Lettering, 'font' | 'size' | 'ahead'>,
  ): void {
    const { face, fontSize, stretch } = state;
    if (!face) return;
    const toPage = compose(matrix, state.line);
    const { 0: a, 1: b, 2: c, 3: d } = toPage;
    const dx = face.vertical ? -c : a;
    const dy = face.vertical ? -d : b;
    const scale = Math.hypot(dx, dy);
    const along = face.vertical ? 1 : stretch;
    const sign = Math.sign(fontSize * along);
    // Measured square to the baseline, so that slanted type is no taller than upright type.
    const size = (Math.abs((a * d - b * c) * fontSize) * face.em) / scale;
    const ahead = [(sign * dx) / scale, (sign * dy) / scale] as const;
    let lettering: Lettering | undefined;
    if (look && size > 0 && Number.isFinite(size)) {
      const { colours, clip, depth, annotated } = look;
      lettering = { colours, clip, depth, annotated, font: face, size, ahead };
    }
    for (const item of items) {
      if (typeof item === 'number') {
        state.advance += ((face.vertical ? item : -item) / 1000) * fontSize * along;
        continue;
      }
      const units = face.vertical && item.vmetric ? -(item.vmetric[0] ?? 0) : item.width;
      const width = units * face.unit * fontSize * along;
      if (item.unicode !== '' && item.unicode.trim() === '') this.afterSpace = true;
      else if (lettering) {
        const origin = face.vertical
          ? apply(toPage, 0, -state.advance)
          : apply(toPage, state.advance, state.rise);
        // A soft hyphen that was drawn is a hyphen: some writers use it for every minus sign.
        const text =
          item.unicode < '\x7f' ? item.unicode : item.unicode.replace(UNPRINTED, '').replace('\u00ad', '-');
        if (text) {
          this.glyphs.push({
            text,
            origin,
            width: Math.abs(width) * scale,
            afterSpace: this.afterSpace,
            lettering,
          });
          this.afterSpace = false;
        }
      }
      state.advance += width + (state.letterSpacing + (item.isSpace ? state.wordSpacing : 0)) * along;
    }
  }
}

export function startLine(state: TextState, x: number, y: number): void {
  state.line = compose(state.line, [1, 0, 0, 1, x, y]);
  state.advance = 0;
}
