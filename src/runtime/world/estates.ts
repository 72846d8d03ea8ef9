import { perObject, remembering } from '../../model/collections.js';
import type { World } from './world.js';

const MOST_REMEMBERED = 100_000;
const estatesIn = perObject((world: World) =>
  remembering((document) => world.meta(estateKey(document)), MOST_REMEMBERED),
);

/** Where a world of several estates notes a document's own, among its meta keys. */
export const estateKey = (document: string): string => `estate/${document}`;

export function estateOf(world: World, document: string): string | undefined {
  return estatesIn(world)(document);
}
