import type { Catalogue } from '../../model/catalogue.js';
import { compareText, groupBy, unique } from '../../model/collections.js';
import type { DuplicateSet } from '../../model/linkage.js';
import { DisjointSets } from '../disjoint-sets.js';
import { isBook, isRow, type LinkInput, type Placed } from '../input.js';
import type { Linkers } from '../linker.js';
import type { Parties } from '../parties/index.js';
import { compareBooks, repeatedRows, versionOrder } from './rows.js';
import { compareTexts, type Likeness } from './texts.js';

export interface Duplicates {
  sets: DuplicateSet[];
  /** Documents that are not copies, yet too alike to be on two sides of the split. */
  near: LinkInput[][];
  /** Records that say the same thing. The first stands for the rest. */
  copies: Placed[][];
}

export function findDuplicates(
  inputs: readonly LinkInput[],
  records: readonly Placed[],
  parties: Parties,
  domains: Linkers,
): Duplicates {
  const identical = [...groupBy(inputs.toSorted(byStanding), ({ hash }) => hash).values()];
  const originals = identical.flatMap((copies) => copies.slice(0, 1));
  const recordsOf = groupBy(records, ({ document }) => document);
  const recordsIn = (documents: LinkInput[]): Placed[] =>
    documents.flatMap((document) => recordsOf.get(document) ?? []);

  const isForm = ({ type }: Placed): boolean => type?.isIdentified !== undefined;
  const compared = domains.linkers.flatMap(
    (linker) => linker.findCopies?.(recordsIn(originals).filter(isForm), parties) ?? [],
  );
  const sameForms = compared.flatMap(({ twins }) => twins);
  const [byVersion, byAuthority] = [versionOrder(domains), authorityOrder(domains)];
  const rows = recordsIn(originals.filter((input) => isBook(input, domains)).sort(byAuthority)).filter(isRow);
  const repeated = repeatedRows(rows);
  const likenesses = [...compareTexts(originals, inputs, domains), ...compareBooks(rows, repeated, domains)];

  const standsAlone = ({ document }: Placed): boolean =>
    !document.envelope && !isBook(document, domains) && recordsOf.get(document)?.filter(isForm).length === 1;
  const twins = [
    ...sameForms.map((set) => set.filter(standsAlone).map(({ document }) => document)),
    ...joined(likenesses, 'twin', originals.toSorted(byAuthority)),
  ];
  const spare = new Set(twins.flatMap((set) => set.slice(1)));
  const versions = joined(likenesses, 'version', originals.toSorted(byVersion)).map((set) =>
    set.filter((document) => !spare.has(document)),
  );

  const sameRecords = new DisjointSets<Placed>();
  for (const set of [...sameForms, ...repeated]) sameRecords.join(set);
  for (const copies of identical) {
    const places = copies.flatMap((copy) => [...(recordsOf.get(copy) ?? []).entries()]);
    for (const set of groupBy(places, ([position]) => position).values())
      sameRecords.join(set.map(([, record]) => record));
  }
  const inStandingOrder = unique([
    ...sameForms.flat(),
    ...rows.filter(({ document }) => !spare.has(document)),
    ...recordsIn(originals),
    ...records,
  ]);

  return {
    sets: [...setsOf('identical', identical), ...setsOf('twin', twins), ...setsOf('version', versions)],
    near: [
      ...likenesses.flatMap(({ relation, documents }) => (relation === 'near' ? [documents] : [])),
      ...compared.flatMap(({ near }) => near).map((pair) => pair.map(({ document }) => document)),
    ],
    copies: sameRecords.groups(inStandingOrder).filter((set) => set.length > 1),
  };
}

function joined(likenesses: Likeness[], relation: Likeness['relation'], ordered: LinkInput[]): LinkInput[][] {
  const sets = new DisjointSets<LinkInput>();
  for (const likeness of likenesses) if (likeness.relation === relation) sets.join(likeness.documents);
  return sets.groups(ordered);
}

function setsOf(relation: DuplicateSet['relation'], sets: LinkInput[][]): DuplicateSet[] {
  return sets
    .filter((set) => set.length > 1)
    .map((set) => ({ relation, documents: set.map(({ id }) => id) }));
}

/** A filed document comes before an attachment, and "a.pdf" before "a (2).pdf". */
function byStanding(a: LinkInput, b: LinkInput): number {
  const name = ({ path }: LinkInput): number => path.length - path.lastIndexOf('/');
  return (
    Number(Boolean(a.parentId)) - Number(Boolean(b.parentId)) ||
    name(a) - name(b) ||
    compareText(a.path, b.path)
  );
}

/** An authoritative kind comes first, then data before print, and an early version before a late one. */
function authorityOrder(catalogue: Catalogue): (a: LinkInput, b: LinkInput) => number {
  const byVersion = versionOrder(catalogue);
  const rank = ({ extraction, format, fingerprint }: LinkInput): number =>
    Number(!catalogue.kinds[extraction.kind]?.authoritative) * 4 +
    Number(Boolean(fingerprint.scanned)) * 2 +
    Number(format === 'pdf');
  return (a, b) => rank(a) - rank(b) || byVersion(a, b);
}
