import { DisjointSets } from '../../link/disjoint-sets.js';
import type { LinkStore } from '../../link/index.js';
import { compareText, groupBy, unique } from '../../model/collections.js';
import type { DeliveredDocument } from '../../model/delivered.js';
import { derivedId } from '../../model/ids.js';
import type { Case, Linkage } from '../../model/linkage.js';

/** A re-enactment's files, before and after the work. */
export type StateFiles = Record<'before' | 'after', readonly { entry: { id: string; hash: string } }[]>;

// A folder's earlier state is one moment, whatever dates its files bear. So it is one undated case, which falls
// on one side of the split as a whole.

/** Joins each folder's documents into one case, with all that copies or continues them. */
export function withFoldersAsCases(
  linkage: Pick<Linkage, 'cases' | 'duplicates'>,
  folders: readonly StateFiles[],
  store: LinkStore,
): Case[] {
  const all = linkage.cases.map((found, n) => ({ found, n }));
  const holders = new Map<string, { found: Case; n: number }>();
  for (const holder of all)
    for (const id of [...holder.found.documents, ...holder.found.records]) holders.set(id, holder);
  const own = folders
    .flatMap(({ before }) => before.map(({ entry }) => entry))
    .filter(({ id }) => store.document(id));
  const books = new Set(own.flatMap(({ id }) => (holders.has(id) ? [] : id)));
  for (const id of books) {
    const holder = { found: { id: derivedId('case', id), documents: [id], records: [] }, n: all.length };
    all.push(holder);
    holders.set(id, holder);
  }
  const casesOf = (id: string): typeof all =>
    [{ id }, ...(store.document(id)?.records ?? [])].flatMap((member) => holders.get(member.id) ?? []);

  const sets = new DisjointSets(all.length);
  const withBytes = groupBy(own, ({ hash }) => hash);
  for (const { before, after } of folders) {
    const files = [...before, ...after].flatMap(({ entry }) => withBytes.get(entry.hash) ?? []);
    sets.join(unique(files).flatMap(({ id }) => casesOf(id)));
  }
  for (const { documents } of linkage.duplicates)
    if (documents.some((id) => books.has(id))) sets.join(documents.flatMap(casesOf));

  const touched = new Set(own.flatMap(({ id }) => casesOf(id)));
  const cases = [...sets.groups(all)].flatMap((holding): Case[] => {
    const group = holding.map(({ found }) => found);
    if (!holding.some((holder) => touched.has(holder))) return group;
    const [id = ''] = group.map((found) => found.id).sort();
    return [
      {
        id,
        documents: group.flatMap((found) => found.documents),
        records: group.flatMap((found) => found.records),
      },
    ];
  });
  return cases.sort((a, b) => compareText(a.id, b.id));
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
