import { z } from 'zod';
import { sum } from '../../model/collections.js';
import { counted, outOf } from './figures.js';
import type { Block, Section } from './page.js';

const SIGNOFF_STATES = {
  signed: 'Signed',
  'model-labelled': 'Model-labelled',
  stale: 'Signature out of date',
  unsigned: 'Looked at, not signed',
  unreviewed: 'Unreviewed',
} as const;
export type SignoffState = keyof typeof SIGNOFF_STATES;

const count = z.int().nonnegative();

/** `judged` = `agreed` + `tooStrict` + `tooLenient`. */
const agreementSchema = z.object({
  judged: count,
  agreed: count,
  /** The reviewer took the answer to be right, and the verifier did not. */
  tooStrict: count,
  tooLenient: count,
  played: count,
  solved: count,
});
export type Agreement = z.infer<typeof agreementSchema>;

const familySchema = z.object({
  family: z.string(),
  title: z.string(),
  state: z.enum(Object.keys(SIGNOFF_STATES) as SignoffState[]),
  /** Why a person's signature no longer holds. */
  stale: z.string().optional(),
  /** Of the signatures that hold. */
  signers: z.array(z.object({ role: z.string(), kind: z.enum(['person', 'model']) })),
  people: agreementSchema,
  models: agreementSchema,
  /** Proven tasks that the pack leaves out. */
  rejected: count,
  heldBack: count,
  /** A rejection stands, even if no proven task of this batch holds its items. `evolve` then adds no task. */
  closed: z.literal(true).optional(),
});
export type FamilySignoff = z.infer<typeof familySchema>;

export const signoffSchema = z.object({
  /** The recipe delivers only what a person has signed. */
  required: z.boolean(),
  /** Every family that has a proven task, delivered or not. */
  families: z.array(familySchema),
  /** Delivered tasks that were acted out rather than found in the records. */
  reenacted: z.object({ byPeople: count, byModels: count }),
});
export type Signoff = z.infer<typeof signoffSchema>;

const METHOD =
  "A reviewer is shown one item with an answer (the key's own, another spelling of it, a near miss or a shortcut's) and says whether it is right before they see the verifier's verdict. Roles are as the reviewers stated them. A model's review is model-labelled, and is never counted with a person's.";

function agreementInWords({ judged, agreed, tooStrict, tooLenient }: Agreement): string {
  const faults = [
    ...(tooStrict > 0 ? [`verifier stricter on ${tooStrict}`] : []),
    ...(tooLenient > 0 ? [`verifier more lenient on ${tooLenient}`] : []),
  ];
  return `${outOf(agreed, judged)}${faults.length > 0 ? ` (${faults.join(', ')})` : ''}`;
}

/** A pack from before sign-offs were recorded has none, and is unreviewed. */
export function signoffSection({ signoff }: { signoff?: Signoff }): Section {
  const families = signoff?.families ?? [];
  const points: Block[] = signoffPoints({ signoff }).map((text) => ({ text }));
  if (families.every(({ state }) => state === 'unreviewed')) return { title: 'Sign-off', blocks: points };
  const both = (family: FamilySignoff, words: (tally: Agreement) => string | false): string => {
    const [people, models] = [words(family.people), words(family.models)];
    return [people, models && `model-labelled: ${models}`].filter(Boolean).join('; ') || 'None';
  };
  const rows = families.map((family) => [
    family.title,
    SIGNOFF_STATES[family.state] + (family.stale ? `: ${family.stale}` : ''),
    family.signers.map(({ role, kind }) => (kind === 'model' ? `${role} (a model)` : role)).join(', ') ||
      'Nobody',
    both(family, (tally) => tally.judged > 0 && agreementInWords(tally)),
    both(family, ({ played, solved }) => played > 0 && outOf(solved, played)),
    String(family.rejected),
  ]);
  const head = ['Family', 'State', 'Signed by', 'Agrees with the verifier', 'Plays solved', 'Tasks rejected'];
  return { title: 'Sign-off', blocks: [...points, { text: METHOD }, { head, rows, figuresFrom: 5 }] };
}

/** What belongs beside the verdict. */
export function signoffPoints({ signoff }: { signoff?: Signoff }): string[] {
  if (!signoff) return ['Unreviewed: nobody has signed off any family.'];
  const { families, reenacted } = signoff;
  const inState = (state: SignoffState): number => families.filter((one) => one.state === state).length;
  const held = heldBack({ signoff });
  const byModels = inState('model-labelled');
  const points = [
    families.length > 0 &&
      (inState('unreviewed') === families.length
        ? 'Unreviewed: nobody has signed off any family.'
        : `Families signed off by a person: ${outOf(inState('signed'), families.length)}.${byModels > 0 ? ` Model-labelled only: ${byModels}.` : ''}`),
    held > 0 &&
      `Held back: ${counted(held, 'proven task')}, because this recipe delivers only families that a person has signed. Sign them with "deskwork review", then build again.`,
    reenacted.byPeople > 0 &&
      `Re-enacted: ${counted(reenacted.byPeople, 'task')} of those labelled observed. A person did that work to show it, and no second record confirms it.`,
    reenacted.byModels > 0 &&
      `Re-enacted by a model, and so model-labelled: ${counted(reenacted.byModels, 'task')} of those labelled injected.`,
  ];
  return points.filter((point) => point !== false);
}

export function heldBack({ signoff }: { signoff?: Signoff }): number {
  return sum(signoff?.families.map((family) => family.heldBack) ?? []);
}

/** The checks that did not run, less the sign-off once a person has given one. */
export function stillNotRun(checks: readonly string[], { families }: Signoff): string[] {
  const isSigned = families.some(({ state }) => state === 'signed');
  return checks.filter((check) => !isSigned || !check.includes('sign-off'));
}
