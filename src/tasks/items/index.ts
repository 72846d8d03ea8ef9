// All that a family needs to state its items.
export type { MiningContext } from '../family.js';
export { stableGroupsOf, type Window, windowsOf, withOpeningHalved } from '../windows.js';
export * from './item.js';
export * from './places.js';
export { factFamily, worklistOf } from './worklist.js';
