import { type Chat, ContextFull } from '../model/chat.js';
import { type ChatReply, jsonOf } from '../model/messages.js';
import type { Agent, Turn } from './agent.js';
import { callId, exchangeOf, observationOf, openingOf } from './conversation.js';
import { DEFAULTS } from './defaults.js';

export interface Sampling {
  /** Generated tokens, for a whole rollout and for one reply. */
  maxTokens?: number;
  maxReplyTokens?: number;
  temperature?: number;
}

// Arguments nested deeper than any tool takes would overflow the stack when they are written out.
const DEEPEST = 32;

/** A model sees the brief, the tools and their replies, and nothing else of the seat. */
export function modelAgent(
  chat: Chat,
  { maxTokens = DEFAULTS.maxTokens, maxReplyTokens = DEFAULTS.maxReplyTokens, temperature }: Sampling = {},
): Agent {
  return ({ task, tools, signal }) => {
    const messages = openingOf(task.brief);
    const usedIds = new Set<string>();
    let last: { turn: Turn; ids: string[] } | undefined;
    let left = maxTokens;
    const idFor = ({ id }: ChatReply['calls'][number]): string => {
      let fresh = id;
      for (let next = usedIds.size; !fresh || usedIds.has(fresh); next++) fresh = callId(next);
      usedIds.add(fresh);
      return fresh;
    };
    return async (replies) => {
      if (last) messages.push(...exchangeOf(last.turn, last.ids, replies.map(observationOf)));
      let reply: ChatReply;
      try {
        reply = await chat({
          messages,
          tools,
          temperature,
          signal,
          maxTokens: Math.min(left, maxReplyTokens),
        });
      } catch (error) {
        // Filling the context is the model's doing, unless not even the brief fits.
        if (error instanceof ContextFull && last) return { calls: [], ending: 'context_full' };
        throw error;
      }
      left -= reply.tokens.completion;
      const spent = left <= 0 || (reply.cutShort && reply.calls.length === 0);
      const turn: Turn = {
        calls: reply.calls.map(callOf),
        text: reply.text || undefined,
        reasoning: reply.reasoning,
        tokens: reply.tokens,
        ending: spent ? 'token_budget' : undefined,
      };
      last = { turn, ids: reply.calls.map(idFor) };
      return turn;
    };
  };
}

function callOf({ name, arguments: text }: ChatReply['calls'][number]): Turn['calls'][number] {
  const given = text.trim() ? jsonOf(text) : {};
  const readable =
    typeof given === 'object' && given !== null && !Array.isArray(given) && fitsDepth(given, DEEPEST);
  return readable ? { tool: name, arguments: given } : { tool: name, arguments: text, malformed: true };
}

function fitsDepth(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth > 0 && Object.values(value).every((member) => fitsDepth(member, depth - 1));
}
