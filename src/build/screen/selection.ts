import type { Entry } from '../../model/private/entry.js';
import type { Exclusion } from '../scope/files.js';

/** Which of an estate's documents are delivered, and why the others are not. A stage that withholds gives a new one. */
export interface Selection {
  readonly kept: readonly Entry[];
  readonly excluded: ReadonlyMap<Entry, Exclusion>;
}

export function withhold(selection: Selection, more: Iterable<readonly [Entry, Exclusion]>): Selection {
  const excluded = new Map([...selection.excluded, ...more]);
  return { kept: selection.kept.filter((entry) => !excluded.has(entry)), excluded };
}

/** The nearest message that holds it and is itself delivered. An archive in between is passed over. */
export function parentOf({ excluded }: Selection, entry: Entry): Entry | undefined {
  let { holder } = entry;
  while (holder && excluded.has(holder)) holder = holder.holder;
  return holder;
}
