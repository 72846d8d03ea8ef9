import { sum } from '../../src/model/collections.js';
import { sha256 } from '../../src/model/ids.js';

export interface Example {
  features: string[];
  isPlanted: boolean;
  /** Examples of one group are never on both sides of a fold, or the classifier could learn rows by heart. */
  group: string;
}

const FOLDS = 5;
const [PASSES, STEP, SHRINKAGE] = [20, 0.05, 0.01];

/** The area under the ROC curve of a logistic regression, on examples that it was not trained on, with its 95% margin. */
export function separation(examples: readonly Example[]): { auc: number; margin: number } {
  const foldOf = new Map(
    examples.map(({ group }) => [group, Number.parseInt(sha256(group).slice(0, 6), 16) % FOLDS]),
  );
  let [wins, pairs] = [0, 0];
  for (let fold = 0; fold < FOLDS; fold++) {
    const weights = new Map<string, number>();
    const score = ({ features }: Example): number => sum(features.map((name) => weights.get(name) ?? 0));
    const training = examples.filter(({ group }) => foldOf.get(group) !== fold);
    for (let pass = 0; pass < PASSES; pass++)
      for (const example of training) {
        const error = Number(example.isPlanted) - 1 / (1 + Math.exp(-score(example)));
        for (const name of example.features) {
          const weight = weights.get(name) ?? 0;
          weights.set(name, weight + STEP * (error - SHRINKAGE * weight));
        }
      }
    const scores = (isPlanted: boolean): number[] =>
      examples
        .filter((example) => foldOf.get(example.group) === fold && example.isPlanted === isPlanted)
        .map(score);
    const untouched = scores(false);
    for (const planted of scores(true)) {
      wins += sum(untouched.map((other) => (Math.sign(planted - other) + 1) / 2));
      pairs += untouched.length;
    }
  }
  const planted = examples.filter(({ isPlanted }) => isPlanted).length;
  // The standard error of the Mann-Whitney statistic, where there is nothing to find.
  return {
    auc: wins / pairs,
    margin: 1.96 * Math.sqrt((examples.length + 1) / (12 * planted * (examples.length - planted))),
  };
}
