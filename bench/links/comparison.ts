import { recordId } from '../../src/model/extraction.js';
import type { SourceDocument } from '../../src/model/private/document.js';
import type { BusinessRecord } from '../../src/model/records.js';

/** Facts of one kind, each written as a string that is equal where two facts are. */
export interface Comparison {
  name: string;
  found: Set<string>;
  expected: Set<string>;
}

export interface Located {
  record: BusinessRecord;
  source: SourceDocument;
}

export function locateRecords(sources: SourceDocument[]): Map<string, Located> {
  return new Map(
    sources.flatMap((source) =>
      source.extraction.records.map(
        (record, position) => [recordId(source.id, position), { record, source }] as const,
      ),
    ),
  );
}

export function printComparisons(comparisons: Comparison[], verbose: boolean): void {
  const share = (part: number, whole: number): string =>
    whole === 0 ? 'none' : `${((100 * part) / whole).toFixed(1)}% (${part}/${whole})`;
  console.log('| Sure links | Precision | Recall |\n|---|---|---|');
  for (const { name, found, expected } of comparisons) {
    const right = [...found].filter((fact) => expected.has(fact)).length;
    console.log(`| ${name} | ${share(right, found.size)} | ${share(right, expected.size)} |`);
  }
  for (const { name, found, expected } of verbose ? comparisons : []) {
    for (const fact of found) if (!expected.has(fact)) console.log(`wrong   ${name}: ${fact}`);
    for (const fact of expected) if (!found.has(fact)) console.log(`missed  ${name}: ${fact}`);
  }
}
