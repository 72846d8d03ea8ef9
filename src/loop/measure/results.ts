import { join } from 'node:path';
import { z } from 'zod';
import { compareText, obtained } from '../../model/collections.js';
import { InputError } from '../../model/errors.js';
import { sha256 } from '../../model/ids.js';
import type { Split } from '../../model/linkage.js';
import { measuredBy, POLICY_PREFIX } from '../../model/measured.js';
import { ancestorsOf } from '../../pack/manifest.js';
import { assertUsable } from '../../pack/open.js';
import { counted, figure } from '../../pack/report/figures.js';
import { type KeyedTask, readKeyedTasks } from '../../runtime/half-files.js';
import { type Parent, readSigned } from '../derived/parent.js';
import { readRollouts, readSettings } from '../eval/folder.js';
import type { EvalSettings, Rollout } from '../eval/schema.js';

export const COUNTED_FILE = 'measured.json';

/** A hash of each rollout that the pack's `measured` counts. */
const countedSchema = z.object({ version: z.literal(1), rollouts: z.array(z.string()) });

/** What became of one eval's rollouts. */
export interface Intake {
  model: string;
  split: Split;
  added: number;
  masked: number;
  /** The pack had counted these already. */
  repeated: number;
}

/** A pack's tasks, to which evals are added. No rollout counts twice, even if its eval was resumed or copied. */
export class Results {
  readonly #halves = new Map<Split, KeyedTask[]>();
  readonly #counted: Set<string>;

  constructor(private readonly parent: Parent) {
    this.#counted = new Set(readSigned(parent, COUNTED_FILE, countedSchema)?.rollouts);
  }

  get record(): z.infer<typeof countedSchema> {
    return { version: 1, rollouts: [...this.#counted].sort() };
  }

  tasksOf(split: Split): KeyedTask[] {
    const { pack } = this.parent;
    if (!this.#halves.has(split)) assertUsable(pack, split);
    return obtained(this.#halves, split, () => readKeyedTasks(join(pack, split)));
  }

  add(from: string): Intake {
    const { pack, manifest } = this.parent;
    const settings = readSettings(from);
    const { agent, split, pack_digest } = settings;
    if (![manifest.digest, ...ancestorsOf(manifest)].includes(pack_digest))
      throw new InputError(
        `${from} is an eval of another pack (${pack_digest.slice(0, 12)}, not ${manifest.digest.slice(0, 12)}). Run "deskwork eval" on ${pack}.`,
      );
    const model = agent.kind === 'policy' ? POLICY_PREFIX + agent.name : agent.name;
    const tasks = new Map(this.tasksOf(split).map(({ task }) => [task.id, task]));
    const intake = { model, split, added: 0, masked: 0, repeated: 0 };
    for (const { rollout } of readRollouts(from)) {
      const task = tasks.get(rollout.task_id);
      if (!task)
        throw new InputError(
          `${from} holds a rollout of ${rollout.task_id}, which is no ${split} task of this pack. Run the eval into a new folder.`,
        );
      const hash = hashOf(rollout, settings);
      if (rollout.masked) intake.masked++;
      else if (this.#counted.has(hash)) intake.repeated++;
      else {
        this.#counted.add(hash);
        intake.added++;
        const { rollouts = 0, passes = 0 } = measuredBy(model, task) ?? {};
        task.measured = [
          ...(task.measured ?? []).filter((other) => other.model !== model),
          { model, rollouts: rollouts + 1, passes: passes + Number(rollout.success) },
        ].sort((a, b) => compareText(a.model, b.model));
      }
    }
    if (intake.added + intake.repeated === 0)
      throw new InputError(`${from} has no scored rollout. Mend its faults, and run the eval again.`);
    return intake;
  }
}

/** A desk has no transcript, so its folder and its checks stand for one. */
function hashOf(played: Rollout, { agent, seed }: EvalSettings): string {
  const { task_id, rollout, steps, final_text, desk, checks } = played;
  const work = desk ? [desk, checks] : [seed, rollout, steps, final_text];
  return sha256(JSON.stringify([agent.name, task_id, work])).slice(0, 16);
}

export function intakeInWords({ model, split, added, masked, repeated }: Intake): string {
  return (
    `Added ${counted(added, 'rollout')} of ${model} on the ${split} half.` +
    (masked > 0 ? ` Masked, and not counted: ${figure(masked)}.` : '') +
    (repeated > 0 ? ` Counted before: ${figure(repeated)}.` : '')
  );
}
