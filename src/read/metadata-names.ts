import { unique } from '../model/collections.js';
import { oneLine } from './content-builder.js';
import type { Reading } from './reader.js';

export function metadataNames(found: (string | undefined)[]): Pick<Reading, 'metadataNames'> {
  const names = unique(found.map((name) => oneLine(name ?? ''))).filter((name) => /\p{L}/u.test(name));
  return names.length > 0 ? { metadataNames: names } : {};
}
