import { DOMAINS } from '../../domains/index.js';
import type { TimeWindow } from '../../model/task.js';
import { World } from '../../runtime/world/world.js';

/** A world in which every domain's tasks can be played. */
export const openWorld = (file: string, window?: TimeWindow): World => new World(file, DOMAINS.tools, window);
