const ALPHA = 0.05;

/** The chance of at most `misses` in `trials`. Terms are built up as logarithms, since the first can underflow. */
function chanceOfAtMost(misses: number, trials: number, rate: number): number {
  let term = trials * Math.log1p(-rate);
  let chance = Math.exp(term);
  for (let count = 1; count <= misses; count++) {
    term += Math.log((trials - count + 1) / count) + Math.log(rate) - Math.log1p(-rate);
    chance += Math.exp(term);
  }
  return chance;
}

/** Clopper and Pearson's exact one-sided 95% bound on a rate, rounded up to six places. */
export function upperBound(misses: number, trials: number): number {
  if (misses >= trials) return 1;
  let [low, high] = [misses / trials, 1];
  while (high - low > 1e-10) {
    const middle = (low + high) / 2;
    if (chanceOfAtMost(misses, trials, middle) > ALPHA) low = middle;
    else high = middle;
  }
  return Math.ceil(high * 1e6) / 1e6;
}

/** A bound is never rounded down. */
export function boundInPercent(bound: number): string {
  return `${(Math.ceil(bound * 1000 - 1e-6) / 10).toFixed(1)}%`;
}

/** With no miss in this many passages, at most 5% of all passages hold one. */
export const FEWEST_CLEAN = 60;
