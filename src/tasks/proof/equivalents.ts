import { z } from 'zod';
import type { Expectation } from '../../model/checks.js';
import type { Call } from '../../model/task.js';
import {
  callsByItem,
  expectationsOf,
  formKindsOf,
  itemOf,
  mapMinor,
  type Rewrite,
  replacing,
  rewriteValues,
  sameCalls,
  withArgument,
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

function equivalents({ task, key }: Player): Attempt[] {
  const { solution } = key;
  const kinds = formKindsOf(task);
  const rewritten = (rewrite: Rewrite): Call[] => solution.map((call) => rewriteValues(call, kinds, rewrite));
  const amounts = (change: (value: string) => unknown): Call[] =>
    rewritten((value, { kind }) => (kind === 'amount' ? change(value) : value));
  const words = (change: (value: string, expectation: Expectation) => unknown): Call[] =>
    solution.map((call) => {
      const expectations = expectationsOf(key, itemOf(call));
      return rewriteValues(call, kinds, (value, { kind }) => {
        const expectation = expectations.find(({ anyOf }) => kind === 'text' && anyOf[0] === value);
        return expectation ? change(value, expectation) : value;
      });
    });
  const spellings = (change: (value: string) => string): Call[] =>
    words((value, { match }) => (match === 'exact' ? value : change(value)));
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
    ['with amounts split', solution.flatMap(split)],
    ...(key.proof.alternatives ?? []).map(
      ({ name, item, calls }): Attempt => [name, replacing(key, item, calls)],
    ),
  ];
}

const journalLinesSchema = z.array(z.record(z.string(), z.string()));

/** An allocation or a journal line written as two that add up to it. */
function split(call: Call): Call[] {
  const halves = (amount: string): string[] =>
    [mapMinor(amount, (minor) => minor / 2n), mapMinor(amount, (minor) => minor - minor / 2n)].filter(Number);
  const { amount, lines } = call.arguments;
  if (call.tool === 'allocate' && typeof amount === 'string')
    return halves(amount).map((half) => withArgument(call, 'amount', half));
  const journal = journalLinesSchema.safeParse(lines).data;
  if (!journal?.every((line) => line.debit ?? line.credit)) return [call];
  const parts = journal.flatMap((line) => {
    const side = line.debit ? 'debit' : 'credit';
    return halves(line[side] ?? '0').map((half) => ({ ...line, [side]: half }));
  });
  return [withArgument(call, 'lines', parts)];
}
