import { statSync } from 'node:fs';
import type { Episode } from './episode.js';
import type { KeyedTask } from './half-files.js';
import type { World } from './world/world.js';

/** What another thread needs in order to open the same world. */
export interface WorldSource {
  /** The module that such a thread runs. It knows the domains' tools, which the runtime does not. */
  entry: string;
  file: string;
  /** A build can put another pack in this one's place while it is served. */
  identity: string;
}

/** What an episode was started from. */
export interface Origin extends KeyedTask {
  world: World;
  source: WorldSource;
}

/** It is kept beside the episodes and not on them, since it holds their keys. */
export const originOf = new WeakMap<Episode, Origin>();

export function identityOf(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  return `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`;
}
