import { groupBy } from '../../model/collections.js';
import type { PlacedPage } from './placed.js';

const DOUBTS = {
  poor: (where: string) =>
    `OCR of ${where} is too poor to trust, so unsure words were left out. Scan the original again at 300 dpi.`,
  'no-text': (where: string) => `No text was found in ${where}. If there is some, scan it again at 300 dpi.`,
  garbled: (where: string) =>
    `The text of ${where} looks garbled, and OCR did no better. Export the original again.`,
  damaged: (where: string) => `The file is damaged at ${where}. Get a fresh copy.`,
};

/** Why a page's text cannot be taken as the whole truth. */
export type Doubt = keyof typeof DOUBTS;

export interface PageReading {
  page: PlacedPage;
  doubt?: Doubt;
}

const SURE_WORD = 0.7;

/** A poor scan keeps only its sure words, since a misread name is one that nothing can recognise and replace. */
export function trustedPages(readings: PageReading[]): PlacedPage[] {
  const isPoor = readings.some(({ doubt }) => doubt === 'poor');
  return readings.map(({ page }) =>
    isPoor
      ? {
          ...page,
          layers: page.layers.map((words) => words.filter(({ confidence = 1 }) => confidence >= SURE_WORD)),
        }
      : page,
  );
}

const PAGES_NAMED = 10;

/** A sentence for each kind of doubt, naming its pages. */
export function describeDoubts(readings: PageReading[]): string[] {
  const numbered = readings.map(({ doubt }, index) => ({ doubt, number: index + 1 }));
  return [...groupBy(numbered, (page) => page.doubt)].map(([doubt, pages]) => {
    const named = pages.slice(0, PAGES_NAMED).map((page) => page.number);
    const more = pages.length > PAGES_NAMED ? ` and ${pages.length - PAGES_NAMED} more` : '';
    return DOUBTS[doubt](`${pages.length > 1 ? 'pages' : 'page'} ${named.join(', ')}${more}`);
  });
}
