import { z } from 'zod';
import { SPLITS } from '../../model/linkage.js';
import { DIFFICULTIES, ORIGINS } from '../../model/task.js';

export const EVAL_VERSION = 1;

export const EVAL_FILES = {
  settings: 'eval.json',
  rollouts: 'rollouts.jsonl',
  summary: 'summary.json',
  report: 'summary.md',
} as const;

const count = z.int().nonnegative();

const agentSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('policy'), name: z.string(), weakness: z.string().optional() }),
  z.object({
    kind: z.literal('model'),
    name: z.string(),
    /** Without its query, which may hold a key. */
    base_url: z.string(),
    temperature: z.number().optional(),
    extra_body: z.record(z.string(), z.unknown()).optional(),
    /** Generated tokens, for a whole rollout and for one reply. */
    max_tokens: count,
    max_reply_tokens: count,
  }),
  /** A model that worked in `desk` folders, which were graded afterwards. */
  z.object({ kind: z.literal('desks'), name: z.string() }),
]);
export type AgentSettings = z.infer<typeof agentSchema>;
export type PlayedAgent = Exclude<AgentSettings, { kind: 'desks' }>;

/** `eval.json`: all that decides what a rollout means. A run resumes only under the same. */
export const settingsSchema = z.object({
  version: z.literal(EVAL_VERSION),
  /** The `digest` of the pack's manifest. */
  pack_digest: z.string(),
  split: z.enum(SPLITS),
  agent: agentSchema,
  /** For each task. */
  rollouts: count.min(1),
  seed: z.string(),
  max_steps: count.min(1),
  /** The jobs were played with a shell, and not through their tools. */
  shell: z.literal(true).optional(),
  tasks: z.array(z.string()),
  /** The digest of the pack that was played, where these scores come from a replay. */
  rescored_from: z.string().optional(),
});
export type EvalSettings = z.infer<typeof settingsSchema>;

/** One tool call, with either its `result` or its `error`. */
const stepSchema = z.object({
  /** Calls of one reply share a turn. */
  turn: count,
  /** What the model said and thought in this turn; on the turn's first call. */
  text: z.string().optional(),
  reasoning: z.string().optional(),
  tool: z.string(),
  arguments: z.unknown(),
  /** The call could not be read and reached no tool. `arguments` is the text as it came. */
  malformed: z.literal(true).optional(),
  result: z.unknown().optional(),
  error: z.string().optional(),
});
export type Step = z.infer<typeof stepSchema>;

const ENDINGS = [
  'finished',
  'stopped',
  'step_budget',
  'token_budget',
  'context_full',
  'endpoint_fault',
  'runtime_fault',
] as const;
export type Ending = (typeof ENDINGS)[number];

/** A line of `rollouts.jsonl`. */
export const rolloutSchema = z
  .object({
    version: z.literal(EVAL_VERSION),
    task_id: z.string(),
    /** Which of the task's rollouts, from 0. */
    rollout: count,
    env_id: z.string(),
    family: z.string(),
    origin: z.enum(ORIGINS),
    difficulty: z.enum(DIFFICULTIES),
    /** The task is kept for diagnosis, so a trainer leaves this rollout out. */
    arena: z.literal(true).optional(),
    /** Null when masked. */
    reward: z.number().min(0).max(1).nullable(),
    success: z.boolean(),
    masked: z.boolean(),
    /** ERPO's and GRPO's. Both need every reward, so they are null until the run ends. */
    advantage: z.number().nullable(),
    grpo_advantage: z.number().nullable(),
    ending: z.enum(ENDINGS),
    /** Why it is masked. */
    fault: z.string().optional(),
    tokens: z.object({ prompt: count, completion: count }).optional(),
    /** They never hold an expected value. */
    checks: z.array(
      z.object({
        id: z.string(),
        status: z.enum(['right', 'wrong', 'missing']),
        reason: z.string().optional(),
      }),
    ),
    canary: z.string().optional(),
    /** The folder that was graded, where there are no steps. */
    desk: z.string().optional(),
    brief: z.string(),
    steps: z.array(stepSchema),
    /** The model's last words, where they came with no call. */
    final_text: z.string().optional(),
  })
  .refine(
    ({ masked, reward }) => masked === (reward === null),
    'A rollout is either masked or has a reward.',
  );
export type Rollout = z.infer<typeof rolloutSchema>;
