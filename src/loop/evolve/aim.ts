import { sum } from '../../model/collections.js';
import { measuredBy, passRate } from '../../model/measured.js';
import type { Knobs, Task } from '../../model/task.js';
import { type Band, isInBand } from '../../pack/band.js';
import type { Dice } from '../../tasks/generate/dice.js';
import { type Scales, settingsOf, severityOn } from '../../tasks/settings.js';

/** A maker is asked once for each choice of levels, and reads the estate each time. */
const MOST_AIMS = 6;
/** Before any result, the severest levels are taken to lie this many log-odds below the gentlest. */
const PRIOR_SLOPE = 4;
const PRIOR_VARIANCE = 4;
/** More severe never counts as easier, so that a maker whose jobs are all passed is asked for its severest. */
const LEAST_SLOPE = 0.05;
/** Rollouts of one task are much alike, so further ones add no weight. */
const MOST_ROLLOUTS = 4;
const FIT_ROUNDS = 200;

export interface Aim {
  settings: Knobs;
  /** The pass rate that the fit expects there. */
  expected: number;
}

/** Choices of levels that the model is expected to pass within the band or, if there is none, the nearest one. */
export function aimsAt(band: Band, scales: Scales, model: string, tasks: readonly Task[], dice: Dice): Aim[] {
  const expect = fitted(scales, model, tasks);
  const [middle, margin] = [(band.from + band.to) / 200, (band.to - band.from) / 400];
  // The fit is rough, so all of the band's middle half counts as equally good, and its edges come later.
  const distance = ({ expected }: Aim): number => Math.max(margin, Math.abs(expected - middle));
  const choices = Object.entries(scales).reduce<Knobs[]>(
    (all, [name, scale]) => all.flatMap((others) => scale.map((level) => ({ ...others, [name]: level }))),
    [{}],
  );
  return dice
    .shuffled(choices)
    .map((settings) => ({ settings, expected: expect(settings) }))
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, MOST_AIMS)
    .filter(({ expected }, at) => at === 0 || isInBand(expected, band));
}

/** A logistic regression of passing on each setting's severity, with normal priors, by coordinate descent. */
function fitted(scales: Scales, model: string, tasks: readonly Task[]): (settings: Knobs) => number {
  const named = Object.entries(scales);
  const inputsOf = (settings: Knobs): number[] => [
    1,
    ...named.map(([name, scale]) => 0.5 - severityOn(scale, settings[name])),
  ];
  const samples = tasks.flatMap((task) => {
    const result = measuredBy(model, task);
    if (!result) return [];
    const count = Math.min(result.rollouts, MOST_ROLLOUTS);
    return { inputs: inputsOf(settingsOf(task, scales)), rate: passRate(result), count };
  });
  const priors = [0, ...named.map(() => PRIOR_SLOPE / named.length)];
  const weights = [...priors];
  const chance = (inputs: readonly number[]): number =>
    1 / (1 + Math.exp(-sum(inputs.map((input, at) => input * (weights[at] ?? 0)))));
  for (let round = 0; round < FIT_ROUNDS; round++)
    for (const [at, prior] of priors.entries()) {
      const weight = weights[at] ?? 0;
      let slope = (prior - weight) / PRIOR_VARIANCE;
      // A quarter is the most that the logistic curve bends, so no step overshoots.
      let bend = 1 / PRIOR_VARIANCE;
      for (const { inputs, rate, count } of samples) {
        const input = inputs[at] ?? 0;
        slope += count * (rate - chance(inputs)) * input;
        bend += (count * input * input) / 4;
      }
      weights[at] = Math.max(at === 0 ? -Infinity : LEAST_SLOPE, weight + slope / bend);
    }
  return (settings) => chance(inputsOf(settings));
}
