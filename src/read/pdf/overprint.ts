import type { Run } from './runs.js';

/**
 * Some printer drivers make bold type by drawing each letter several times before the next. pdf.js then ends a
 * run at each step back, so "150" comes as "1", "15", "50", "0". This puts such chains together again.
 */
export function joinRestruck(runs: Run[]): Run[] {
  const chains: Run[][] = [];
  for (const run of runs) {
    const chain = chains.at(-1);
    const before = chain?.at(-1);
    if (chain && before && restrikes(before, run)) chain.push(run);
    else chains.push([run]);
  }
  return chains.flatMap(struckOnce);
}

function restrikes(before: Run, run: Run): boolean {
  const overlap = (before.width - distance(before, run)) / run.size;
  return before.text.at(-1) === run.text[0] && overlap > 0.15 && overlap < 1.05 && run.size === before.size;
}

function struckOnce(chain: Run[]): Run[] {
  const [first, last] = [chain[0], chain.at(-1)];
  const strikes = 1 + chain.findIndex((run, index) => index > 0 && run.text.length > 1);
  if (!first || !last || chain.length < 3 || strikes < 2) return chain;
  const repeated = new RegExp(`(\\S)\\1{${strikes - 1}}`, 'g');
  const drawn = chain.map((run) => run.text).join('');
  if (drawn.replace(repeated, '').trim()) return chain;
  return [{ ...first, text: drawn.replace(repeated, '$1'), width: distance(first, last) + last.width }];
}

function distance(a: Run, b: Run): number {
  return Math.hypot(b.origin[0] - a.origin[0], b.origin[1] - a.origin[1]);
}
