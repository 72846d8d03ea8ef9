import type { IsoDate } from './dates.js';
import type { Money } from './money.js';

// Everything here is ids, dates and amounts, so it crosses the wall unchanged.

export interface Party {
  id: string;
  /** The organisation whose folder this is. */
  own: boolean;
  mentions: { record: string; role: 'seller' | 'buyer' | 'party' }[];
}

/** Each reads "`from` … `to`", between record ids. */
export type LinkType =
  | 'pays' // a bank line, or a posting on a party's account, settles an invoice, a credit note or such a posting
  | 'books' // a posting is a line of the journal entry for a trade record or a bank line
  | 'registers' // a list row logs a trade record
  | 'credits' // a credit note corrects an invoice
  | 'bills' // an invoice charges for an order, a quote or a delivery
  | 'delivers' // a delivery note fulfils an order
  | 'announces'; // a remittance explains a bank line

/** Who says so. All but `matcher` are something that people wrote down. */
export type LinkBasis = 'clearing' | 'remittance' | 'register' | 'reference' | 'reviewer' | 'matcher';

export interface Link {
  type: LinkType;
  from: string;
  to: string;
  basis: LinkBasis;
  /** False when a rival fits too. An unsure link makes no task. */
  sure: boolean;
  /** For `pays`: the part of the payment that goes to `to`; positive, but negative for a netted credit. */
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
