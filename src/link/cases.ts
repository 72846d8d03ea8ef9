import type { Catalogue } from '../model/catalogue.js';
import { compareText, unique } from '../model/collections.js';
import { earliest, type IsoDate, latest } from '../model/dates.js';
import { keyedId } from '../model/ids.js';
import type { Case, Link } from '../model/linkage.js';
import { isMisdated } from '../model/records.js';
import { DisjointSets } from './disjoint-sets.js';
import type { Duplicates } from './duplicates/index.js';
import { rowNames } from './duplicates/rows.js';
import { isBook, isRow, type LinkInput } from './input.js';
import type { LinkContext } from './linker.js';

interface CaseMaterial extends LinkContext {
  links: readonly Link[];
  together: string[][];
  hubs: ReadonlySet<string>;
}

interface Member {
  id: string;
  /** Stays the same from batch to batch. */
  name: string;
  isRow: boolean;
  date?: IsoDate;
  /** The day of its first part, for a thread or a ticket. */
  begun?: IsoDate;
  misdated?: boolean;
}

/** What touches more pieces of work than this is a hub: standard terms, a blanket order, the opening balances. */
export const MOST_SPOKES = 5;

export function findCases(material: CaseMaterial, key: Uint8Array, catalogue: Catalogue): Case[] {
  const { inputs, records, duplicates, links, together, hubs } = material;
  const rows = records.filter(isRow);
  const names = rowNames(rows);
  const members = new Map<string, Member>();
  for (const input of inputs) {
    const { id, extraction } = input;
    const date = input.date ?? extraction.notBefore;
    const parts = extraction.records.filter(({ type }) => catalogue.records[type]?.part);
    const begun = earliest(parts.map((part) => part.date?.value));
    if (!isBook(input, catalogue))
      members.set(id, {
        id,
        name: id,
        isRow: false,
        date,
        begun,
        misdated: extraction.records.some(isMisdated),
      });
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

  const stationery = stationeryOf(inputs, duplicates, catalogue);
  for (const ids of together) join(ids);
  for (const { id, parentId } of inputs) join([id, parentId]);
  for (const set of [...duplicates.sets.map(({ documents }) => documents), ...duplicates.near.map(idsOf)])
    if (!set.some((id) => stationery.has(id))) join(set);
  for (const set of duplicates.copies)
    if (!set.some(({ document }) => stationery.has(document.id))) join(idsOf(set));
  for (const { from, to, sure } of links) if (sure && !hubs.has(from) && !hubs.has(to)) join([from, to]);

  return sets
    .groups(members.values())
    .map((group) => toCase(group, key))
    .sort((a, b) => compareText(a.id, b.id));
}

/** A case is named after its oldest member, so that later papers join it without renaming it. */
function toCase(members: Member[], key: Uint8Array): Case {
  const order = ({ begun, date, isRow, name }: Member): string =>
    `${begun ?? date ?? '9999-99-99'} ${Number(isRow)} ${name}`;
  const [oldest = ''] = members.map(order).sort();
  const dates = members.flatMap(({ begun, date }) => [begun, date]);
  return {
    id: keyedId('case', key, oldest),
    documents: members.filter(({ isRow }) => !isRow).map(({ id }) => id),
    records: members.filter(({ isRow }) => isRow).map(({ id }) => id),
    start: earliest(dates),
    end: latest(dates),
    ...(!dates.some(Boolean) && members.some(({ misdated }) => misdated) && { misdated: true }),
  };
}

/**
 * The ids of logos and standard terms that are attached to unrelated messages. Their copies must not join those
 * messages' cases.
 */
function stationeryOf(
  inputs: readonly LinkInput[],
  { sets }: Duplicates,
  { records }: Catalogue,
): Set<string> {
  const byId = new Map(inputs.map((input) => [input.id, input]));
  const isStationery = (documents: string[]): boolean => {
    const copies = documents.flatMap((id) => byId.get(id) ?? []);
    const carriers = unique(
      copies.flatMap(({ parentId = '' }) => byId.get(parentId)?.envelope?.subject ?? []),
    );
    const isWork = copies.some(
      (copy) =>
        copy.envelope ||
        copy.fingerprint.tabular ||
        copy.extraction.records.some(({ type }) => records[type]?.commercial),
    );
    return carriers.length > (isWork ? MOST_SPOKES * 4 : 2);
  };
  return new Set(sets.flatMap(({ documents }) => (isStationery(documents) ? documents : [])));
}
