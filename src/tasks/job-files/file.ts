import { parse } from 'yaml';
import { z } from 'zod';
import { unique } from '../../model/collections.js';
import { messageOf } from '../../model/errors.js';
import { SPLITS } from '../../model/linkage.js';
import { malformed } from './refusal.js';

/** The folder beside a pack in which `propose` leaves job files, and from which a build loads them. */
export const JOBS_FOLDER = 'jobs';

const LONGEST_FILE = 20_000;
export const MOST_BRIEF_WORDS = 85;
const MOST_ANSWERS = 30;

const text = z.string({ error: 'must be text. Put it in single quotes' }).trim().min(1, 'is empty');
const texts = z.preprocess((value) => (typeof value === 'string' ? [value] : value || []), z.array(text));
const name = text.max(80).regex(/^[^{}=+@\n-][^{}\n]*$/, 'must be plain words');
/** A list of columns gives each under its own name. */
const givenSchema = z.preprocess(
  (value) =>
    typeof value === 'string' || Array.isArray(value)
      ? Object.fromEntries([value || []].flat().map((column) => [column, column]))
      : (value ?? {}),
  z.record(name, text),
);

const answerSchema = z
  .strictObject({ ask: name, wrote: text, from: text.optional(), hint: texts })
  .refine(({ from, hint }) => (from === undefined) !== (hint.length === 0), 'needs either "from" or "hint"');

export const modelSchema = text.max(80).regex(/^[A-Za-z\d][\w .:/@+-]*$/, 'must be a plain name');

const jobFileSchema = z.strictObject({
  kind: text
    .max(60)
    .regex(/^[a-z][a-z\d]*(-[a-z\d]+)*$/, 'must be lower-case words with hyphens between them'),
  /** The model that wrote it. */
  by: modelSchema.optional(),
  /** A file that was written with the held-out half in view is never applied to the training half. */
  half: z.enum(SPLITS).default('train'),
  brief: text.refine(
    (brief) => brief.split(/\s+/).length <= MOST_BRIEF_WORDS,
    `may have ${MOST_BRIEF_WORDS} words`,
  ),
  deliverable: text
    .regex(/^[\w -]{1,60}\.(csv|xlsx)$/, 'must be a name such as figures.csv')
    .default('answers.csv'),
  outcome: text,
  day: z
    .union([z.enum(['written', 'after']), z.iso.date()], 'must be written, after or YYYY-MM-DD')
    .default('written'),
  period: text
    .regex(
      /^(this|last) (month|quarter|year)$|^since previous$/,
      'must be like "last month", or "since previous"',
    )
    .optional(),
  rows: z
    .preprocess(
      (value) => (typeof value === 'string' ? { table: value || undefined } : value),
      z.strictObject({
        table: text.optional(),
        where: text.optional(),
        each: z.enum(['day', 'month', 'quarter', 'year']).optional(),
      }),
    )
    .optional(),
  given: givenSchema,
  hide: texts,
  answers: z.array(answerSchema, 'must be a list. Start each entry with "- ask:"').min(1).max(MOST_ANSWERS),
});
export type JobFile = z.infer<typeof jobFileSchema>;
export type Answer = JobFile['answers'][number];

/** The blanks that every period fills, and those that stand for a value in a pattern. */
const RESERVED = ['day', 'from', 'to', 'month', 'year', 'number', 'date', 'text'];

/** Without the fence that a model or a chat window puts round it. */
export const unfenced = (typed: string): string => typed.replace(/^\s*```\w*[ \t]*\r?$/gm, '');

/** Throws `Refusal`. */
export function parseJobFile(typed: string): JobFile {
  if (typed.length > LONGEST_FILE) malformed(`A job file may have ${LONGEST_FILE} characters.`);
  const parsed = jobFileSchema.safeParse(yamlOf(typed));
  if (!parsed.success) {
    const keys = Object.keys(jobFileSchema.shape).join(', ');
    return malformed(
      `This is not a valid job file:\n${z.prettifyError(parsed.error)}\nIts keys are ${keys}.`,
    );
  }
  const { given, answers, rows } = parsed.data;
  const names = [...Object.keys(given), ...answers.map(({ ask }) => ask)];
  if (unique(names.map((one) => one.toLowerCase())).length < names.length)
    malformed('Each "ask" and each name under "given" must differ from the others.');
  const taken = Object.keys(given).find((one) => RESERVED.includes(one));
  if (taken)
    malformed(`{${taken}} has a meaning already. Under "given", name it otherwise, as in "Dated: ${taken}".`);
  if (rows && Object.keys(given).length === 0)
    malformed('With "rows", "given" must name the columns that tell the player which row is meant.');
  return parsed.data;
}

function yamlOf(typed: string): unknown {
  try {
    // Every value is read as text, so that a date or a code such as 007 stays as it was typed.
    return parse(unfenced(typed), { schema: 'failsafe', logLevel: 'error' });
  } catch (error) {
    return malformed(
      `This is not valid YAML: ${messageOf(error).trim()}\nPut each formula and pattern in single quotes.`,
    );
  }
}
