import { isScored } from '../../model/job.js';
import type { Call } from '../../model/task.js';
import { byPeriod, inPeriods, periodViews } from '../../runtime/chain.js';
import type { Player, Trial } from '../proof/player.js';
import { factRowsOf } from './facts.js';

/** What a chain must pass beside the tests of every job. */
export function chainTrials(player: Player): Trial[] {
  const { task, key, view } = player;
  if (!task.closes) return [];
  const views = periodViews(view, task);
  const rows = factRowsOf(key);
  const isEarly = ({ period = 0, row, after = row }: (typeof rows)[number]): boolean =>
    after !== undefined && views[period - 1]?.segmentAt({ id: after }) !== undefined;
  const trials: Trial[] = [
    {
      group: 'checks',
      name: 'each close has something to grade',
      passed: views.every((_, at) => rows.some((row) => row.period === at && isScored(row))),
    },
    { group: 'view', name: 'no row is on the desk before its period', passed: !rows.some(isEarly) },
  ];
  if (trials.some(({ passed }) => !passed)) return trials;

  const [first = [], second = [], ...later] = byPeriod(key.solution);
  const attempt = (name: string, calls: Call[], periodsRight: number): Trial => {
    const { reward, checks, refused } = player.play(calls);
    const right = checks.filter(({ id, status }) => id.startsWith('close ') && status === 'right').length;
    return { group: 'mutant', name, reward, passed: refused === 0 && reward < 0.5 && right === periodsRight };
  };
  return [
    ...trials,
    attempt('stops after the first period', first, 1),
    attempt(
      'makes up the first period in the second',
      inPeriods([[], [...first, ...second], ...later]),
      views.length - 1,
    ),
  ];
}
