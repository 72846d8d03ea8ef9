import { z } from 'zod';
import { DeskworkError, EXIT, InputError } from '../model/errors.js';
import { measuredBy, modelsOf, passRate } from '../model/measured.js';
import type { Task } from '../model/task.js';
import { counted, figure, outOf } from './report/figures.js';

/** In an export's runtime, which carries the whole signed half: the options that choose among its tasks. */
export const BAND_FILE = 'band.json';

export const bandOptionsSchema = z.object({
  /** Pass rates in per cent: `0-70` takes the tasks that were passed under 70% of the time. */
  band: z.string().optional(),
  /** Whose pass rates. It is needed only where several models were measured. */
  bandModel: z.string().optional(),
  /** What happens to tasks that this model has not played. They are dropped by default. */
  unmeasured: z.enum(['drop', 'keep']).optional(),
});
export type BandOptions = z.infer<typeof bandOptionsSchema>;

/** In per cent. It holds `from` and not `to`, unless that is 100. */
export interface Band {
  from: number;
  to: number;
}

export function parseBand(typed: string): Band {
  const [, from, to] = /^\s*(\d+)\s*%?\s*[-–]\s*(\d+)\s*%?\s*$/.exec(typed)?.map(Number) ?? [];
  if (from !== undefined && to !== undefined && from < to && to <= 100) return { from, to };
  throw new InputError(
    `The band "${typed}" must be two whole percentages from 0 to 100, the lower first, such as 0-70 or 20-70.`,
  );
}

export function isInBand(rate: number, { from, to }: Band): boolean {
  return rate >= from / 100 && (rate < to / 100 || to === 100);
}

export function bandInWords({ from, to }: Band): string {
  if (to === 100) return `at least ${from}% of the time`;
  return `${from > 0 ? `from ${from}% to ` : ''}under ${to}% of the time`;
}

/** The tasks in a band, and a sentence that says what became of the others. Nothing if no band is given. */
export function selectBand(
  tasks: readonly Task[],
  options: BandOptions,
): { tasks: Task[]; notice: string } | undefined {
  const parsed = bandOptionsSchema.safeParse(options);
  if (!parsed.success)
    throw new InputError(`The band's options are wrong:\n${z.prettifyError(parsed.error)}`);
  const { band: typed, bandModel, unmeasured } = parsed.data;
  if (typed === undefined) {
    if (bandModel || unmeasured) throw new InputError('--band-model and --unmeasured need --band.');
    return undefined;
  }
  const band = parseBand(typed);
  const model = chosenModel(tasks, bandModel);
  const fateOf = (task: Task): 'inside' | 'outside' | 'unplayed' => {
    const result = measuredBy(model, task);
    if (!result) return 'unplayed';
    return isInBand(passRate(result), band) ? 'inside' : 'outside';
  };
  const count = (fate: string): number => tasks.filter((task) => fateOf(task) === fate).length;
  const keeps = unmeasured === 'keep';
  const taken = tasks.filter((task) => fateOf(task) === 'inside' || (keeps && fateOf(task) === 'unplayed'));
  const unplayed = `${counted(count('unplayed'), 'task')} that it has not played`;
  const ofUnplayed = keeps
    ? ` Kept: ${unplayed}.`
    : ` Also left out, without --unmeasured keep: ${unplayed}.`;
  const notice =
    `${model} passed ${outOf(count('inside'), tasks.length)} tasks ${bandInWords(band)}. ` +
    `Left out: ${figure(count('outside'))} outside that band.` +
    (count('unplayed') > 0 ? ofUnplayed : '');
  if (taken.length === 0) throw new DeskworkError(`No task is left. ${notice}`, EXIT.noTasks);
  return { tasks: taken, notice };
}

function chosenModel(tasks: readonly Task[], named: string | undefined): string {
  const models = modelsOf(tasks);
  const [only] = models;
  if (only === undefined)
    throw new InputError(
      'No task of this half has been measured, so it has no band. Run "deskwork eval" and "deskwork measure", and give the pack that the second writes.',
    );
  if (named === undefined && models.length === 1) return only;
  if (named !== undefined && models.includes(named)) return named;
  throw new InputError(
    `Give --band-model one of those that this half was measured with: ${models.join(', ')}.`,
  );
}
