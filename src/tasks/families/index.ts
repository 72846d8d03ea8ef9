import type { Family } from '../family.js';
import { curiosity, toolGraph } from '../generate/index.js';

/** The families that belong to no domain. */
export const GENERAL_FAMILIES: readonly Family[] = [toolGraph, curiosity];
