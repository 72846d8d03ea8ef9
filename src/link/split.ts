import { firstAtLeast, flatMapped, tally, unique } from '../model/collections.js';
import type { IsoDate } from '../model/dates.js';
import { keyedId } from '../model/ids.js';
import type { Case, Side, SplitPlan } from '../model/linkage.js';
import type { LinkStore } from './store/index.js';

/** What the split needs of a case. */
export interface NamedCase extends Pick<Case, 'id' | 'start' | 'end' | 'misdated'> {
  /** A keyed name for each document and row. Sides are stored by these, since cases merge and are renamed as a folder grows. */
  names: string[];
}

export interface SplitOptions {
  key: Uint8Array;
  heldOutShare: number;
  distress?: IsoDate;
  earlier?: { cut?: IsoDate; members: Iterable<[name: string, Side]> };
}

/** `added` has the members that later batches must know besides the earlier ones, in order to keep this split. */
export function planSplit(
  cases: Iterable<NamedCase>,
  options: SplitOptions,
): { plan: SplitPlan; added: Map<string, Side> } {
  const cut = options.earlier?.cut ?? chooseCut(cases, options);
  const earlier = new Map(options.earlier?.members);
  const added = new Map<string, Side>();
  const sides: Record<string, Side> = {};
  for (const found of cases) {
    const side =
      storedSide(unique(found.names.flatMap((name) => earlier.get(name) ?? []))) ??
      freshSide(found, cut, options);
    sides[found.id] = side;
    // Once its date is put right, it takes the side that the date gives it.
    if (found.misdated) continue;
    for (const name of found.names) if (!earlier.has(name) && !added.has(name)) added.set(name, side);
  }
  return { plan: { cut, sides }, added };
}

/** The day that holds out the share nearest to the one asked for, among cases that are over before any distress. */
function chooseCut(
  cases: Iterable<NamedCase>,
  { heldOutShare, distress }: SplitOptions,
): IsoDate | undefined {
  if (heldOutShare <= 0 || heldOutShare >= 1) return undefined;
  const dated = [...flatMapped(cases, ({ start, end }) => (start && end ? [{ start, end }] : []))];
  const sound = dated.filter(({ end }) => !distress || end < distress);
  const counted = sound.length > 0 ? sound : dated;
  const starts = counted.map(({ start }) => start).sort();
  const ends = counted.map(({ end }) => end).sort();
  let best: { cut: IsoDate; miss: number } | undefined;
  for (const cut of unique(starts)) {
    const train = firstAtLeast(ends, cut, (day) => day);
    const heldOut = starts.length - firstAtLeast(starts, cut, (day) => day);
    const miss = Math.abs(heldOut / (heldOut + train) - heldOutShare);
    if (train > 0 && (!best || miss < best.miss)) best = { cut, miss };
  }
  return best?.cut;
}

function storedSide(sides: Side[]): Side | undefined {
  if (sides.length <= 1) return sides[0];
  // Part of a straddler was delivered for training, so a held-out case that merges with one is no longer unseen.
  return sides.includes('heldout') || sides.includes('bridge') ? 'bridge' : 'straddler';
}

function freshSide(
  { id, start, end, misdated }: NamedCase,
  cut: IsoDate | undefined,
  { key, heldOutShare }: SplitOptions,
): Side {
  if (misdated) return 'straddler';
  if (cut && start && end) return end < cut ? 'train' : start >= cut ? 'heldout' : 'straddler';
  const draw = Number.parseInt(keyedId('side', key, id).slice(-8), 16) / 2 ** 32;
  return draw < heldOutShare ? 'heldout' : 'train';
}

/** A document is known again by its id or, if it was moved, by its bytes; a row by what it says. */
export function nameMembers(cases: readonly Case[], store: LinkStore, key: Uint8Array): Iterable<NamedCase> {
  const hashOf = (id: string): string => store.document(id)?.details.hash ?? '';
  const holders = tally(flatMapped(cases, ({ documents }) => unique(documents.map(hashOf))));
  return flatMapped(cases, ({ id, start, end, misdated, documents, records }) => {
    const ownBytes = documents.map(hashOf).filter((hash) => hash && holders.get(hash) === 1);
    const rows = records.map((row) => store.record(row)?.rowName ?? row);
    const names = [...documents, ...ownBytes, ...rows].map((name) => keyedId('m', key, name));
    return [{ id, start, end, misdated, names }];
  });
}
