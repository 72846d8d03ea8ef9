import { z } from 'zod';
import { applicationSchema } from './application.js';
import { areaSchema } from './areas.js';
import { checkSchema } from './checks.js';
import { decoysSchema, derivationSchema } from './derivation.js';
import { deliverableSchema, editSchema, newFileSchema } from './job.js';
import { measuredSchema } from './measured.js';
import { readingSchema } from './walk.js';

export const ORIGINS = ['observed', 'derived', 'injected'] as const;
export type Origin = (typeof ORIGINS)[number];

export const DIFFICULTIES = ['easy', 'medium', 'hard'] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];

/** Cells that a view empties. With `keepFormulas`, only their saved results go. */
const blankSchema = areaSchema.extend({ document: z.string(), keepFormulas: z.literal(true).optional() });
export type Blank = z.infer<typeof blankSchema>;

/** From one day up to, but without, another. */
const timeWindowSchema = z.object({
  from: z.iso.date().optional(),
  until: z.iso.date().optional(),
  /** Long books, of which it has only the rows of those days. Any other document is in it whole or not at all. */
  books: z.array(z.string()).optional(),
  /** Which documents it has whatever their days. Without it, the workbooks. */
  keeps: z.enum(['none', 'all']).optional(),
});
export type TimeWindow = z.infer<typeof timeWindowSchema>;

/** Which part of the world an episode sees. */
const viewSchema = z.object({
  /** Only what was known before this day; undated documents then stay out. Without it, everything. */
  before: z.iso.date().optional(),
  /** Cells that people filled in later count only if filled before this day. Defaults to `before`. */
  filledBefore: z.iso.date().optional(),
  /** Documents and segments taken away. */
  hide: z.array(z.string()),
  /** Documents shown whatever their date. */
  show: z.array(z.string()),
  /** Documents shown whatever their date, without their folder or name. */
  inbox: z.array(z.string()),
  blank: z.array(blankSchema).optional(),
  /** Printed documents that can be seen only as images, and that no search finds. */
  pictures: z.array(z.string()).optional(),
  /** Tables that the world does not have. */
  files: z.array(newFileSchema).optional(),
  /** Changes to what is left, in order. */
  edits: z.array(editSchema).optional(),
  /** In a large half, only the documents and rows of these days, which are all that the task was made from. */
  window: timeWindowSchema.optional(),
  /** In a world of several estates, the one that it shows. */
  estate: z.string().optional(),
});
export type ViewSpec = z.infer<typeof viewSchema>;

const itemSchema = z.object({
  id: z.string(),
  /** What the clerk had in front of them. */
  facts: z.record(z.string(), z.string()),
  /** Of the amounts written for it. */
  currency: z.string().optional(),
});
export type QueueItem = z.infer<typeof itemSchema>;

const formFieldSchema = z.object({
  name: z.string(),
  type: z.enum(['text', 'date', 'amount']),
  description: z.string(),
});
export type FormField = z.infer<typeof formFieldSchema>;

const knobsSchema = z.record(z.string(), z.union([z.string(), z.number()]));
export type Knobs = z.infer<typeof knobsSchema>;

