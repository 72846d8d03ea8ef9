import type { World } from './world.js';

const MOST_REMEMBERED = 100_000;
const remembered = new WeakMap<World, Map<string, string | undefined>>();

/** Where a world of several estates notes a document's own, among its meta keys. */
export const estateKey = (document: string): string => `estate/${document}`;

export function estateOf(world: World, document: string): string | undefined {
  const known = remembered.get(world) ?? new Map<string, string | undefined>();
  if (known.has(document)) return known.get(document);
  if (known.size >= MOST_REMEMBERED) known.clear();
  const estate = world.meta(estateKey(document));
  remembered.set(world, known.set(document, estate));
  return estate;
}
