import { groupBy } from '../../../model/collections.js';
import { daysBetween, type IsoDate } from '../../../model/dates.js';

/**
 * Gives a search for the item that is nearest to a day, which costs the number of days and not of items.
 * Of equally near ones the earlier in `items` wins, and an undated one is further than any other.
 */
export function nearestByDay<Item>(
  items: readonly Item[],
  dayOf: (item: Item) => IsoDate | undefined,
): (day: IsoDate | undefined, accepts?: (item: Item) => boolean) => Item | undefined {
  const days = [...groupBy(items.entries(), ([, item]) => dayOf(item) ?? '')];
  return (day, accepts = () => true) => {
    let best: { away: number; position: number; item: Item } | undefined;
    for (const [other, members] of days) {
      const away = day && other ? Math.abs(daysBetween(day, other)) : Number.MAX_SAFE_INTEGER;
      if (best && away > best.away) continue;
      const first = members.find(([, item]) => accepts(item));
      if (first && (!best || away < best.away || first[0] < best.position))
        best = { away, position: first[0], item: first[1] };
    }
    return best?.item;
  };
}
