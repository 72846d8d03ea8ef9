import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import type { TextRange } from '../../src/model/content.js';

const textSchema = z.object({
  text: z.string(),
  spans: z.array(z.object({ start: z.number(), end: z.number(), type: z.string() })),
});
export type LabelledText = z.infer<typeof textSchema>;

export function loadSets(folder: string): { name: string; texts: LabelledText[] }[] {
  return readdirSync(folder)
    .filter((file) => file.endsWith('.jsonl'))
    .sort()
    .map((file) => ({
      name: basename(file, '.jsonl'),
      texts: readFileSync(join(folder, file), 'utf8')
        .split('\n')
        .filter(Boolean)
        .map((line) => textSchema.parse(JSON.parse(line))),
    }));
}

export interface Share {
  count: number;
  of: number;
}

export interface Score {
  recall: Map<string, Share>;
  replaced: Share;
}

const TITLE = /^(?:Mrs?|Ms|Miss|Dr|Prof|Sir)\b\.?\s*/;
const WORD = /[\p{L}\p{N}]+/gu;

/** A label counts only if every letter and digit in it is covered, a leading title aside. */
export function score(texts: LabelledText[], findings: TextRange[][]): Score {
  const recall = new Map<string, Share>();
  const replaced = { count: 0, of: 0 };
  texts.forEach(({ text, spans }, position) => {
    const covered = new Uint8Array(text.length);
    for (const { start, end } of findings[position] ?? []) covered.fill(1, start, end);
    const wordsIn = (start: number, end: number): Uint8Array[] =>
      [...text.slice(start, end).matchAll(WORD)].map(({ 0: word, index }) =>
        covered.subarray(start + index, start + index + word.length),
      );
    for (const word of wordsIn(0, text.length)) {
      replaced.of++;
      if (word.includes(1)) replaced.count++;
    }
    for (const { start, end, type } of spans) {
      const title = type === 'PERSON' ? (TITLE.exec(text.slice(start, end))?.[0].length ?? 0) : 0;
      const share = recall.get(type) ?? { count: 0, of: 0 };
      const isFound = wordsIn(start + title, end).every((word) => !word.includes(0));
      recall.set(type, { count: share.count + Number(isFound), of: share.of + 1 });
    }
  });
  return { recall, replaced };
}
