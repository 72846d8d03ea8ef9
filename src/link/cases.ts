import { type Entry, journalEntries } from '../domains/books/links/estate.js';
import type { Links } from '../domains/books/links/index.js';
import { compareText, groupBy, unique } from '../model/collections.js';
import { earliest, type IsoDate, latest } from '../model/dates.js';
import { keyedId } from '../model/ids.js';
import type { Case, Link } from '../model/linkage.js';
import { isMisdated, isTrade } from '../model/records.js';
import { DisjointSets } from './disjoint-sets.js';
import type { Duplicates } from './duplicates/index.js';
import { rowNames } from './duplicates/rows.js';
import { type BookRow, isBook, isBookRow, type LinkInput, type Placed } from './input.js';

export interface CaseMaterial extends Links {
  inputs: readonly LinkInput[];
  records: readonly Placed[];
  hubs: ReadonlySet<string>;
  duplicates: Duplicates;
  threads: string[][];
}

interface Member {
  id: string;
  /** Stays the same from batch to batch. */
  name: string;
  isRow: boolean;
  date?: IsoDate;
  misdated?: boolean;
}

/** What touches more pieces of work than this is a hub: standard terms, a blanket order, the opening balances. */
const MOST_SPOKES = 5;

export function findCases(material: CaseMaterial, key: Uint8Array): Case[] {
  const { inputs, records, duplicates, threads, hubs } = material;
  const rows = records.filter((placed): placed is Placed<BookRow> => isBookRow(placed.record));
  const names = rowNames(rows);
  const members = new Map<string, Member>();
  for (const input of inputs) {
    const { id, date, extraction } = input;
    if (!isBook(input))
      members.set(id, { id, name: id, isRow: false, date, misdated: extraction.records.some(isMisdated) });
  }
  for (const { id, record } of rows) {
    const misdated = isMisdated(record);
    members.set(id, {
      id,
      name: names.get(id) ?? id,
      isRow: true,
      date: misdated ? undefined : record.date?.value,
      misdated,
    });
  }
  const documentOf = new Map<string, string>();
  for (const { id, document } of records) if (!members.has(id)) documentOf.set(id, document.id);

  const sets = new DisjointSets<Member>();
  const join = (ids: readonly (string | undefined)[]): void =>
    sets.join(ids.flatMap((id = '') => members.get(id) ?? members.get(documentOf.get(id) ?? '') ?? []));
  const idsOf = (items: readonly { id: string }[]): string[] => items.map(({ id }) => id);

  const stationery = stationeryOf(inputs, duplicates);
  for (const thread of threads) join(thread);
  for (const { id, parentId } of inputs) join([id, parentId]);
  for (const set of [...duplicates.sets.map(({ documents }) => documents), ...duplicates.near.map(idsOf)])
    if (!set.some((id) => stationery.has(id))) join(set);
  for (const set of duplicates.copies)
    if (!set.some(({ document }) => stationery.has(document.id))) join(idsOf(set));
  for (const entry of journalEntries(records)) join(idsOf(entry));
  const joinSpokes = (ids: string[]): void => join(ids.filter((id) => !hubs.has(id)));
  for (const ids of material.lettered) joinSpokes(ids);
  for (const { from, to, sure } of material.links) if (sure) joinSpokes([from, to]);

  return sets
    .groups(members.values())
    .map((group) => toCase(group, key))
    .sort((a, b) => compareText(a.id, b.id));
}

/** A case is named after its oldest member, so that later papers join it without renaming it. */
function toCase(members: Member[], key: Uint8Array): Case {
  const order = ({ date, isRow, name }: Member): string => `${date ?? '9999-99-99'} ${Number(isRow)} ${name}`;
  const [oldest = ''] = members.map(order).sort();
  const dates = members.map(({ date }) => date);
  return {
    id: keyedId('case', key, oldest),
    documents: members.filter(({ isRow }) => !isRow).map(({ id }) => id),
    records: members.filter(({ isRow }) => isRow).map(({ id }) => id),
    start: earliest(dates),
    end: latest(dates),
    ...(!dates.some(Boolean) && members.some(({ misdated }) => misdated) && { misdated: true }),
  };
}

/** Logos and standard terms that ride along with unrelated messages. Each copy stays with its own message. */
function stationeryOf(inputs: readonly LinkInput[], { sets }: Duplicates): Set<string> {
  const byId = new Map(inputs.map((input) => [input.id, input]));
  const isStationery = (documents: string[]): boolean => {
    const copies = documents.flatMap((id) => byId.get(id) ?? []);
    const carriers = unique(
      copies.flatMap(({ parentId = '' }) => byId.get(parentId)?.envelope?.subject ?? []),
    );
    const isWork = copies.some(
      (copy) => copy.envelope || copy.fingerprint.tabular || copy.extraction.records.some(isTrade),
    );
    return carriers.length > (isWork ? MOST_SPOKES * 4 : 2);
  };
  return new Set(sets.flatMap(({ documents }) => (isStationery(documents) ? documents : [])));
}

export function hubRecords(entries: readonly Entry[], links: readonly Link[]): Set<string> {
  const summaries = entries.filter(({ parties }) => parties.length > MOST_SPOKES);
  const isSpoke = ({ type, sure }: Link): boolean => sure && type === 'bills';
  const blanketOrders = [...groupBy(links.filter(isSpoke), ({ to }) => to)].filter(
    ([, billed]) => billed.length > MOST_SPOKES,
  );
  return new Set([
    ...summaries.flatMap(({ postings }) => postings.map(({ id }) => id)),
    ...blanketOrders.map(([order]) => order),
  ]);
}
