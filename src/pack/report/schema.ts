import { z } from 'zod';
import { SPLITS } from '../../model/linkage.js';
import { halfSummarySchema } from '../../tasks/summary.js';
import { termsSchema } from '../manifest.js';
import { reviewSchema } from './review.js';
import { signoffSchema } from './signoff.js';

export const REPORT_VERSION = 1;

/** Why a document is not in a pack, in words that quote nothing. */
export const EXCLUSION_CAUSES = {
  'out-of-scope': "Outside the consent's scope",
  withdrawn: 'Withdrawn',
  sensitive: 'Withheld as sensitive',
  'sensitive-thread': 'Withheld with a sensitive thread or copy',
  pay: "Withheld for people's pay",
  language: 'In a language without a word list',
  'partly-read': 'Withheld as only partly read',
  rescan: 'Withheld by the rescan',
  figures: 'Withheld because a date or amount changed',
  reviewer: 'Withheld by a reviewer',
  split: 'Left out by the split',
  reenactment: "A re-enactment's brief or later state",
  container: 'An archive or mailbox, opened for what it holds',
  empty: 'No text',
  'not-a-document': 'A link or a system file',
  unsupported: 'A format that is not read',
  unreadable: 'Damaged, locked or over a limit',
} as const;
export type ExclusionCause = keyof typeof EXCLUSION_CAUSES;

const count = z.int().nonnegative();
const counts = z.record(z.string(), count);
const cause = z.enum(Object.keys(EXCLUSION_CAUSES) as ExclusionCause[]);
const causes = z.partialRecord(cause, count);

const loss = z.object({ documents: count, lines: count });

/** Money lines are counted from the text alone, once for all copies of a document. */
const moneySchema = z.object({
  lines: count,
  /** Of `lines`, those that became records. */
  recorded: count,
  /** Of `recorded`, those that count as part of an invoice or receipt that was read. */
  inPapers: count,
  /** Of `recorded`, those in delivered documents. */
  delivered: count,
  /** Books that gave no record, and those that gave some, with the lines that gave none. */
  unread: loss,
  partlyRead: loss,
  /** Of those two, what a better reading alone would bring back, since it is delivered. */
  recoverable: loss,
  /** Files of a kind that holds books, which could not be opened. Their lines are not counted. */
  unopened: count,
  /** Books that are not delivered, with all their lines, by cause. */
  withheld: z.partialRecord(cause, loss),
});
export type MoneyFacts = z.infer<typeof moneySchema>;

/** One model's results on a family's tasks or, with `setting`, on those that have one level of it. */
const passRateSchema = z.object({
  split: z.enum(SPLITS),
  model: z.string(),
  family: z.string(),
  setting: z.string().optional(),
  level: z.union([z.string(), z.number()]).optional(),
  tasks: z.int().min(1),
  rollouts: z.int().min(1),
  passes: z.int().min(0),
  /** The mean of the tasks' own pass rates. */
  rate: z.number().min(0).max(1),
});
export type PassRate = z.infer<typeof passRateSchema>;

export const reportSchema = z.object({
  version: z.literal(REPORT_VERSION),
  verdict: z.enum(['proven', 'no-tasks']),
  tool: z.object({ name: z.literal('deskwork'), version: z.string() }),
  recipe: z.object({
    name: z.string(),
    heldOutShare: z.number(),
    ocrEngine: z.string(),
    /** The kinds of model that took part, besides OCR. */
    models: z.array(z.string()),
    alwaysReplace: count,
    neverReplace: count,
  }),
  rights: termsSchema.extend({
    source: z.string(),
    /** The grantor's word, which nothing here tests. Left out where they did not say. */
    neverOnline: z.boolean().optional(),
    /** Whether the consent records each of these. */
    recorded: z.object({ signedPaper: z.boolean(), lawfulBasis: z.boolean(), notice: z.boolean() }),
  }),
  /** `documents` = `used` + `duplicates` + all of `excluded` + all of `unreadable`. */
  intake: z.object({
    files: count,
    /** Files, and the attachments and members that they hold. */
    documents: count,
    used: count,
    /** Exact copies of a used document. They are delivered too. */
    duplicates: count,
    excluded: causes,
    unreadable: causes,
    /** Of the delivered documents. */
    partlyRead: count,
    /** Invoices, bank lines, postings and the like, and the delivered documents that hold any. */
    records: z.object({ total: count, documents: count }).optional(),
    /** Left out by releases that did not count them. */
    money: moneySchema.optional(),
    kinds: counts,
    formats: counts,
    /** Delivered documents by the month of their own date, YYYY-MM. A book counts in each month of its rows. */
    months: counts,
  }),
  halves: z.array(halfSummarySchema),
  split: z.object({
    /** It rises with each `--new-split`. Held-out halves of lower numbers are retired. */
    generation: count,
    cut: z.iso.date().optional(),
    cases: z.object({ train: count, heldout: count, straddler: count, bridge: count }),
    canary: z.string().optional(),
    /** Left out when the pack has only one half. */
    overlap: z.object({ subjects: count, readableInTraining: count }).optional(),
    /** On the held-out half, a policy that only remembers the training answers. Left out when it did not run. */
    memorised: z.object({ tasks: count, solved: count, meanReward: z.number() }).optional(),
  }),
  privacy: z.object({
    replacements: counts,
    words: count,
    wordsReplaced: count,
    payMergedDocuments: count,
    reissuedSurrogates: count,
    /** Documents whose dates and amounts were compared before and after replacement. */
    figuresCompared: count.optional(),
    /** Identifiers planted in copies of `documents` of the batch's own. Left out when none could be. */
    planted: z
      .object({
        documents: count,
        types: z.array(
          z.object({
            type: z.string(),
            planted: count,
            found: count,
            places: z.array(z.object({ place: z.string(), planted: count, found: count })).optional(),
          }),
        ),
      })
      .optional(),
  }),
  /** Left out by releases that recorded none. */
  signoff: signoffSchema.optional(),
  /** Left out by versions without the workbench. */
  review: reviewSchema.optional(),
  /** Only in a measured or evolved pack. Each family's levels are in order. */
  measured: z.array(passRateSchema).optional(),
  /** SHA-256 of each half's files. */
  outputs: z.record(z.string(), z.string()),
  notRun: z.array(z.string()),
  limits: z.array(z.string()),
});
export type Report = z.infer<typeof reportSchema>;
