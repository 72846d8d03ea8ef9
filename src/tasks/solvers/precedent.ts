import { unique } from '../../model/collections.js';

const FEWEST_FOR_A_CLUE = 2;

export interface Precedent {
  label: string;
  /** What can be seen of it without its label: its other cells, the words of its description. */
  clues: ReadonlySet<string>;
}

/**
 * The label that a party's earlier lines give a new one, with the lines that show it. If they differ among
 * themselves, each clue that has only ever gone with one label votes, and the votes must agree.
 */
export function solveByPrecedent<P extends Precedent>(
  clues: ReadonlySet<string>,
  earlier: readonly P[],
): { label: string; basis: P[] } | undefined {
  const agreed = (group: readonly P[]): string | undefined => {
    const labels = unique(group.map(({ label }) => label));
    return labels.length === 1 ? labels[0] : undefined;
  };
  const voters = agreed(earlier)
    ? earlier
    : [...clues].flatMap((clue) => {
        const sharing = earlier.filter((precedent) => precedent.clues.has(clue));
        return sharing.length >= FEWEST_FOR_A_CLUE && agreed(sharing) ? sharing : [];
      });
  const label = agreed(voters);
  return label === undefined ? undefined : { label, basis: unique(voters).slice(-FEWEST_FOR_A_CLUE) };
}
