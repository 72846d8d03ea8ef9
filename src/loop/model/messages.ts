import { z } from 'zod';
import type { ToolDescription } from '../../runtime/tool.js';

interface WireCall {
  id: string;
  type: 'function';
  function: { name: string; arguments: string };
}

/** OpenAI's chat format. */
export type Message =
  | { role: 'system' | 'user'; content: string }
  | { role: 'assistant'; content: string; reasoning_content?: string; tool_calls?: WireCall[] }
  | { role: 'tool'; content: string; tool_call_id: string };

export interface ChatReply {
  text: string;
  reasoning?: string;
  /** As the model wrote them: a name may be empty, and the arguments any text. */
  calls: { id?: string; name: string; arguments: string }[];
  /** It ran into the limit on tokens. */
  cutShort: boolean;
  tokens: { prompt: number; completion: number };
}

const optionalText = z.string().optional().catch(undefined);
const tokenCount = z.int().nonnegative().optional().catch(undefined);

// A broken call is the model's mistake, and must reach the episode as one. Only a broken envelope is a fault.
const callSchema = z
  .object({ id: optionalText, function: z.object({ name: optionalText, arguments: z.unknown().optional() }) })
  .catch({ function: {} });

const choiceSchema = z.object({
  finish_reason: optionalText.refine((reason) => reason !== 'error' && reason !== 'content_filter'),
  message: z.object({
    content: z.union([z.string(), z.array(z.object({ text: optionalText }))]).nullish(),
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
  const { content } = message;
  const estimate = (length: number): number => Math.ceil(length / CHARACTERS_PER_TOKEN);
  return {
    text: typeof content === 'string' ? content : (content ?? []).map(({ text }) => text ?? '').join(''),
    reasoning: message.reasoning_content || message.reasoning || undefined,
    calls: (message.tool_calls ?? []).map(({ id, function: { name = '', arguments: given } }) => ({
      id,
      name,
      arguments: typeof given === 'string' ? given : JSON.stringify(given ?? {}),
    })),
    cutShort: finish_reason === 'length',
    tokens: {
      prompt: usage?.prompt_tokens ?? estimate(requestLength),
      completion: usage?.completion_tokens ?? estimate(JSON.stringify(message).length),
    },
  };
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
