import { randomUUID } from 'node:crypto';
import type { Call } from '../../../src/model/task.js';

/** A tool call, or else the last message, whose text is the id. */
export interface Turn {
  id: string;
  call?: Call;
}

const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
const named = (call: Call) => ({
  name: call.tool,
  arguments: typeof call.arguments === 'string' ? call.arguments : JSON.stringify(call.arguments),
});

export function chatCompletion({ id, call }: Turn) {
  const message = call
    ? {
        role: 'assistant',
        content: null,
        reasoning_details: [{ type: 'reasoning.encrypted', data: id }],
        tool_calls: [{ index: 0, id, type: 'function', function: named(call) }],
      }
    : { role: 'assistant', content: id };
  const choices = [{ index: 0, message, finish_reason: call ? 'tool_calls' : 'stop' }];
  return { id: randomUUID(), object: 'chat.completion', created: 0, model: 'scripted', choices, usage };
}

export function chatStream(turn: Turn): string {
  const whole = chatCompletion(turn);
  const choices = whole.choices.map(({ message, ...choice }) => ({ ...choice, delta: message }));
  return `data: ${JSON.stringify({ ...whole, object: 'chat.completion.chunk', choices })}\n\ndata: [DONE]\n\n`;
}

export function response({ id, call }: Turn) {
  const item = call
    ? { type: 'function_call', call_id: id, ...named(call) }
    : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: id, annotations: [] }] };
  return {
    id: randomUUID(),
    object: 'response',
    created_at: 0,
    model: 'scripted',
    status: 'completed',
    output: [{ id: randomUUID(), status: 'completed', ...item }],
    parallel_tool_calls: true,
    tool_choice: 'auto',
    tools: [],
    usage: {
      input_tokens: 1,
      output_tokens: 1,
      total_tokens: 2,
      input_tokens_details: { cached_tokens: 0 },
      output_tokens_details: { reasoning_tokens: 0 },
    },
  };
}
