import type { ToolReply } from '../../runtime/episode.js';
import type { Message, ServerFields, WireCall } from '../model/messages.js';
import type { Turn } from './agent.js';
import type { Step } from './schema.js';

const SYSTEM =
  "You work at a desk in a company's office. Do the task with the tools. Nobody reads your messages, " +
  'and a message without a tool call hands the work in.';

export function openingOf(brief: string): Message[] {
  return [
    { role: 'system', content: SYSTEM },
    { role: 'user', content: brief },
  ];
}

/** A tool's reply as a model reads it. */
export function observationOf(reply: ToolReply | Pick<Step, 'result' | 'error'>): string {
  if ('error' in reply && reply.error !== undefined) return JSON.stringify({ error: reply.error });
  return JSON.stringify('result' in reply ? reply.result : null);
}

/** Nine letters and digits, since Mistral's templates take nothing else. */
export function callId(position: number): string {
  return `call${String(position).padStart(5, '0')}`;
}

/** Servers refuse a history with an unreadable call, so a bad name is replaced and malformed arguments are emptied. */
export function wireCall(
  id: string,
  { tool, arguments: given, malformed }: Turn['calls'][number],
  written?: string,
): WireCall {
  const name = /^[\w-]{1,64}$/.test(tool) ? tool : 'unknown';
  const text = malformed ? '{}' : written?.trim() ? written : JSON.stringify(given);
  return { id, type: 'function', function: { name, arguments: text } };
}

/** An assistant's message with its calls, and then each call's result. */
export function exchangeOf(
  fields: ServerFields,
  calls: WireCall[],
  observations: readonly string[],
): Message[] {
  return [
    { role: 'assistant', content: '', ...fields, tool_calls: calls },
    ...calls.map(
      ({ id }, at): Message => ({ role: 'tool', content: observations[at] ?? '', tool_call_id: id }),
    ),
  ];
}
