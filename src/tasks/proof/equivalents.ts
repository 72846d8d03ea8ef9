import type { Expectation } from '../../model/checks.js';
import type { Call } from '../../model/task.js';
import {
  callsByItem,
  expectationsOf,
  itemOf,
  type Rewrite,
  replacing,
  rewriteValues,
  sameCalls,
} from './calls.js';
import type { Attempt, Player, Trial } from './player.js';

/** Other ways to write the right answer. Each must score 1. */
export function equivalentTrials(player: Player): Trial[] {
  return equivalents(player)
    .filter(([, calls]) => !sameCalls(calls, player.key.solution))
    .map(([name, calls]) => {
      const { reward } = player.play(calls);
      return { group: 'equivalent', name, reward, passed: reward === 1 };
    });
}

function equivalents({ task, key, kindOf, tools }: Player): Attempt[] {
  const { solution } = key;
  const rewritten = (rewrite: Rewrite): Call[] =>
    solution.map((call) => rewriteValues(call, kindOf, rewrite));
  const amounts = (change: (value: string) => unknown): Call[] =>
    rewritten((value, { kind }) => (kind === 'amount' ? change(value) : value));
  const words = (change: (value: string, expectation: Expectation) => unknown): Call[] =>
    solution.map((call) => {
      const expectations = expectationsOf(key, itemOf(call));
      return rewriteValues(call, kindOf, (value, { kind }) => {
        const expectation = expectations.find(({ anyOf }) => kind === 'text' && anyOf[0] === value);
        return expectation ? change(value, expectation) : value;
      });
    });
  const spellings = (change: (value: string) => string): Call[] =>
    words((value, { match }) => (match === 'exact' ? value : change(value)));
  const inParts = (call: Call): Call[] => {
    const parts = tools.find(({ name }) => name === call.tool)?.inParts?.(call.arguments, task);
    return parts?.map((part) => ({ ...call, arguments: part })) ?? [call];
  };
  const mistake: Call = { tool: 'flag', arguments: { item: task.items[0]?.id, reason: 'cannot_determine' } };
  return [
    ['in another order', callsByItem(solution).toReversed().flat()],
    [
      'with extra reads',
      [
        { tool: 'list_items', arguments: {} },
        ...solution,
        { tool: 'calculate', arguments: { expression: '1 + 1' } },
      ],
    ],
    ['with a mistake undone', [mistake, ...solution, { tool: 'undo', arguments: { write: 'w1' } }]],
    ['after a refused call', [{ tool: 'undo', arguments: {} }, ...solution]],
    ['with amounts as numbers', amounts(Number)],
    [
      'without trailing zeros',
      amounts((value) => (value.includes('.') ? value.replace(/\.?0+$/, '') : value)),
    ],
    ['in other case and spacing', spellings((value) => ` ${value.toLowerCase().replaceAll(' ', '  ')} `)],
    ['in another Unicode form', spellings((value) => value.normalize('NFD'))],
    ['with aliases and copies', words((_, { anyOf }) => anyOf.at(-1))],
    ['with amounts split', solution.flatMap(inParts)],
    ...(key.proof.alternatives ?? []).map(
      ({ name, item, calls }): Attempt => [name, replacing(key, item, calls)],
    ),
  ];
}
