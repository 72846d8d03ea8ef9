import { compareText, unique } from '../model/collections.js';
import { earliest, type IsoDate, latest } from '../model/dates.js';
import { keyedId } from '../model/ids.js';
import type { Case, Link } from '../model/linkage.js';
import { DisjointSets } from './disjoint-sets.js';
import { isRow } from './input.js';
import type { LinkContext } from './linker.js';
import { LinkDocument, type Member } from './store/members.js';

interface CaseMaterial extends LinkContext {
  links: Iterable<Link>;
  together: Iterable<string[]>;
  hubs: ReadonlySet<string>;
}

/** What touches more pieces of work than this is a hub: standard terms, a blanket order, the opening balances. */
export const MOST_SPOKES = 5;

export function findCases(material: CaseMaterial, key: Uint8Array): Case[] {
  const { store, records, duplicates, links, together, hubs } = material;
  // A record that is no row belongs where its document does.
  const memberFor = (id = ''): Member | undefined => {
    const found = store.member(id);
    const member = !found || found instanceof LinkDocument || isRow(found) ? found : found.document;
    return member instanceof LinkDocument && member.isBook ? undefined : member;
  };
  const sets = new DisjointSets<Member>(store.members.length);
  const join = (ids: readonly (string | undefined)[]): void =>
    sets.join(ids.map(memberFor).filter((member) => member !== undefined));

  const stationery = stationeryOf(material);
  for (const ids of together) join(ids);
  for (const { id, parentId } of store.documents) if (parentId) join([id, parentId]);
  for (const alike of [duplicates.sets.map(({ documents }) => documents), duplicates.near])
    for (const set of alike) if (!set.some((id) => stationery.has(id))) join(set);
  for (const set of duplicates.copies)
    if (!set.some(({ document }) => stationery.has(document.id))) join(set.map(({ id }) => id));
  for (const { from, to, sure } of links) if (sure && !hubs.has(from) && !hubs.has(to)) join([from, to]);

  const members = [...store.documents.filter(({ isBook }) => !isBook), ...records.filter(isRow)];
  return Array.from(sets.groups(members), (group) => toCase(group, key)).sort((a, b) =>
    compareText(a.id, b.id),
  );
}

/** A case is named after its oldest member, so that later papers join it without renaming it. */
function toCase(members: Member[], key: Uint8Array): Case {
  const timings = members.map(timingOf);
  const dates = timings.flatMap(({ begun, date }) => [begun, date]);
  const first = earliest(timings.map(({ begun, date }) => begun ?? date));
  // These names stay the same from batch to batch, and documents sort before rows.
  const [name] = timings
    .filter(({ begun, date }) => (begun ?? date) === first)
    .map(({ member }) => (member instanceof LinkDocument ? `0 ${member.id}` : `1 ${member.rowName}`))
    .sort();
  return {
    id: keyedId('case', key, `${first ?? '9999-99-99'} ${name}`),
    documents: members.filter((member) => member instanceof LinkDocument).map(({ id }) => id),
    records: members.filter((member) => !(member instanceof LinkDocument)).map(({ id }) => id),
    start: earliest(dates),
    end: latest(dates),
    ...(!dates.some(Boolean) && timings.some(({ misdated }) => misdated) && { misdated: true }),
  };
}

function timingOf(member: Member): { member: Member; begun?: IsoDate; date?: IsoDate; misdated: boolean } {
  if (member instanceof LinkDocument) {
    const { begun, notBefore, misdated } = member.details;
    return { member, begun, date: member.date ?? notBefore, misdated };
  }
  return { member, date: member.misdated ? undefined : member.date, misdated: member.misdated };
}

/**
 * The ids of logos and standard terms that are attached to unrelated messages. Their copies must not join those
 * messages' cases.
 */
function stationeryOf({ store, duplicates: { sets } }: LinkContext): Set<string> {
  const isStationery = (documents: string[]): boolean => {
    const copies = documents.flatMap((id) => store.document(id) ?? []);
    const carriers = unique(
      copies.flatMap(({ parentId }) => store.document(parentId)?.details.envelope?.subject ?? []),
    );
    const isWork = copies.some(
      (copy) =>
        copy.isMessage ||
        copy.details.fingerprint.tabular ||
        copy.records.some(({ type }) => type?.commercial),
    );
    return carriers.length > (isWork ? MOST_SPOKES * 4 : 2);
  };
  return new Set(sets.flatMap(({ documents }) => (isStationery(documents) ? documents : [])));
}
