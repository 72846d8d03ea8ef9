import { groupBy } from '../../../model/collections.js';
import type { Edit, FactRow } from '../../../model/job.js';
import type { Knobs } from '../../../model/task.js';
import type { Dice } from '../../generate/dice.js';
import type { JobDraft } from '../../jobs/maker.js';

/** How one audit is made. */
export interface Settings {
  faults: number;
  subtlety: number;
  distance: number;
  habitOnly: 'any' | 'one';
  weights: Readonly<Record<string, number>>;
}

/** A slip that was made, with the facts that mend it. */
export interface Fault {
  edits: Edit[];
  rows: FactRow[];
  /** What it changes and what shows it. No two faults of an audit share any, so that none hides another. */
  uses: string[];
  /** The baseline script that would mend it, if one would. */
  script?: string;
  subjects: string[];
  cases: string[];
}

/** A place where a slip of some kind could be made, and would leave evidence. */
export interface Opening<F extends Fault = Fault> {
  kind: string;
  /** 1 is beside the fault, 2 is elsewhere but named by it, and 3 has to be pieced together. */
  distance: number;
  /** The entry would look right by itself and agree with every other record. Only a habit of figures would show it. */
  isHabitOnly?: boolean;
  /** Nothing, if no slip here would look like the rest of the book. */
  slip(dice: Dice, subtlety: number): F | undefined;
}

export type Planted<F extends Fault = Fault> = F & Pick<Opening, 'kind' | 'distance' | 'isHabitOnly'>;

/** A book that has been searched once, and gives an audit for each throw of the dice. */
export interface Auditable {
  name: string;
  /** The untouched text. It seeds the dice, so that nothing which an agent sees tells what they gave. */
  secret: string;
  /** How many audits it gives before they become much alike, or too slow to prove. */
  capacity: number;
  /** It is long enough to hide a fault well, so most of its audits are made at the severest settings. */
  isLong?: boolean;
  plant(dice: Dice, settings: Settings): PlantedBook | undefined;
}

export interface PlantedBook
  extends Pick<JobDraft, 'brief' | 'deliverables' | 'decoys' | 'concealed' | 'audit'> {
  faults: Planted[];
  /** What sort of book it is, which the job records beside its settings. */
  traits: Knobs;
  /** The faults' edits, and those that carry them into balances and totals. */
  edits: Edit[];
}

const TRIES_PER_FAULT = 25;
/** How much less likely an opening is for each step between its distance and the one that was asked for. */
const FALL_OFF = 4;
/** A kind with fewer openings than this is drawn less often, or the same few would be in every audit. */
const AMPLE = 12;

/** A check of totals and balances does not show these kinds. At full subtlety they are so many times as likely. */
const QUIET_KINDS: Readonly<Record<string, number>> = {
  'wrong-rate': 6,
  'wrong-party': 3,
  'wrong-account': 3,
  'repeated-account': 4,
  'repeated-party': 4,
  'exchanged-amounts': 3,
};

/** Slips that were made together, as one fault. Nothing, if any of them could not be made. */
export function together(slips: readonly (Fault | undefined)[]): Fault | undefined {
  const made = slips.filter((slip) => slip !== undefined);
  if (made.length < slips.length) return undefined;
  return {
    edits: made.flatMap(({ edits }) => edits),
    rows: made.flatMap(({ rows }) => rows),
    uses: made.flatMap(({ uses }) => uses),
    script: made.every(({ script }) => script === made[0]?.script) ? made[0]?.script : undefined,
    subjects: made.flatMap(({ subjects }) => subjects),
    cases: made.flatMap(({ cases }) => cases),
  };
}

/** Kinds are drawn first, so that one with many openings does not fill the audit. */
export function chooseFaults<F extends Fault>(
  openings: readonly Opening<F>[],
  { faults, subtlety, distance, habitOnly, weights }: Settings,
  dice: Dice,
): Planted<F>[] {
  const chosen: Planted<F>[] = [];
  const used = new Set<string>();
  const plant = ({ slip, ...opening }: Opening<F>): boolean => {
    const fault = slip(dice, subtlety);
    if (!fault || fault.uses.some((name) => used.has(name))) return false;
    for (const name of fault.uses) used.add(name);
    chosen.push({ ...fault, ...opening });
    return true;
  };
  // An agent that stumbles on one slip of a kind checks for the rest, so a single one is far harder than several.
  const hasOne =
    habitOnly === 'one' &&
    dice.shuffled(openings.filter(({ kind, isHabitOnly }) => isHabitOnly && weights[kind] !== 0)).some(plant);
  const others = openings.filter(({ kind }) => !hasOne || kind !== chosen[0]?.kind);
  const pools = [...groupBy(others, (opening) => `${opening.kind} ${opening.distance}`).values()];
  const weigh = (pool: Opening<F>[]): number => {
    const [first] = pool;
    if (!first) return 0;
    const repeats = chosen.filter(({ kind }) => kind === first.kind).length;
    const nearness = FALL_OFF ** -Math.abs(first.distance - distance);
    const weight = (weights[first.kind] ?? 1) * (QUIET_KINDS[first.kind] ?? 1) ** subtlety;
    return (weight * nearness * Math.min(pool.length, AMPLE)) / (1 + repeats) ** 2;
  };
  for (let tries = 0; chosen.length < faults && tries < faults * TRIES_PER_FAULT; tries++) {
    const pool = dice.weighted(pools, weigh);
    const [opening] = pool?.splice(dice.below(pool.length), 1) ?? [];
    if (opening) plant(opening);
  }
  return chosen;
}

/** The variant whose size ranks where the subtlety says: the largest at 0, the smallest at 1, give or take one. */
export function bySubtlety<T>(
  variants: readonly T[],
  sizeOf: (variant: T) => number,
  subtlety: number,
  dice: Dice,
): T | undefined {
  const ranked = dice.shuffled(variants).sort((a, b) => sizeOf(b) - sizeOf(a));
  const at = Math.round(subtlety * (ranked.length - 1)) + dice.below(3) - 1;
  return ranked[Math.max(0, Math.min(ranked.length - 1, at))];
}

/** For each baseline script, the rows of the faults that it would mend. It is credited with no false alarm. */
export function baselinesOf(faults: readonly Planted[]): Record<string, FactRow[]> {
  const byScript = [...groupBy(faults, ({ script }) => script)];
  return Object.fromEntries(byScript.map(([name, own]) => [name, own.flatMap(({ rows }) => rows)]));
}
