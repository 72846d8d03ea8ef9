import { z } from 'zod';
import type { Expectation } from '../../model/checks.js';
import type { Call } from '../../model/task.js';
import {
  formKindsOf,
  itemOf,
  mapMinor,
  type Rewrite,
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
  const words = (change: (value: string) => string): Call[] =>
    rewritten((value, { kind, name }) =>
      kind === 'text' && name !== 'invoice' && name !== 'reason' ? change(value) : value,
    );
  const mistake: Call = { tool: 'flag', arguments: { item: task.items[0]?.id, reason: 'cannot_determine' } };
  return [
    ['in another order', solution.toReversed()],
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
    ['in other case and spacing', words((value) => ` ${value.toLowerCase().replaceAll(' ', '  ')} `)],
    ['in another Unicode form', words((value) => value.normalize('NFD'))],
    ['with aliases and copies', solution.map((call) => withAliases(call, key, kinds))],
    ['with amounts split', solution.flatMap(split)],
  ];
}

function withAliases(call: Call, { checks }: Player['key'], kinds: ReturnType<typeof formKindsOf>): Call {
  const check = checks.find(({ id }) => id === itemOf(call));
  let expectations: Expectation[] = [];
  if (check?.type === 'fields') expectations = Object.values(check.expected);
  if (check?.type === 'sums') expectations = check.expected.map((line) => line.key);
  return rewriteValues(call, kinds, (value, { kind }) =>
    kind === 'text' ? (expectations.find(({ anyOf }) => anyOf[0] === value)?.anyOf.at(-1) ?? value) : value,
  );
}

const journalLinesSchema = z.array(z.record(z.string(), z.string()));

/** An allocation or a journal line written as two that add up to it. */
function split(call: Call): Call[] {
  const halves = (amount: string): string[] =>
    [mapMinor(amount, (minor) => minor / 2n), mapMinor(amount, (minor) => minor - minor / 2n)].filter(Number);
  const { amount, lines } = call.arguments;
  if (typeof amount === 'string') return halves(amount).map((half) => withArgument(call, 'amount', half));
  if (lines === undefined) return [call];
  const parts = journalLinesSchema.parse(lines).flatMap((line) => {
    const side = line.debit ? 'debit' : 'credit';
    return halves(line[side] ?? '0').map((half) => ({ ...line, [side]: half }));
  });
  return [withArgument(call, 'lines', parts)];
}
