/** The most by which a channel may differ, of 255, for the eye to see no edge. */
const UNSEEN_DIFFERENCE = 12;

/** Whether text of one colour is lost on a ground of the other. Both are `#rrggbb`, or undefined if unknown. */
export function areAlike(ink: string | undefined, ground: string | undefined): boolean {
  if (ink === undefined || ground === undefined) return false;
  const first = Number.parseInt(ink.slice(1), 16);
  const second = Number.parseInt(ground.slice(1), 16);
  if (Number.isNaN(first + second)) return false;
  for (let shift = 0; shift <= 16; shift += 8)
    if (Math.abs(((first >> shift) & 255) - ((second >> shift) & 255)) > UNSEEN_DIFFERENCE) return false;
  return true;
}
