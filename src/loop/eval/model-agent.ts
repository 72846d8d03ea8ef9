import { type Chat, ContextFull } from '../model/chat.js';
import { type ChatReply, jsonOf, type ServerFields, type WireCall } from '../model/messages.js';
import type { Agent, Turn } from './agent.js';
import { callId, exchangeOf, observationOf, openingOf, wireCall } from './conversation.js';
import { DEFAULTS } from './defaults.js';

export interface Sampling {
  /** Generated tokens, for a whole rollout and for one reply. */
  maxTokens?: number;
  maxReplyTokens?: number;
  temperature?: number;
}

// Arguments nested deeper than any tool takes would overflow the stack when they are written out.
const DEEPEST = 32;

const CUT_SHORT =
  'Your reply reached its length limit before it called a tool. Think more briefly, and go on with a tool call.';

/** A model sees the brief, the tools and their replies, and never the key. */
export function modelAgent(
  chat: Chat,
  { maxTokens = DEFAULTS.maxTokens, maxReplyTokens = DEFAULTS.maxReplyTokens, temperature }: Sampling = {},
): Agent {
  return ({ task, tools, signal }) => {
    const messages = openingOf(task.brief);
    const usedIds = new Set<string>();
    let last: { fields: ServerFields; calls: WireCall[] } | undefined;
    let left = maxTokens;
    const idFor = ({ id }: ChatReply['calls'][number]): string => {
      let fresh = id;
      for (let next = usedIds.size; !fresh || usedIds.has(fresh); next++) fresh = callId(next);
      usedIds.add(fresh);
      return fresh;
    };
    const opening = messages.length;
    return async (replies) => {
      if (last) messages.push(...exchangeOf(last.fields, last.calls, replies.map(observationOf)));
      const tokens = { prompt: 0, completion: 0 };
      for (;;) {
        const limit = Math.min(left, maxReplyTokens);
        let reply: ChatReply;
        try {
          reply = await chat({ messages, tools, temperature, signal, maxTokens: limit });
        } catch (error) {
          // Filling the context is the model's doing, unless not even the brief fits.
          if (error instanceof ContextFull && messages.length > opening)
            return { calls: [], tokens, ending: 'context_full' };
          throw error;
        }
        tokens.prompt += reply.tokens.prompt;
        tokens.completion += reply.tokens.completion;
        // Some servers leave reasoning out of their count, but a reply that was cut short has used its limit.
        left -= reply.cutShort ? Math.max(limit, reply.tokens.completion) : reply.tokens.completion;
        if (reply.cutShort && reply.calls.length === 0 && left > 0) {
          // Servers refuse an assistant's message that has neither text nor calls.
          const content = reply.text ? reply.fields.content : '…';
          messages.push(
            { ...reply.fields, role: 'assistant', content },
            { role: 'user', content: CUT_SHORT },
          );
          continue;
        }
        last = {
          fields: reply.fields,
          calls: reply.calls.map((call) => ({
            ...call.fields,
            ...wireCall(idFor(call), callOf(call), call.arguments),
          })),
        };
        return {
          calls: reply.calls.map(callOf),
          text: reply.text || undefined,
          reasoning: reply.reasoning,
          tokens,
          ending: left <= 0 ? 'token_budget' : undefined,
        };
      }
    };
  };
}

export function callOf({ name, arguments: text }: ChatReply['calls'][number]): Turn['calls'][number] {
  const given = text.trim() ? jsonOf(text) : {};
  const readable =
    typeof given === 'object' && given !== null && !Array.isArray(given) && fitsDepth(given, DEEPEST);
  return readable ? { tool: name, arguments: given } : { tool: name, arguments: text, malformed: true };
}

function fitsDepth(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth > 0 && Object.values(value).every((member) => fitsDepth(member, depth - 1));
}
