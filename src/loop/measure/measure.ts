import { z } from 'zod';
import { counted, outOf } from '../../pack/report/figures.js';
import { writeWholeFolder } from '../../pack/whole-folder.js';
import { readParent, readSigned } from '../derived/parent.js';
import { type Changes, lostHalves, writeDerivedPack } from '../derived/write.js';
import { EVOLUTION_FILE } from '../evolve/record.js';
import { checkedOptions, DERIVE_OPTIONS, text } from '../options.js';
import { relabelled } from './rates.js';
import { COUNTED_FILE, type Intake, intakeInWords, Results } from './results.js';

const optionsSchema = z.strictObject({
  ...DERIVE_OPTIONS,
  /** Evals of this pack, or of one that it was made from. */
  from: z.union([text.transform((one) => [one]), z.array(text).min(1)]),
});
export type MeasureOptions = z.input<typeof optionsSchema>;

export interface Measurement {
  /** Of the new pack. */
  digest: string;
  evals: Intake[];
  /** What was done, in sentences. */
  points: string[];
}

/** Writes a pack with the same tasks, in which each has the evals' results added to its `measured`. */
export async function measure(pack: string, given: MeasureOptions): Promise<Measurement> {
  const { from, out, key } = checkedOptions('measure', optionsSchema, given);
  const parent = readParent(pack);
  const results = new Results(parent);
  const evals = from.map((folder) => results.add(folder));
  const halves: Changes['halves'] = {};
  const points = evals.map(intakeInWords);
  for (const split of parent.intact) {
    const before = results.tasksOf(split);
    // Training results may label held-out jobs, but held-out results must not shape what is trained on.
    const after = relabelled(before, split === 'heldout' ? halves.train : []);
    halves[split] = after;
    const [was = 0, now = 0] = [before, after].map(
      (tasks) => tasks.filter(({ task }) => task.difficulty === 'hard').length,
    );
    const played = after.filter(({ task }) => task.measured).length;
    points.push(
      `In the ${split} half, ${outOf(played, after.length)} tasks are measured. Hard: ${counted(now, 'task')}, and ${was} before.`,
    );
  }
  points.push(...lostHalves(parent));
  const records = {
    [COUNTED_FILE]: results.record,
    [EVOLUTION_FILE]: readSigned(parent, EVOLUTION_FILE, z.json()),
  };
  const { digest } = await writeWholeFolder(out, [pack], (directory) =>
    writeDerivedPack(directory, parent, { halves, report: parent.report, records, points, key }),
  );
  return { digest, evals, points };
}
