import { z } from 'zod';
import { typedLine } from './reviewer.js';

const MARK_TYPES = ['PERSON', 'ORG', 'PLACE', 'ADDRESS', 'ID_NUMBER', 'NAME'] as const;

const term = typedLine.pipe(
  z
    .string()
    .max(200)
    .regex(/[\p{L}\p{N}]/u, 'It holds no letter or digit'),
);
const type = z.enum(MARK_TYPES);
/** The SHA-256 of a document's bytes, which its copies share wherever they are moved. */
const hash = z.string().regex(/^[0-9a-f]{64}$/);
const id = z.string().regex(/^[a-z]+_[0-9a-f]+$/);

/** What the page may ask for as it is. */
export const plainDecisionSchema = z.discriminatedUnion('kind', [
  /** `passage` is the sampled passage in which the name was found. */
  z.object({ kind: z.literal('name'), text: term, type, anyCase: z.boolean(), passage: id.optional() }),
  /** Left standing, and rightly. */
  z.object({ kind: z.literal('harmless'), text: term }),
  /** Replaced, and wrongly. */
  z.object({ kind: z.literal('release'), text: term }),
  /** Replaced, and rightly. */
  z.object({ kind: z.literal('keep'), text: term }),
  z.object({ kind: z.literal('merge'), text: term, into: term, type }),
  z.object({
    kind: z.enum(['withhold', 'read']),
    hash,
    /** The keyed ids of the paths at which it lay, so that an edit does not bring a withheld document back. */
    places: z.array(id).optional(),
  }),
]);

export const decisionSchema = z.discriminatedUnion('kind', [
  ...plainDecisionSchema.options,
  /** A marked name after a withdrawal: keyed digests of its words, which recognise it but do not hold it. */
  z.object({ kind: z.literal('sealed'), words: z.array(z.string()), type, anyCase: z.boolean() }),
  z.object({
    kind: z.literal('file'),
    /** A file's path, or a glob, so that it holds for a book that grows and for the next month's. */
    path: z.string(),
    facts: z.object({
      kind: z.string().optional(),
      columns: z.record(z.string(), z.string()).optional(),
      separator: z.string().optional(),
      dateOrder: z.string().optional(),
      currency: z.string().optional(),
      outMark: z.string().optional(),
      minorUnits: z.boolean().optional(),
      bankAccount: z.string().optional(),
    }),
  }),
  z.object({ kind: z.literal('sample'), passage: id, missed: z.boolean() }),
  z.object({
    kind: z.literal('values'),
    hash,
    /** The record's position, type and, in a book, offset. If a later reading differs, nothing is applied. */
    record: z.int().nonnegative(),
    type: z.string(),
    start: z.int().optional(),
    /** By field, as text, YYYY-MM-DD or a plain decimal. Null for one that the document does not have. */
    values: z.record(z.string(), z.string().nullable()),
    corrected: z.array(z.string()),
  }),
  z.object({
    kind: z.literal('link'),
    type: z.string(),
    from: id,
    /** The other lines of its journal entry. */
    also: z.array(id).default([]),
    /** The date and amount of `from`, since a book that grows can give its id to another row. */
    facts: z.string(),
    accepted: z.array(id),
    rejected: z.array(id),
  }),
]);
export type Decision = z.infer<typeof decisionSchema>;
export type DecisionOf<Kind extends Decision['kind']> = Decision & { kind: Kind };
