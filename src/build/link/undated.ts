import { DisjointSets } from '../../link/disjoint-sets.js';
import { compareText, groupBy, unique } from '../../model/collections.js';
import type { DeliveredDocument } from '../../model/delivered.js';
import { recordId } from '../../model/extraction.js';
import { derivedId } from '../../model/ids.js';
import type { Case, Linkage } from '../../model/linkage.js';

/** A re-enactment's files, before and after the work. */
export type StateFiles = Record<'before' | 'after', readonly { entry: { id: string; hash: string } }[]>;

// A folder's earlier state is one moment, whatever dates its files bear. So it is one undated case, which falls
// on one side of the split as a whole.

/** Joins each folder's documents into one case, with all that copies or continues them. */
export function withFoldersAsCases(
  linkage: Linkage,
  folders: readonly StateFiles[],
  inputs: readonly { id: string; extraction: { records: readonly unknown[] } }[],
): Linkage {
  const kept = new Map(inputs.map(({ id, extraction }) => [id, extraction.records.length]));
  const holders = new Map(
    linkage.cases.flatMap((found) => [...found.documents, ...found.records].map((id) => [id, found])),
  );
  const own = folders
    .flatMap(({ before }) => before.map(({ entry }) => entry))
    .filter(({ id }) => kept.has(id));
  const books = new Map(
    own.flatMap(({ id }): [string, Case][] =>
      holders.has(id) ? [] : [[id, { id: derivedId('case', id), documents: [id], records: [] }]],
    ),
  );
  const casesOf = (id: string): Case[] => {
    if (!kept.has(id)) return [];
    const rows = Array.from({ length: kept.get(id) ?? 0 }, (_, position) => recordId(id, position));
    return [id, ...rows].flatMap((member) => holders.get(member) ?? books.get(member) ?? []);
  };

  const sets = new DisjointSets<Case>();
  const withBytes = groupBy(own, ({ hash }) => hash);
  for (const { before, after } of folders) {
    const files = [...before, ...after].flatMap(({ entry }) => withBytes.get(entry.hash) ?? []);
    sets.join(unique(files).flatMap(({ id }) => casesOf(id)));
  }
  for (const { documents } of linkage.duplicates)
    if (documents.some((id) => books.has(id))) sets.join(documents.flatMap(casesOf));

  const touched = new Set(own.flatMap(({ id }) => casesOf(id)));
  const cases = sets.groups([...linkage.cases, ...books.values()]).flatMap((group): Case[] => {
    if (!group.some((found) => touched.has(found))) return group;
    const [id = ''] = group.map((found) => found.id).sort();
    return [
      {
        id,
        documents: group.flatMap((found) => found.documents),
        records: group.flatMap((found) => found.records),
      },
    ];
  });
  return { ...linkage, cases: cases.sort((a, b) => compareText(a.id, b.id)) };
}

/** The document without what places it in time, and with its sheets as tables. */
export function undated(document: DeliveredDocument): DeliveredDocument {
  const { content, extraction } = document;
  const hasCells = content.tables?.some(({ rows }) => rows.some(({ cells }) => cells.length > 0));
  const isSheet = content.tables?.some(({ name }) => name) || ['csv', 'tsv'].includes(document.format);
  const tables = extraction.tables.map((table) => ({
    ...table,
    columns: table.columns.map(({ filledLater: _, ...column }) => column),
    rows: table.rows.map(({ index, role, values }) => ({ index, role, values })),
  }));
  return {
    ...document,
    extraction: { kind: isSheet && hasCells ? 'table' : 'other', records: [], tables },
  };
}
