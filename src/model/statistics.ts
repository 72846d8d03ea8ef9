/** The value below which `share` of the values lie, or 0 if there are none. `round` chooses between two. */
export function quantile(values: number[], share: number, round = Math.floor): number {
  return values.toSorted((a, b) => a - b)[round((values.length - 1) * share)] ?? 0;
}

/** Of an even count it is the lower of the two in the middle, or the higher with `Math.ceil`. */
export function median(values: number[], round = Math.floor): number {
  return quantile(values, 0.5, round);
}
