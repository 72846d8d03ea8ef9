import type Database from 'better-sqlite3';
import { termWords } from '../../anonymise/review/terms.js';
import { largest } from '../../model/collections.js';
import type { TextRange } from '../../model/content.js';
import { upperBound } from '../../pack/report/bound.js';
import type { SampleFacts } from '../../pack/report/review.js';
import type { DecisionOf } from '../../workspace/review-decisions.js';
import type { Decided } from '../../workspace/review-store.js';
import type { Reviewer } from '../../workspace/reviewer.js';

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

type Verdict = DecisionOf<'sample'> & { id: number; by: Reviewer['kind'] };

const DELIVERED = 'FROM passages WHERE document NOT IN (SELECT n FROM documents WHERE cause IS NOT NULL)';

/** The ids of the documents with a miss that neither a marked name nor a withholding has mended. */
function unmendedIn(
  index: Database.Database,
  misses: readonly Verdict[],
  decided: readonly Decided[],
): string[] {
  const decisions = decided.map(({ decision }) => decision);
  const marks = decisions.flatMap((decision) => (decision.kind === 'name' ? [termWords(decision.text)] : []));
  const withheld = new Set(
    decisions.flatMap((decision) => (decision.kind === 'withhold' ? decision.hash : [])),
  );
  const lookUp = index.prepare<[string], TextRange & Record<'id' | 'hash' | 'path' | 'original', string>>(
    `SELECT documents.id, hash, path, original, start, end FROM passages JOIN documents ON n = passages.document
     JOIN texts ON texts.document = n WHERE passages.id = ? AND cause IS NULL`,
  );
  return misses.flatMap(({ passage }) => {
    const found = lookUp.get(passage);
    if (!found || withheld.has(found.hash)) return [];
    const words = new Set(termWords(`${found.path}\n${found.original.slice(found.start, found.end)}`));
    return marks.some((mark) => mark.every((word) => words.has(word))) ? [] : found.id;
  });
}

/**
 * Passages' ids are keyed, so their order is a random one, and the sample is that order up to the first passage
 * that nobody has read. A miss counts for ever: leaving out those that were then fixed would flatter the rest.
 * A person is first given the passages that only a model has found clean.
 */
export function sampleOf(
  index: Database.Database,
  decided: readonly Decided[],
  reader?: Reviewer['kind'],
): { facts: SampleFacts; next?: Passage & { isMissed: boolean }; unmended: string[] } {
  const verdicts = new Map(
    decided.flatMap(({ id, decision, reviewer }): [string, Verdict][] =>
      decision.kind === 'sample' ? [[decision.passage, { ...decision, id, by: reviewer.kind }]] : [],
    ),
  );
  // Marking a name in a passage is finding a miss, whatever is said of the passage afterwards.
  const marked = decided.flatMap(({ id, decision, reviewer }): Verdict[] =>
    decision.kind === 'name' && decision.passage
      ? [{ kind: 'sample', passage: decision.passage, missed: true, id, by: reviewer.kind }]
      : [],
  );
  const counted = new Map(
    [...marked, ...verdicts.values()].filter(({ missed }) => missed).map((miss) => [miss.passage, miss]),
  );
  const misses = [...counted.values()];
  let next: Passage | undefined;
  const order = index.prepare<[], Passage>(
    `SELECT passages.id, document, start, end ${DELIVERED} ORDER BY passages.id`,
  );
  let isComplete = true;
  for (const passage of order.iterate()) {
    const verdict = verdicts.get(passage.id);
    const isOpen = !verdict || (verdict.by === 'model' && !verdict.missed);
    if (!verdict || (isOpen && reader === 'person')) next ??= passage;
    if (isOpen) isComplete = false;
    if (!verdict) break;
    if (!counted.has(passage.id)) counted.set(passage.id, verdict);
  }
  const [read, missed] = [counted.size, misses.length];
  const lastMiss = largest(misses.map(({ id }) => id));
  const unmended = unmendedIn(index, misses, decided);
  const facts = {
    passages: index.prepare<[], number>(`SELECT count(*) ${DELIVERED}`).pluck().get() ?? 0,
    read,
    readByModel: [...counted.values()].filter(({ by }) => by === 'model').length,
    missed,
    unmended: unmended.length,
    clean: [...counted.values()].filter(({ id, by }) => by === 'person' && id > lastMiss).length,
    isComplete,
    ...(read > 0 && { bound: upperBound(missed, read) }),
  };
  return { facts, next: next && { ...next, isMissed: counted.get(next.id)?.missed ?? false }, unmended };
}
