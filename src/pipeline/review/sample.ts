import type Database from 'better-sqlite3';
import type { TextRange } from '../../model/content.js';
import { upperBound } from '../../pack/report/bound.js';
import type { SampleFacts } from '../../pack/report/review.js';
import type { Decided } from '../../workspace/review-store.js';

export interface Passage extends TextRange {
  id: string;
  document: number;
}

const PASSAGE = 800;

/** Cuts a text at line ends into stretches that take about half a minute to read. */
export function passagesOf(text: string): TextRange[] {
  const passages: TextRange[] = [];
  for (let start = 0; start < text.length; ) {
    const ahead = text.slice(start + PASSAGE, start + 2 * PASSAGE);
    const cut = ahead.includes('\n') ? ahead.indexOf('\n') : Math.max(0, ahead.indexOf(' '));
    const isLast = text.length - (start + PASSAGE + cut) < PASSAGE / 4;
    const end = isLast ? text.length : start + PASSAGE + cut + 1;
    passages.push({ start, end });
    start = end;
  }
  return passages;
}

/**
 * Passages' ids are keyed, so their order is a random one, and the sample is that order up to the first passage
 * that nobody has read. A miss counts for ever: leaving out those that were then fixed would flatter the rest.
 */
export function sampleOf(
  index: Database.Database,
  decided: readonly Decided[],
): { facts: SampleFacts; next?: Passage } {
  const verdicts = new Map(
    decided.flatMap(({ decision, reviewer }) =>
      decision.kind === 'sample'
        ? [[decision.passage, { missed: decision.missed, by: reviewer.kind }] as const]
        : [],
    ),
  );
  const delivered = 'FROM passages WHERE document NOT IN (SELECT n FROM documents WHERE cause IS NOT NULL)';
  const counted = new Set([...verdicts.values()].filter(({ missed }) => missed));
  const missed = counted.size;
  let next: Passage | undefined;
  const order = index.prepare<[], Passage>(
    `SELECT passages.id, document, start, end ${delivered} ORDER BY passages.id`,
  );
  for (const passage of order.iterate()) {
    const verdict = verdicts.get(passage.id);
    if (!verdict) {
      next = passage;
      break;
    }
    counted.add(verdict);
  }
  const read = counted.size;
  const facts = {
    passages: index.prepare<[], number>(`SELECT count(*) ${delivered}`).pluck().get() ?? 0,
    read,
    readByModel: [...counted].filter(({ by }) => by === 'model').length,
    missed,
    ...(read > 0 && { bound: upperBound(missed, read) }),
  };
  return { facts, next };
}
