import type { Revision } from './revision.js';

/** A plain-text book keeps to the directives of the books that include it. */
export const followIncludes: Revision = () => [];
