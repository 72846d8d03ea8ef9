import { chosenFamilies } from '../../src/domains/families.js';
import { type HalfInput, layHalf } from '../../src/pack/half.js';
import { HalfMiner } from '../../src/pack/half-miner.js';
import { joinFamilies } from '../../src/pack/mined-family.js';

/** The steps that a build shares out among its threads, one after the other. */
export function writeHalf(directory: string, input: HalfInput) {
  const laid = layHalf(directory, input);
  const miner = new HalfMiner(directory, { ...input, cut: input.plan.cut });
  try {
    const mined = chosenFamilies(input).map(({ id }) => miner.ship(id));
    return { ...laid, ...joinFamilies(directory, mined) };
  } finally {
    miner.close();
  }
}
