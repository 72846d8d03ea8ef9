/** Under this many independent cases, a score on the held-out half says little. */
export const FEWEST_CASES = 30;

export function figure(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${figure(count)} ${count === 1 ? noun : plural}`;
}

export function outOf(part: number, whole: number): string {
  return `${figure(part)} of ${figure(whole)}`;
}

export function wholePercent(rate: number): string {
  return `${Math.round(rate * 100)}%`;
}

/** Never rounds to all or none unless it is. */
function percent(share: number): string {
  if (share === 0 || share === 1) return `${share * 100}%`;
  return `${Math.min(99.9, Math.max(0.1, share * 100)).toFixed(1)}%`;
}

export function share(part: number, whole: number): string {
  return whole === 0 ? outOf(part, whole) : `${outOf(part, whole)} (${percent(part / whole)})`;
}

/** Wilson's 95% interval, which stays true near 100% and for few trials. */
export function interval(successes: number, trials: number): [low: number, high: number] {
  const z = 1.959964;
  const centre = successes + (z * z) / 2;
  const spread = z * Math.sqrt((successes * (trials - successes)) / trials + (z * z) / 4);
  const scale = trials + z * z;
  return [
    successes === 0 ? 0 : (centre - spread) / scale,
    successes === trials ? 1 : (centre + spread) / scale,
  ];
}

export function intervalInWords(successes: number, trials: number): string {
  return interval(successes, trials).map(percent).join(' to ');
}

/** Largest first. */
export function ranked(counts: Partial<Record<string, number>>): [string, number][] {
  return Object.entries(counts)
    .map(([name, count = 0]): [string, number] => [name, count])
    .sort((a, b) => b[1] - a[1]);
}
