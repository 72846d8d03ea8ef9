import { evaluate } from '../../../verifiers/derivations/index.js';
import type { Call } from '../../model/task.js';
import type { Evidence } from '../evidence.js';
import { leadsTo, queueSources } from '../items/desk.js';
import { openItemsOf } from '../jobs/facts.js';
import { expectationsOf, forItem, isRoutine, itemOf } from './calls.js';
import type { Player, Trial } from './player.js';

/** Each derivation of a queue is evaluated again, and must give what the solution writes. */
export function derivationTrials({ world, task, key }: Player, evidence?: Evidence): Trial[] {
  const { facts } = key.proof;
  if (!facts || !evidence) return [];
  const rules = key.checks.flatMap((check) => (check.type === 'item' ? check.rules : []));
  const sources = queueSources(task, rules, world, evidence);
  const isWritten = (item: string, value: string): boolean =>
    key.solution.some(
      (call) => itemOf(call) === item && JSON.stringify(call).includes(JSON.stringify(value)),
    );
  const passed =
    facts.every(
      ({ item, value, derivation, reason }) =>
        (reason || isWritten(item, value)) &&
        leadsTo(evaluate(derivation, sources), value, expectationsOf(key, item)),
    ) && key.solution.every((call) => facts.some(({ item }) => item === itemOf(call)));
  return [{ group: 'view', name: 'each derivation leads to its fact', passed }];
}

/** An open item neither earns nor costs, whether it is worked or flagged. */
export function openTrials(player: Player): Trial[] {
  const { task, key } = player;
  const open = openItemsOf(key);
  if (open.length === 0) return [];
  const work = open.flatMap((item): Call[] => [
    ...key.solution
      .filter(isRoutine)
      .slice(0, 1)
      .map((call) => forItem(call, item)),
    { tool: 'flag', arguments: { item, reason: 'cannot_determine' } },
  ]);
  const [alone, beside] = [player.play(work).reward, player.play([...key.solution, ...work]).reward];
  return [
    { group: 'checks', name: 'most items are graded', passed: open.length * 2 < task.items.length },
    { group: 'lazy', name: 'works only the open items', reward: alone, passed: alone === 0 },
    { group: 'equivalent', name: 'with the open items worked', reward: beside, passed: beside === 1 },
  ];
}
