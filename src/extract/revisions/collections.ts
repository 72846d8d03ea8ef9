import type { Revision } from './revision.js';

/** Files that each hold one record of the same shape are read alike. */
export const joinCollections: Revision = () => [];
