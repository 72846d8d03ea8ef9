import { InputError } from '../../model/errors.js';
import type { ToolDescription } from '../tool.js';

/** NeMo Gym posts a tool's name as a path, and OpenEnv keeps these for its own messages. */
const HARNESS_NAMES = new Set(
  'verify seed_session close_session aggregate_metrics reverify_mode mcp reset step state close'.split(' '),
);

/** Inspect's schemas have no place for these. */
const UNREAD_KEYWORDS = ['$ref', 'oneOf', 'const'];

type Schema = Record<string, unknown>;

/** The proof calls a tool directly, so it would pass one that a lab's harness cannot offer or reach. */
export function assertPortable({ name, parameters }: ToolDescription): void {
  const [problem] = HARNESS_NAMES.has(name)
    ? ['harnesses keep that name for themselves']
    : parameters.type === 'object'
      ? problemsOf(parameters)
      : ['its input is not an object'];
  if (problem) throw new InputError(`A lab could not use the tool "${name}": ${problem}.`);
}

function problemsOf(parameters: Schema): string[] {
  return [
    ...Object.entries(propertiesOf(parameters))
      .filter(([, { description }]) => !description)
      .map(([argument]) => `its argument "${argument}" needs a description, from .describe()`),
    ...keywordsOf(parameters)
      .filter((keyword) => UNREAD_KEYWORDS.includes(keyword))
      .map((keyword) => `its schema has "${keyword}", so use plain objects, lists and z.enum`),
  ];
}

function propertiesOf({ properties = {} }: Schema): Record<string, Schema> {
  return properties as Record<string, Schema>;
}

function keywordsOf(schema: Schema): string[] {
  const inner = [Object.values(propertiesOf(schema)), schema.items ?? [], schema.anyOf ?? []].flat();
  return [...Object.keys(schema), ...inner.flatMap((one) => keywordsOf(one as Schema))];
}
