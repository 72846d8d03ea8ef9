import { z } from 'zod';
import type { Catalogue } from '../model/catalogue.js';
import { groupBy, unique } from '../model/collections.js';
import { type IsoDate, isIsoDate } from '../model/dates.js';
import { keyedId } from '../model/ids.js';
import type { Case, Linkage, Side, SplitPlan } from '../model/linkage.js';
import { rowNames } from './duplicates/rows.js';
import { isRow, type LinkInput, placeRecords } from './input.js';
import { firstAtLeast } from './matching/sorted.js';

export const storedSplitSchema = z.object({
  version: z.literal(1),
  cut: z.string().refine(isIsoDate).optional(),
  /** By a keyed name of each document and row, since cases merge and are renamed as a folder grows. */
  members: z.record(z.string(), z.enum(['train', 'heldout', 'straddler', 'bridge'])),
});
export type StoredSplit = z.infer<typeof storedSplitSchema>;

export interface SplitOptions {
  key: Uint8Array;
  heldOutShare: number;
  distress?: IsoDate;
  earlier?: StoredSplit;
}

export function planSplit(
  inputs: LinkInput[],
  { cases }: Linkage,
  options: SplitOptions,
  catalogue: Catalogue,
): { plan: SplitPlan; stored: StoredSplit } {
  const cut = options.earlier?.cut ?? chooseCut(cases, options);
  const earlier = options.earlier?.members ?? {};
  const members = { ...earlier };
  const namesOf = memberNames(inputs, cases, options.key, catalogue);
  const sides: Record<string, Side> = {};
  for (const found of cases) {
    const names = namesOf(found);
    const side =
      storedSide(unique(names.flatMap((name) => earlier[name] ?? []))) ?? freshSide(found, cut, options);
    sides[found.id] = side;
    // Once its date is put right, it takes the side that the date gives it.
    if (!found.misdated) for (const name of names) members[name] ??= side;
  }
  return { plan: { cut, sides }, stored: { version: 1, cut, members } };
}

/** The day that holds out the share nearest to the one asked for, among cases that are over before any distress. */
function chooseCut(cases: readonly Case[], { heldOutShare, distress }: SplitOptions): IsoDate | undefined {
  if (heldOutShare <= 0 || heldOutShare >= 1) return undefined;
  const dated = cases.flatMap(({ start, end }) => (start && end ? [{ start, end }] : []));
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
  { id, start, end, misdated }: Case,
  cut: IsoDate | undefined,
  { key, heldOutShare }: SplitOptions,
): Side {
  if (misdated) return 'straddler';
  if (cut && start && end) return end < cut ? 'train' : start >= cut ? 'heldout' : 'straddler';
  const draw = Number.parseInt(keyedId('side', key, id).slice(-8), 16) / 2 ** 32;
  return draw < heldOutShare ? 'heldout' : 'train';
}

/** A document is known again by its id or, if it was moved, by its bytes; a row by what it says. */
function memberNames(
  inputs: LinkInput[],
  cases: readonly Case[],
  key: Uint8Array,
  catalogue: Catalogue,
): (found: Case) => string[] {
  const rows = rowNames(placeRecords(inputs, catalogue).filter(isRow));
  const hashes = new Map(inputs.map(({ id, hash }) => [id, hash]));
  const holders = groupBy(
    cases.flatMap(({ documents }) => unique(documents.map((id) => hashes.get(id)))),
    (hash) => hash,
  );
  const ownBytes = (id: string): string[] => {
    const hash = hashes.get(id);
    return hash && holders.get(hash)?.length === 1 ? [hash] : [];
  };
  return ({ documents, records }) =>
    [...documents, ...documents.flatMap(ownBytes), ...records.map((id) => rows.get(id) ?? id)].map((name) =>
      keyedId('m', key, name),
    );
}