/** A line of `tasks.jsonl`. It holds no answer. */
export const taskSchema = z.object({
  id: z.string(),
  family: z.string(),
  /** Only in a pack of several estates. */
  estate: z.string().optional(),
  origin: z.enum(ORIGINS),
  difficulty: z.enum(DIFFICULTIES),
  /** Fewer than five items. */
  short: z.boolean(),
  brief: z.string(),
  tools: z.array(z.string()),
  subjects: z.array(z.string()),
  cases: z.array(z.string()),
  /** The queue. A job has none. */
  items: z.array(itemSchema),
  /** Only a job has this and the next three. */
  maker: z.string().optional(),
  /** The paths, in the job's folder, of the files that it hands in. */
  deliverables: z.array(z.string()).optional(),
  /** The same files, each with its document and its kind. */
  handIn: z.array(deliverableSchema).optional(),
  /** How the job was made. They hold no value of an answer. */
  settings: knobsSchema.optional(),
  /** What sort of work a job is, where one maker or proposer has several, such as `opening-balances`. */
  kind: z.string().optional(),
  /** By model, how often it was solved. Only `measure` and `evolve` write it. */
  measured: z.array(measuredSchema).optional(),
  /** Only a chain has these: the last day of each period. Its `view` is that of the first. */
  closes: z.array(z.iso.date()).min(2).optional(),
  view: viewSchema,
  /** The reason codes that `flag` takes, each with its meaning. */
  flagReasons: z.record(z.string(), z.string()),
  /** The columns that `append_row` takes. */
  form: z.array(formFieldSchema).optional(),
  /** Tables that are offered as typed tools, which `tools` then names. */
  applications: z.array(applicationSchema).optional(),
  /** What makes it harder or easier, for diagnosis. No tool shows them, and they hold no value of an answer. */
  knobs: knobsSchema.optional(),
  /** Only from version 1 of `evolve`: it was set aside for diagnosis, so nothing offers it for training. */
  arena: z.literal(true).optional(),
  /** Held-out only: an item's counterparty is nowhere in the training half. */
  unseenCounterparty: z.boolean().optional(),
  canary: z.string().optional(),
});
export type Task = z.infer<typeof taskSchema>;

const callSchema = z.object({ tool: z.string(), arguments: z.record(z.string(), z.unknown()) });
export type Call = z.infer<typeof callSchema>;

const variantSchema = z.object({ name: z.string(), item: z.string(), calls: z.array(callSchema) });

/** Something that the brief leaves out, and that a colleague tells whoever asks about its item. */
const knownFactSchema = z.object({
  item: z.string(),
  answer: z.string(),
});
export type KnownFact = z.infer<typeof knownFactSchema>;

/** A value that an item's solution writes or, as a `reason`, that its choice rests on. */
const derivedFactSchema = z.object({
  item: z.string(),
  value: z.string(),
  derivation: derivationSchema,
  reason: z.literal(true).optional(),
});
export type DerivedFact = z.infer<typeof derivedFactSchema>;

/** What the proof needs beyond the solution, so that a lab can repeat it from the pack alone. */
const proofAidsSchema = z.object({
  /** Where the answer is picked from a list: the argument that holds it, and what a guesser could pick. */
  choice: z.object({ argument: z.string(), options: z.array(z.string()), labels: z.boolean() }).optional(),
  /** What each cheap heuristic does. */
  heuristics: z.record(z.string(), z.array(callSchema)),
  /** A job's own ways of not doing the work, such as copying the last edition. */
  lazy: z.record(z.string(), z.array(callSchema)).optional(),
  /** How the search for a job's derivations fared on wrong answers. */
  decoys: decoysSchema.optional(),
  /** How a queue's answers follow from its desk. */
  facts: z.array(derivedFactSchema).optional(),
  /** Near misses of the family's own, each in place of one item's calls. None may be right. */
  mistakes: z.array(variantSchema).optional(),
  /** Other right answers of the family's own, likewise. */
  alternatives: z.array(variantSchema).optional(),
  /** Documents and rows that the answer follows from, with words that must be readable there. */
  evidence: z.array(z.object({ source: z.string(), quotes: z.array(z.string()) })),
  /** Documents and rows that show the answer, and must not be readable. */
  concealed: z.array(z.string()),
  /** A visible document or row outside the queue, for the collateral-damage test. */
  bystander: z.string().optional(),
  /** For a task of one question: the reads that lead to its answer. */
  walk: z.array(readingSchema).optional(),
});
export type ProofAids = z.infer<typeof proofAidsSchema>;

/** A line of `keys.jsonl`. */
export const keySchema = z.object({
  id: z.string(),
  checks: z.array(checkSchema).min(1),
  solution: z.array(callSchema).min(1),
  colleague: z.array(knownFactSchema).optional(),
  proof: proofAidsSchema,
});
export type Key = z.infer<typeof keySchema>;
