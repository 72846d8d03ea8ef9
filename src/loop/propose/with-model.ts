import { sum } from '../../model/collections.js';
import { InputError } from '../../model/errors.js';
import { callId, exchangeOf, wireCall } from '../eval/conversation.js';
import { DEFAULTS } from '../eval/defaults.js';
import { callOf } from '../eval/model-agent.js';
import { ContextFull, chatClient, EndpointFault } from '../model/chat.js';
import { completionsUrl, type Endpoint, isHosted } from '../model/endpoint.js';
import type { ChatReply, Message } from '../model/messages.js';
import { BUDGET } from './budget.js';
import { Proposer, type ProposerOptions } from './proposer.js';

export interface ProposeOptions extends Omit<ProposerOptions, 'localModel'>, Endpoint {
  /** Tokens sent and generated, for this model and half, over all runs. */
  maxTokens?: number;
  /** Is told the first line of the gate's reply to each submission. */
  onSubmission?(reply: string): void;
}

export interface Proposed {
  ending: 'done' | 'submissions' | 'tokens';
  /** Where the accepted job files are. */
  folder: string;
  jobs: number;
  kinds: string[];
  tokens: number;
}

const SYSTEM =
  'Work with the tools. Nobody reads your messages, and a message without a tool call ends the run.';

/** Lets the model at an OpenAI-compatible endpoint propose jobs, until it stops or its budget is spent. */
export async function propose(pack: string, options: ProposeOptions): Promise<Proposed> {
  const { maxTokens = BUDGET.tokens, onSubmission } = options;
  const proposer = new Proposer(pack, { ...options, localModel: !isHosted(completionsUrl(options.baseUrl)) });
  try {
    const { model, folder, tools } = proposer;
    const chat = chatClient(options, proposer.manifest);
    let tokens = sum(folder.entries().map((entry) => (entry.model === model && entry.tokens) || 0));
    // The guide says what has been accepted, so a new conversation goes on where a full or a stopped one ended.
    const opening = (): Message[] => [
      { role: 'system', content: SYSTEM },
      { role: 'user', content: proposer.guide() },
    ];
    let messages = opening();
    let ids = 0;
    while (tokens < maxTokens && proposer.submissionsLeft > 0) {
      let reply: ChatReply;
      try {
        reply = await chat({
          messages,
          tools,
          maxTokens: Math.min(DEFAULTS.maxReplyTokens, maxTokens - tokens),
        });
      } catch (cause) {
        if (!(cause instanceof EndpointFault)) throw cause;
        if (!(cause instanceof ContextFull && messages.length > 2))
          throw new InputError(
            `The endpoint failed: ${cause.message}\nRun the same command again to go on.`,
            { cause },
          );
        messages = opening();
        continue;
      }
      const spent = Math.max(1, reply.tokens.prompt + reply.tokens.completion);
      tokens += spent;
      folder.record({ model, tokens: spent });
      if (reply.calls.length === 0 && !reply.cutShort) break;
      if (reply.calls.length === 0) {
        messages.push(
          { role: 'assistant', content: reply.text || '…' },
          { role: 'user', content: 'Go on with a tool call.' },
        );
        continue;
      }
      const observations = reply.calls.map(callOf).map(({ tool, arguments: args }) => {
        const answer = proposer.call(tool, args);
        const text = 'error' in answer ? answer.error : String(answer.result);
        if (tool === 'submit') onSubmission?.(text.split('\n')[0] ?? '');
        return text;
      });
      const calls = reply.calls.map((call) => ({
        ...call.fields,
        ...wireCall(call.id || callId(ids++), callOf(call), call.arguments),
      }));
      messages.push(...exchangeOf(reply.fields, calls, observations));
    }
    const saved = folder.saved();
    return {
      ending: proposer.submissionsLeft === 0 ? 'submissions' : tokens >= maxTokens ? 'tokens' : 'done',
      folder: folder.directory,
      jobs: sum(saved.map(({ jobs }) => jobs)),
      kinds: [...new Set(saved.map(({ kind }) => kind))],
      tokens,
    };
  } finally {
    proposer.close();
  }
}
