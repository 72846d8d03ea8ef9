import type { LinkBases, LinkTypes } from './catalogue.js';
import type { IsoDate } from './dates.js';
import type { Money } from './money.js';

// Everything here is ids, dates and amounts, so it crosses the wall unchanged.

export interface Party {
  id: string;
  /** The organisation whose folder this is. */
  own: boolean;
  mentions: { record: string; role: string }[];
  /** Whether the training half names it. It is set where `mentions` are only those of one part of a half. */
  trained?: boolean;
  /** Some of its work lies in another part of the half, so the lists of this one do not give its whole account. */
  isPartial?: boolean;
}

export type LinkType = keyof LinkTypes;
export type LinkBasis = keyof LinkBases;

export interface Link {
  type: LinkType;
  from: string;
  to: string;
  basis: LinkBasis;
  /** False when a rival fits too. An unsure link makes no task. */
  sure: boolean;
  /** The part of the amount of `from` that goes to `to`. */
  amount?: Money;
  /** The records where people wrote the link down, if not its own ends. A task about it hides them. */
  shownBy: string[];
}

/** Documents that say the same thing. The first one stands for the rest in links. */
export interface DuplicateSet {
  /** Equal bytes; the same paper in another format, scan or resend; or states of one workbook, oldest first. */
  relation: 'identical' | 'twin' | 'version';
  documents: string[];
}

/** One piece of work. Books that run through the year belong to none: their rows do, as `records`. */
export interface Case {
  id: string;
  documents: string[];
  records: string[];
  start?: IsoDate;
  end?: IsoDate;
  /** It has dates, but only strays, so it cannot be placed on either side of the cut. */
  misdated?: true;
}

export interface Linkage {
  parties: Party[];
  links: Link[];
  duplicates: DuplicateSet[];
  /** Message documents, oldest first. */
  threads: string[][];
  cases: Case[];
}

/** A linkage that need not be in memory. Each list can be walked more than once. */
export type StreamedLinkage = { [List in keyof Linkage]: Iterable<Linkage[List][number]> };

export const SPLITS = ['train', 'heldout'] as const;
export type Split = (typeof SPLITS)[number];

/** A `straddler` spans the cut or may do so, and a `bridge` joins cases of both sides. Neither makes a task. */
export type Side = Split | 'straddler' | 'bridge';

export interface SplitPlan {
  /** The first held-out day. Left out when nothing is dated. */
  cut?: IsoDate;
  /** By case id. */
  sides: Record<string, Side>;
}
