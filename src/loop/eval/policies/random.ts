import { z } from 'zod';
import { seeded } from '../../../tasks/seeded.js';
import { observationOf } from '../conversation.js';
import { FINISH, LIST_ITEMS, type Policy } from './policy.js';

const CALLS = 20;
const SEEN = {
  document: /\bdoc_[0-9a-f]{12}\b/g,
  id: /\b[a-z]+_[0-9a-f]{12}\b/g,
  date: /\b\d{4}-\d\d-\d\d\b/g,
  amount: /\b\d+\.\d\d\b/g,
  word: /\p{L}{4,}/gu,
};
type Kind = keyof typeof SEEN;

/** Which values suit an argument, by its name and description. The first fit counts. */
const HINTS: [RegExp, Kind][] = [
  [/^document\b|\bid of (the|a|an) (document|invoice)/i, 'document'],
  [/\bids?\b/i, 'id'],
  [/^date\b|YYYY/i, 'date'],
  [/amount|decimal/i, 'amount'],
];

const parameterSchema = z.object({
  type: z.unknown().optional(),
  description: z.string().default(''),
  enum: z.array(z.unknown()).optional(),
  anyOf: z.array(z.unknown()).optional(),
  minimum: z.number().optional(),
  minItems: z.number().optional(),
  items: z.unknown().optional(),
  properties: z.record(z.string(), z.unknown()).default({}),
  required: z.array(z.string()).default([]),
});

/** Random tools, with arguments drawn from what it has been shown. It never looks at the key. */
export const random: Policy = {
  agent({ task, tools, seed }) {
    const draw = seeded(`${seed}/random`);
    const pick = <T>(options: readonly T[]): T | undefined => options[draw(options.length)];
    const usable = tools.filter(({ name }) => name !== FINISH.tool);
    const shown = [task.brief];
    const seen = (kind: Kind): string | undefined => pick(shown.join('\n').match(SEEN[kind]) ?? []);

    function valueFor(name: string, described: unknown): unknown {
      const schema = parameterSchema.parse(described ?? {});
      if (schema.enum) return pick(schema.enum);
      if (schema.anyOf) return valueFor(`${name} ${schema.description}`, schema.anyOf[0]);
      if (schema.type === 'object')
        return Object.fromEntries(
          schema.required.map((field) => [field, valueFor(field, schema.properties[field])]),
        );
      if (schema.type === 'array')
        return Array.from({ length: schema.minItems || 1 }, () => valueFor(name, schema.items));
      if (schema.type === 'boolean') return draw(2) === 0;
      if (schema.type === 'integer' || schema.type === 'number')
        return Math.max(0, schema.minimum ?? 0) + draw(3);
      if (name === 'item' || name === 'line') return pick(task.items)?.id;
      const [, kind = 'word'] = HINTS.find(([hint]) => hint.test(`${name} ${schema.description}`)) ?? [];
      return seen(kind) ?? seen('word') ?? '';
    }

    let made = 0;
    return (replies) => {
      shown.push(...replies.filter((reply) => 'result' in reply).map(observationOf));
      if (made++ === 0) return { calls: [LIST_ITEMS] };
      const tool = made < CALLS ? pick(usable) : undefined;
      return { calls: [tool ? { tool: tool.name, arguments: valueFor('', tool.parameters) } : FINISH] };
    };
  },
};
