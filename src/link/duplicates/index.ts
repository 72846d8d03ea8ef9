import { compareText, groupBy, perObject, unique } from '../../model/collections.js';
import type { DuplicateSet } from '../../model/linkage.js';
import { DisjointSets } from '../disjoint-sets.js';
import { isRow } from '../input.js';
import type { Linkers } from '../linker.js';
import type { Parties } from '../parties/index.js';
import { StoredList } from '../store/database.js';
import type { LinkStore } from '../store/index.js';
import type { LinkDocument, Placed } from '../store/members.js';
import { byVersion, compareBooks, repeatedRows } from './rows.js';
import { compareTexts, type Likeness } from './texts.js';

export interface Duplicates {
  sets: DuplicateSet[];
  /** The ids of documents that are not copies, yet too alike to be on two sides of the split. */
  near: Iterable<string[]>;
  /** Records that say the same thing. The first stands for the rest. */
  copies: Placed[][];
}

export function findDuplicates(store: LinkStore, parties: Parties, { linkers }: Linkers): Duplicates {
  const size = store.members.length;
  const { originals, identical } = byBytes(store.documents);
  const recordsIn = (documents: LinkDocument[]): Placed[] => documents.flatMap(({ records }) => records);
  const originalRecords = recordsIn(originals);

  const isForm = ({ type }: Placed): boolean => type?.isIdentified !== undefined;
  const compared = linkers.flatMap(
    (linker) => linker.findCopies?.(originalRecords.filter(isForm), parties, store) ?? [],
  );
  const sameForms = compared.flatMap(({ twins }) => twins);
  const rows = recordsIn(originals.filter(({ isBook }) => isBook).sort(byAuthority)).filter(isRow);
  const repeated = repeatedRows(rows, store);

  const near = new StoredList<string[]>(store.database);
  const alike = { twin: new DisjointSets<LinkDocument>(size), version: new DisjointSets<LinkDocument>(size) };
  const note = ({ relation, documents }: Likeness): void =>
    relation === 'near' ? near.add([idsOf(documents)]) : alike[relation].join(documents);
  for (const likeness of compareTexts(originals, store.documents)) note(likeness);
  for (const likeness of compareBooks(repeated)) note(likeness);
  for (const found of compared) near.add(found.near.map((pair) => pair.map(({ document }) => document.id)));
  const joined = (sets: DisjointSets<LinkDocument>, order: typeof byVersion): LinkDocument[][] => [
    ...sets.groups(originals.filter((document) => sets.isJoined(document)).sort(order)),
  ];

  const standsAlone = perObject(
    (document: LinkDocument) =>
      !document.isMessage && !document.isBook && document.records.filter(isForm).length === 1,
  );
  const twins = [
    ...sameForms.map((set) => set.map(({ document }) => document).filter(standsAlone)),
    ...joined(alike.twin, byAuthority),
  ];
  const spare = new Set(twins.flatMap((set) => set.slice(1)));
  const versions = joined(alike.version, byVersion).map((set) => set.filter((one) => !spare.has(one)));

  const sameRecords = new DisjointSets<Placed>(size);
  for (const set of [...sameForms, ...repeated]) sameRecords.join(set);
  for (const copies of identical) {
    const firsts: Placed[] = [];
    for (const { records } of copies) {
      for (const [position, record] of records.entries()) {
        firsts[position] ??= record;
        sameRecords.join([firsts[position], record]);
      }
    }
  }
  const inStandingOrder = unique(
    [
      sameForms.flat(),
      rows.filter(({ document }) => !spare.has(document)),
      originalRecords,
      store.records,
    ].flatMap((records) => records.filter((record) => sameRecords.isJoined(record))),
  );

  return {
    sets: [...setsOf('identical', identical), ...setsOf('twin', twins), ...setsOf('version', versions)],
    near,
    copies: [...sameRecords.groups(inStandingOrder)],
  };
}

/** One document for each content, and the sets that have the same bytes. */
function byBytes(documents: LinkDocument[]): { originals: LinkDocument[]; identical: LinkDocument[][] } {
  const sets = [...groupBy(documents.toSorted(byStanding), ({ details }) => details.hash).values()];
  return {
    originals: sets.flatMap((copies) => copies.slice(0, 1)),
    identical: sets.filter((copies) => copies.length > 1),
  };
}

const idsOf = (documents: readonly LinkDocument[]): string[] => documents.map(({ id }) => id);

function setsOf(relation: DuplicateSet['relation'], sets: LinkDocument[][]): DuplicateSet[] {
  return sets.filter((set) => set.length > 1).map((set) => ({ relation, documents: idsOf(set) }));
}

/** A filed document comes before an attachment, and "a.pdf" before "a (2).pdf". */
function byStanding(a: LinkDocument, b: LinkDocument): number {
  const name = ({ path }: LinkDocument): number => path.length - path.lastIndexOf('/');
  return (
    Number(Boolean(a.parentId)) - Number(Boolean(b.parentId)) ||
    name(a) - name(b) ||
    compareText(a.path, b.path)
  );
}

/** An authoritative kind comes first, then data before print, and an early version before a late one. */
function byAuthority(a: LinkDocument, b: LinkDocument): number {
  const rank = ({ type, details: { format, fingerprint } }: LinkDocument): number =>
    Number(!type?.authoritative) * 4 + Number(Boolean(fingerprint.scanned)) * 2 + Number(format === 'pdf');
  return rank(a) - rank(b) || byVersion(a, b);
}
