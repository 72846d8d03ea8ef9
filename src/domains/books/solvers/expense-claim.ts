import { unique } from '../../../model/collections.js';

const FEWEST_FOR_A_HABIT = 2;

export interface Claimed {
  minor: number;
  category?: string;
}

/** An earlier receipt, and what was claimed for it if anything was. */
export interface ClaimPrecedent {
  merchant: string;
  total: number;
  claimed?: Claimed;
}

/** What earlier claims say about a receipt: its merchant gives the category, and the category may have a limit. */
export function solveClaim(
  { merchant, total }: Omit<ClaimPrecedent, 'claimed'>,
  earlier: readonly ClaimPrecedent[],
): Claimed | 'private' | undefined {
  const same = earlier.filter((precedent) => precedent.merchant === merchant);
  if (same.every(({ claimed }) => !claimed)) return same.length >= FEWEST_FOR_A_HABIT ? 'private' : undefined;
  const [category, ...rivals] = unique(same.map(({ claimed }) => claimed?.category));
  if (rivals.length > 0 || same.some(({ claimed }) => !claimed)) return undefined;

  const peers = earlier.flatMap(({ total: spent, claimed }) =>
    claimed && claimed.category === category ? [{ spent, minor: claimed.minor }] : [],
  );
  const cut = peers.filter(({ spent, minor }) => minor < spent).map(({ minor }) => minor);
  const limit = Math.min(...cut);
  if (peers.some(({ minor }) => minor > limit)) return undefined;
  if (total <= limit) return { minor: total, category };
  return cut.length >= FEWEST_FOR_A_HABIT ? { minor: limit, category } : undefined;
}
