import { z } from 'zod';
import { SPLITS } from '../model/linkage.js';
import { keySchema, taskSchema } from '../model/task.js';
import { DeskList } from './signoff-lists.js';

/** The author is stored as typed. Only the role reaches a pack, and it is pseudonymised first. */
export const authorSchema = z.object({
  name: z.string(),
  role: z.string(),
  kind: z.enum(['person', 'model']),
});
export type Author = z.infer<typeof authorSchema>;

const ATTEMPT_KINDS = ['solution', 'equivalent', 'mutant', 'heuristic'] as const;
export type AttemptKind = (typeof ATTEMPT_KINDS)[number];

const about = { family: z.string(), by: authorSchema };

const decisionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('played'), ...about, task: z.string(), solved: z.boolean() }),
  z.object({
    type: z.literal('judged'),
    ...about,
    task: z.string(),
    /** The digest of the item's check. */
    check: z.string(),
    kind: z.enum(ATTEMPT_KINDS),
    verifierSays: z.boolean(),
    reviewerSays: z.boolean(),
  }),
  z.object({
    type: z.literal('signed'),
    ...about,
    /** What the family was when it was signed: Deskwork's version, its kinds of task, its checks' digests. */
    release: z.string(),
    shapes: z.array(z.string()),
    checks: z.array(z.string()),
  }),
  z.object({ type: z.literal('unsigned'), ...about }),
  z.object({
    type: z.literal('rejected'),
    ...about,
    task: z.string(),
    /** Older rejections lack it. */
    split: z.enum(SPLITS).optional(),
    items: z.array(z.string()),
    note: z.string(),
  }),
  z.object({ type: z.literal('reinstated'), ...about, task: z.string() }),
]);
export type Decision = z.infer<typeof decisionSchema>;
export type DecisionOf<Type extends Decision['type']> = Extract<Decision, { type: Type }>;

const heldSchema = z.object({ pack: z.string(), split: z.enum(SPLITS), task: taskSchema, key: keySchema });
export type HeldTask = z.infer<typeof heldSchema>;

/** A version 1 workspace may hold a bare number, as the one in test/fixtures/formats does. */
const takenSchema = z.union([z.object({ pack: z.string(), count: z.int() }), z.int()]);

export class SignoffStore {
  /** Decisions are only ever added, and a later one overrules an earlier one. */
  readonly decisions: DeskList<Decision>;
  /** Proven tasks that the pack with that digest leaves out until their family is signed. */
  readonly held: DeskList<HeldTask>;
  /** How many decisions the last batch took in. */
  readonly taken: DeskList<z.infer<typeof takenSchema>>;

  constructor(directory: string) {
    this.decisions = new DeskList(directory, 'decisions', decisionSchema);
    this.held = new DeskList(directory, 'unsigned tasks', heldSchema);
    this.taken = new DeskList(directory, 'counts of decisions', takenSchema);
  }

  /** The decisions that the pack with this digest may not show. A build can stop between noting and publishing. */
  pending(pack: string): number {
    const [taken = 0] = this.taken.all();
    const shown = typeof taken === 'number' ? taken : taken.pack === pack ? taken.count : 0;
    return this.decisions.all().length - shown;
  }
}
