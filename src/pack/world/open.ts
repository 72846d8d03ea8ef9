import { DOMAINS } from '../../domains/index.js';
import type { Narrowing } from '../../runtime/world/window.js';
import { World } from '../../runtime/world/world.js';

/** A world in which every domain's tasks can be played. */
export const openWorld = (file: string, narrowing?: Narrowing): World =>
  new World(file, DOMAINS.tools, narrowing);
