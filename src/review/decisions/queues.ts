import type { TermQueue } from './index-writer.js';

/** From this risk on, the report says how many terms nobody has looked at. */
export const HIGH_RISK = 60;

/** The kinds of slot whose decision takes a term out of a queue. */
export const SETTLING_SLOTS: Record<TermQueue, string[]> = {
  standing: ['term', 'standing'],
  replaced: ['term', 'merge', 'replaced'],
};

/** The doubt from which a replaced name is shown as a likely false hit. */
export const LIKELY_FALSE_HIT = 70;
