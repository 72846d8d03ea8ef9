import { z } from 'zod';
import type { Knobs } from '../../model/task.js';
import { type Band, bandInWords, isInBand } from '../../pack/band.js';
import { counted, wholePercent } from '../../pack/report/figures.js';
import { type Intake, intakeInWords } from '../measure/results.js';

export const EVOLUTION_VERSION = 2;
export const EVOLUTION_FILE = 'evolution.json';

/** All that a later round reads of an `evolution.json`. Only version 1 has `lineage`. */
export const earlierRoundSchema = z.object({
  version: z.int().min(1).max(EVOLUTION_VERSION),
  round: z.int().min(0),
  lineage: z.object({ horizon: z.iso.date().optional() }).optional(),
});

/** `evolution.json`. */
export interface Evolution {
  version: typeof EVOLUTION_VERSION;
  round: number;
  parent: { digest: string; signer: string; signature: string };
  eval: Intake;
  seed: string;
  band: Band;
  /** Those that were asked for new tasks. `rate` is the model's pass rate on the `played` ones. */
  makers: { family: string; played: number; rate: number; aims: MadeAim[] }[];
  /** The pack's other families, each with the reason why it got no new task. */
  unchanged: Record<string, string>;
  new_tasks: { id: string; family: string; settings: Knobs }[];
  /** They name a half that had to be left out. */
  warnings: string[];
}

/** A choice of levels, the pass rate that is expected there, and how many tasks were asked for and made. */
interface MadeAim {
  settings: Knobs;
  expected: number;
  /** The model has played no task with one of these levels, so `expected` is a guess. */
  untried: boolean;
  asked: number;
  made: number;
}

/** The round in plain sentences, for the terminal and the pack's pages. */
export function pointsOf(evolution: Evolution): string[] {
  const { round, eval: intake, band, makers, unchanged, new_tasks, warnings } = evolution;
  const ofMakers = makers.flatMap(({ family, played, rate, aims }) => [
    `${family}: passed ${wholePercent(rate)} of the time in ${counted(played, 'task')}.`,
    ...aims.map(({ settings, expected, untried, asked, made }) => {
      const levels = Object.entries(settings).map((level) => level.join(' '));
      const miss = isInBand(expected, band) ? '' : ' Warning: no levels are expected to reach the band.';
      return `${family} at ${levels.join(', ')}: made ${made} of ${asked}, expected to be passed ${wholePercent(expected)} of the time${untried ? ' (a guess: a level is unplayed)' : ''}.${miss}`;
    }),
  ]);
  const reasons = [...new Set(Object.values(unchanged))].map((reason) => {
    const families = Object.keys(unchanged).filter((family) => unchanged[family] === reason);
    return `No new task where ${reason}: ${families.join(', ')}.`;
  });
  return [
    `Round ${round} adds ${counted(new_tasks.length, 'task')}, aimed at being passed ${bandInWords(band)}. No model has played them yet.`,
    intakeInWords(intake),
    ...ofMakers,
    ...reasons,
    ...warnings,
  ];
}
