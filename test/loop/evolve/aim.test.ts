import { expect, test } from 'vitest';
import { aimsAt } from '../../../src/loop/evolve/aim.js';
import { Dice } from '../../../src/tasks/generate/dice.js';

const SCALES = { faults: [2, 4, 6, 8, 10], distance: [1, 2, 3], hints: ['many', 'none'] };
const BAND = { from: 20, to: 70 };

/** Sixty jobs at random levels, each played once by an agent that passes with this chance. */
function aimsFor(chance, seed = '') {
  const dice = new Dice(seed);
  const tasks = Array.from({ length: 60 }, () => {
    const settings = Object.fromEntries(
      Object.entries(SCALES).map(([name, scale]) => [name, dice.pick(scale)]),
    );
    return {
      settings,
      measured: [{ model: 'm', rollouts: 1, passes: Number(dice.chance(chance(settings))) }],
    };
  });
  return aimsAt(BAND, SCALES, 'm', tasks, dice);
}

test.each([
  ['a strong agent that only the number of faults troubles', ({ faults }) => 9 - faults],
  ['a weak agent that distance troubles', ({ faults, distance }) => 3 - 2 * distance - faults / 5],
])('for %s, most aims are truly in the band, which random levels are not', (_, logOdds) => {
  const chance = (settings) => 1 / (1 + Math.exp(-logOdds(settings)));
  const shareInBand = (all) =>
    all.map(chance).filter((rate) => rate >= 0.2 && rate < 0.7).length / all.length;
  const aimed = Array.from({ length: 10 }, (_, seed) => aimsFor(chance, `${seed}`)).flat();
  const all = SCALES.faults.flatMap((faults) => SCALES.distance.map((distance) => ({ faults, distance })));
  expect(shareInBand(all)).toBeLessThan(0.35);
  expect(shareInBand(aimed.map(({ settings }) => settings))).toBeGreaterThan(0.6);
});

test('an agent that passes everything gets the severest levels, and one that passes nothing the gentlest', () => {
  expect(aimsFor(() => 1)).toMatchObject([{ settings: { faults: 10, distance: 3, hints: 'none' } }]);
  expect(aimsFor(() => 0)).toMatchObject([{ settings: { faults: 2, distance: 1, hints: 'many' } }]);
});
