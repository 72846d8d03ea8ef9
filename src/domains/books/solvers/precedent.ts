import { unique } from '../../../model/collections.js';

const FEWEST_FOR_A_CLUE = 2;

export interface Precedent {
  label: string;
  /** What can be seen of it without its label: its other cells, the words of its description. */
  clues: ReadonlySet<string>;
}

/**
 * The label that a party's earlier lines give a new one, with the lines that show it. If they differ among
 * themselves, each clue that has only ever gone with one label votes, and the votes must agree with each other and
 * with the lines that are most alike overall, since one clue may fit by chance.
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
  const likeness = earlier.map((precedent) => [...clues].filter((clue) => precedent.clues.has(clue)).length);
  const most = likeness.reduce((best, shared) => Math.max(best, shared), 0);
  const label = agreed([
    ...voters,
    ...(voters.length > 0 ? earlier.filter((_, at) => likeness[at] === most) : []),
  ]);
  return label === undefined ? undefined : { label, basis: unique(voters).slice(-FEWEST_FOR_A_CLUE) };
}
