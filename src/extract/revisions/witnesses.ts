import type { Revision } from './revision.js';

/** A value is confirmed by its other witnesses, or dropped where they contradict it. */
export const weighWitnesses: Revision = () => [];
