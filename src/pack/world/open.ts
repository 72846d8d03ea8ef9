import { DOMAINS } from '../../domains/index.js';
import { World } from '../../runtime/world/world.js';

/** A world in which every domain's tasks can be played. */
export const openWorld = (file: string): World => new World(file, DOMAINS.tools);
