import { shared } from './shared.js';

function stepsOf(hash: string): string[] {
  try {
    return hash.slice(2).split('/').filter(Boolean).map(decodeURIComponent);
  } catch {
    return [];
  }
}

const steps = shared(stepsOf(location.hash));
addEventListener('hashchange', () => steps.set(stepsOf(location.hash)));

export const usePath: () => string[] = steps.use;

/** A browser keeps addresses in its history, so a step is an id and never a name. */
export function href(...path: (string | number)[]): string {
  return `#/${path.map(encodeURIComponent).join('/')}`;
}

export function go(...path: (string | number)[]): void {
  location.hash = href(...path);
}
