import type { Call } from '../../../model/task.js';

const MOST_IN_A_CALL = 20_000;

/** As many calls of a tool as it takes to pass a list under the argument `name`. An empty list needs none. */
export function inCalls(
  tool: string,
  others: Call['arguments'],
  name: string,
  list: readonly unknown[],
): Call[] {
  return Array.from({ length: Math.ceil(list.length / MOST_IN_A_CALL) }, (_, at) => ({
    tool,
    arguments: { ...others, [name]: list.slice(at * MOST_IN_A_CALL, (at + 1) * MOST_IN_A_CALL) },
  }));
}
