import type { Revision } from './revision.js';

/** A table takes the reading under which its rows match another book. */
export const matchOtherBooks: Revision = () => [];
