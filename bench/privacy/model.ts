import { openNameModel } from '../../src/anonymise/index.js';
import { compareText } from '../../src/model/collections.js';
import { sha256 } from '../../src/model/ids.js';
import { type Detection, detectWithDeskwork } from './deskwork.js';
import type { LabelledText } from './labelled.js';

const LEAST_TEXTS = 4;

/** Texts in the order of their hashes, until they hold `characters`. Long ones are cut at a line's end, so that none is the whole sample. */
export function sampleOf(texts: LabelledText[], characters: number): LabelledText[] {
  const longest = characters / LEAST_TEXTS;
  const sample: LabelledText[] = [];
  let left = characters;
  for (const { text, spans } of texts.toSorted((a, b) => compareText(sha256(a.text), sha256(b.text)))) {
    if (left <= 0) break;
    const lineEnd = text.indexOf('\n', longest);
    const end = lineEnd < 0 ? text.length : lineEnd;
    sample.push({ text: text.slice(0, end), spans: spans.filter((span) => span.end <= end) });
    left -= end;
  }
  return sample;
}

/** Each estate with the model's names added, on one thread. Loading is not timed. */
export async function detectWithModel(name: string, estates: string[][]): Promise<Detection[]> {
  const model = await openNameModel(name);
  try {
    const detections: Detection[] = [];
    for (const texts of estates) detections.push(await detectWithDeskwork(texts, model));
    return detections;
  } finally {
    await model.close();
  }
}
