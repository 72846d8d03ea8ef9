import { z } from 'zod';
import type { Rule } from '../../model/checks.js';
import { remembering } from '../../model/collections.js';
import type { Call, Task } from '../../model/task.js';
import { defineTool } from '../tool.js';
import { itemArgument, optional, subjectOf, textArgument } from './arguments.js';

export const FLAGS = 'flags';
const MOST_SCHEMAS = 100;

/** A family's tasks have the same few reasons, and a schema is slow to build, compile and describe. */
const schemaFor = remembering((reasons) => {
  const flagReasons: Task['flagReasons'] = JSON.parse(reasons);
  return z.strictObject({
    item: itemArgument,
    reason: z.enum(Object.keys(flagReasons)).describe(
      Object.entries(flagReasons)
        .map(([code, meaning]) => `${code}: ${meaning}`)
        .join(' '),
    ),
    evidence: optional(textArgument('What you saw, for whoever takes it up.', 2000)),
  });
}, MOST_SCHEMAS);

export const flag = defineTool({
  name: 'flag',
  description: 'Holds an item back with a reason, instead of working it.',
  input: ({ flagReasons }) => schemaFor(JSON.stringify(flagReasons)),
  run: ({ item, reason }, desk) =>
    desk.log.add([{ book: FLAGS, item: subjectOf(item, desk).item, fields: { reason } }]),
});

/** The rule and solution of an item that must be held back. */
export function flagged(item: string, reason: string): { rules: Rule[]; exception: true; solution: Call[] } {
  return {
    rules: [{ type: 'fields', book: FLAGS, expected: { reason: { match: 'exact', anyOf: [reason] } } }],
    exception: true,
    solution: [{ tool: 'flag', arguments: { item, reason } }],
  };
}
