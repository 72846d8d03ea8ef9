import { readFileSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';

export const WORD = /\S+/g;
export const AMOUNT = /\d+\.\d\d(?!\d)/g;

export interface Recall {
  found: number;
  of: number;
}

export interface Transcribed {
  text: string;
  truth: string;
}

/** SROIE's layout: `docs/NAME.jpg` beside `truth/NAME.box.csv`. */
export function transcriptPath(picture: string): string {
  return join(dirname(picture), '..', 'truth', `${parse(picture).name}.box.csv`);
}

export function transcriptOf(picture: string): string {
  // Each line starts with the eight coordinates of its box.
  return readFileSync(transcriptPath(picture), 'utf8').replace(/^(?:[^,\n]*,){8}/gm, '');
}

/** How many of the truths' words or amounts the texts hold, ignoring case and order. */
export function recallOf(readings: Transcribed[], pattern: RegExp): Recall {
  const recall = { found: 0, of: 0 };
  for (const { text, truth } of readings) {
    const left = new Map<string, number>();
    for (const word of text.toUpperCase().match(pattern) ?? []) left.set(word, (left.get(word) ?? 0) + 1);
    for (const word of truth.toUpperCase().match(pattern) ?? []) {
      const count = left.get(word) ?? 0;
      left.set(word, count - 1);
      recall.of++;
      if (count > 0) recall.found++;
    }
  }
  return recall;
}

export function describeRecall({ found, of }: Recall): string {
  return `${found} of ${of} (${((100 * found) / of).toFixed(1)}%)`;
}
