import { groupBy, unique } from '../../../model/collections.js';

const FEWEST_PARTIES = 8;
const SUBCATEGORY = /^(.+):([^:]+)$/;

/** A line's category, and whether the line says in words of its own whom or what it was for. */
interface Tagged {
  category: string;
  isWorded: boolean;
}

/**
 * Some books name the payer nowhere but in the category, as in `dues:ann`. Such a heading has more parts under it
 * than the rest of the book has categories. Gives a function from such a category to its party.
 */
export function partyTagsAmong(lines: readonly Tagged[]): (category: string) => string | undefined {
  const distinct = (some: readonly Tagged[]): number => unique(some.map(({ category }) => category)).length;
  const least = Math.max(FEWEST_PARTIES, distinct(lines) / 2);
  const headings = new Set(
    [...groupBy(lines, ({ category }) => SUBCATEGORY.exec(category)?.[1])]
      .filter(
        ([, own]) => distinct(own) >= least && own.filter(({ isWorded }) => isWorded).length < own.length / 2,
      )
      .map(([heading]) => heading),
  );
  return (category) => {
    const [, heading = '', party] = SUBCATEGORY.exec(category) ?? [];
    return headings.has(heading) ? party : undefined;
  };
}
