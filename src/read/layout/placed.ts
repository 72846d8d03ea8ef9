import type { Box, Page } from '../../model/content.js';

/** A word and where it stands. `left`, `right` and `baseline` are in the frame in which it reads upright. */
export interface PlacedWord {
  text: string;
  left: number;
  right: number;
  baseline: number;
  /** The font size, or an estimate of it. */
  size: number;
  /** The word's box on the page as it is shown. */
  box: Box;
  confidence?: number;
}

export interface PlacedPage extends Pick<Page, 'width' | 'height' | 'source'> {
  /** Words that share a direction: the body first, then margin notes, stamps and watermarks. */
  layers: PlacedWord[][];
}
