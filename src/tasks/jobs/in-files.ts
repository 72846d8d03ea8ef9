import { periodViews } from '../../runtime/chain.js';
import { gradeAsFiles } from '../../runtime/desk/grade.js';
import { solvedViews } from '../../runtime/desk/write/index.js';
import type { Player, Trial } from '../proof/player.js';

/** The solution must earn 1 and the untouched desk 0 in files too, where each value is written and read back. */
export function fileTrials({ world, task, key, view }: Player): Trial[] {
  const job = { task, key, view };
  const solved = gradeAsFiles(world, job, ...solvedViews(world, task, key, view));
  const untouched = gradeAsFiles(world, job, ...periodViews(view, task));
  return [
    {
      group: 'equivalent',
      name: 'the solution, in files',
      reward: solved.reward,
      passed: solved.reward === 1,
    },
    {
      group: 'lazy',
      name: 'saves the files untouched',
      reward: untouched.reward,
      passed: untouched.reward === 0,
    },
  ];
}
