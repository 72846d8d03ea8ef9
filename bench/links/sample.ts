import type { Truth } from '../../samples/generator/truth.js';
import { groupBy } from '../../src/model/collections.js';
import type { Linkage, LinkType } from '../../src/model/linkage.js';
import type { SourceDocument } from '../../src/model/private/document.js';
import { type Comparison, type Located, locateRecords } from './comparison.js';

/** Holds links against the generator's truth. A paper that was misread, or not read, counts as missed. */
export function compareWithSample(truth: Truth, sources: SourceDocument[], linkage: Linkage): Comparison[] {
  const records = locateRecords(sources);
  const names = new Map<string, string>([
    ...truth.files.flatMap(({ path, paper }) => (paper ? [[path, paper] as const] : [])),
    ...truth.bankLines.map(({ file, row, id }) => [`${file}:${row}`, id] as const),
  ]);
  const nameOf = (id: string): string => {
    const place = placeOf(records.get(id));
    return names.get(place) ?? place;
  };
  const expected: Record<LinkType, string[]> = {
    pays: truth.bankLines.flatMap(({ id, allocations }) =>
      allocations.map(({ paper, amount }) => `${id} > ${paper} ${amount}`),
    ),
    books: truth.journal.flatMap(({ file, lines, paper, bankLine }) =>
      [paper ?? [], bankLine ?? []].flat().flatMap((to) => lines.map(({ row }) => `${file}:${row} > ${to}`)),
    ),
    registers: truth.registerRows.map(({ file, row, paper }) => `${file}:${row} > ${paper}`),
    credits: [],
    bills: [],
    delivers: [],
    announces: [],
  };
  for (const { type, from, to } of truth.links) expected[type].push(`${from} > ${to}`);

  // The truth says what bank lines pay, so a clearing between two postings is held against its codes instead.
  const sure = linkage.links.filter((link) => link.sure);
  const inLedger = new Set(
    sure.filter(({ type, from }) => type === 'pays' && records.get(from)?.record.type === 'posting'),
  );
  const links = Object.entries(expected).map(([name, facts]) => ({
    name,
    expected: new Set(facts),
    found: new Set(
      sure
        .filter((link) => link.type === name && !inLedger.has(link))
        .map(({ from, to, amount }) => `${nameOf(from)} > ${nameOf(to)}${amount ? ` ${amount.minor}` : ''}`),
    ),
  }));
  return [...links, compareCopies(truth, sources, linkage)];
}

function compareCopies(truth: Truth, sources: SourceDocument[], { duplicates }: Linkage): Comparison {
  const paths = new Map(sources.map(({ id, document }) => [id, document.path]));
  const papers = new Map(truth.files.map(({ path, paper }) => [path, paper]));
  const firsts = new Map(
    duplicates.flatMap(({ relation, documents }) =>
      relation === 'version' ? [] : documents.slice(1).map((id) => [id, documents[0]] as const),
    ),
  );
  const leader = (id: string): string => (firsts.has(id) ? leader(firsts.get(id) ?? '') : id);
  const pairs = (sets: Iterable<string[]>): Set<string> =>
    new Set(
      [...sets].flatMap((set) =>
        set.sort().flatMap((a, position) => set.slice(position + 1).map((b) => `${a} = ${b}`)),
      ),
    );
  const ofPapers = [...paths].filter(([, path]) => papers.get(path));
  return {
    name: 'copies of a paper',
    found: pairs(
      [...groupBy(ofPapers, ([id]) => leader(id)).values()].map((set) => set.map(([, path]) => path)),
    ),
    expected: pairs(groupBy(papers.keys(), (path) => papers.get(path)).values()),
  };
}

function placeOf(located: Located | undefined): string {
  if (!located) return 'nowhere';
  const { record, source } = located;
  if (!('at' in record)) return source.document.path;
  const rows = source.document.tables?.flatMap((table) => table.rows) ?? [];
  return `${source.document.path}:${rows.find(({ end }) => end > (record.at?.start ?? 0))?.index}`;
}
