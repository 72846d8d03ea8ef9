import { lazy, packageFile } from './package-data.js';
import { fold } from './tokens.js';

const words = lazy(() => new Set(fold(packageFile('an-array-of-french-words').toString()).match(/[a-z-]+/g)));

export function isFrench(key: string): boolean {
  return words().has(key);
}
