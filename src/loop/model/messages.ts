import { z } from 'zod';
import type { ToolDescription } from '../../runtime/tool.js';

/** Servers add fields of their own to a message or a call, and some refuse a history that has lost them. */
export type ServerFields = Record<string, unknown>;

export interface WireCall extends ServerFields {
  id: string;
  type: 'function';
  function: { name: string; arguments: string };
}

/** OpenAI's chat format. */
export type Message =
  | { role: 'system' | 'user'; content: string }
  | ({ role: 'assistant'; tool_calls?: WireCall[] } & ServerFields)
  | { role: 'tool'; content: string; tool_call_id: string };

export interface ChatReply {
  text: string;
  reasoning?: string;
  /** As the model wrote them: a name may be empty, and the arguments any text. */
  calls: { id?: string; name: string; arguments: string; fields: ServerFields }[];
  /** The message as it came, without its calls. */
  fields: ServerFields;
  /** It ran into the limit on tokens. */
  cutShort: boolean;
  tokens: { prompt: number; completion: number };
}

/** With these finish reasons the server ended the reply, and not the model. */
const SERVER_ENDINGS = new Set([
  'error',
  'content_filter',
  'abort',
  'aborted',
  'insufficient_system_resource',
]);

const optionalText = z.string().optional().catch(undefined);
const tokenCount = z.int().nonnegative().optional().catch(undefined);

// A broken call is the model's mistake, and must reach the episode as one. Only a broken envelope is a fault.
const callSchema = z
  .looseObject({
    id: optionalText,
    function: z.object({ name: optionalText, arguments: z.unknown().optional() }),
  })
  .catch({ function: {} });

const choiceSchema = z.object({
  finish_reason: optionalText.refine((reason) => !SERVER_ENDINGS.has(reason ?? '')),
  message: z.looseObject({
    content: z.union([z.string(), z.array(z.looseObject({ text: optionalText }))]).nullish(),
    reasoning_content: optionalText,
    reasoning: optionalText,
    tool_calls: z.array(callSchema).nullish(),
  }),
});

const completionSchema = z.object({
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: z.object({ prompt_tokens: tokenCount, completion_tokens: tokenCount }).nullish(),
});

const CHARACTERS_PER_TOKEN = 4;

/** Nothing if the body is no completion. Tokens that the endpoint does not count are estimated, so budgets hold. */
export function replyOf(body: string, requestLength: number): ChatReply | undefined {
  const parsed = completionSchema.safeParse(jsonOf(body));
  if (!parsed.success) return undefined;
  const { choices, usage } = parsed.data;
  const { message, finish_reason } = choices[0];
  const { tool_calls: calls, ...fields } = message;
  const { content } = fields;
  const estimate = (length: number): number => Math.ceil(length / CHARACTERS_PER_TOKEN);
  return {
    text: typeof content === 'string' ? content : (content ?? []).map(({ text }) => text ?? '').join(''),
    reasoning: message.reasoning_content || message.reasoning || undefined,
    calls: (calls ?? []).map(({ id, function: { name = '', arguments: given }, ...others }) => ({
      id,
      name,
      arguments: typeof given === 'string' ? given : JSON.stringify(given ?? {}),
      fields: withoutNulls(others),
    })),
    fields: withoutNulls(fields),
    cutShort: finish_reason === 'length',
    tokens: {
      prompt: usage?.prompt_tokens ?? estimate(requestLength),
      completion: usage?.completion_tokens ?? estimate(JSON.stringify(message).length),
    },
  };
}

/** Some servers write null in a field that they refuse to read as null. */
function withoutNulls(fields: ServerFields): ServerFields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
}

export function wireTools(
  tools: readonly ToolDescription[],
): { type: 'function'; function: ToolDescription }[] {
  return tools.map((tool) => ({ type: 'function', function: tool }));
}

/** Undefined if the text is not JSON. */
export function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
