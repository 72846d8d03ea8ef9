import type { Terms } from '../../pack/manifest.js';
import type { KeyedTask } from '../../runtime/half-files.js';
import { chatClient } from '../model/chat.js';
import type { Endpoint } from '../model/endpoint.js';
import { modelAgent } from './model-agent.js';
import { policyNamed } from './policies/index.js';
import type { Policy } from './policies/policy.js';
import type { PlayedAgent } from './schema.js';

/** The agent that an eval's settings describe. `connection` holds what settings never store. */
export function agentFrom(
  settings: PlayedAgent,
  pack: { terms: Pick<Terms, 'uses' | 'expires'>; tasks: readonly KeyedTask[] },
  connection: Partial<Omit<Endpoint, 'model' | 'extraBody'>> = {},
): Policy {
  if (settings.kind === 'policy') return policyNamed(settings, pack.tasks);
  const { name, base_url, max_tokens, max_reply_tokens, temperature } = settings;
  const chat = chatClient(
    { ...connection, model: name, extraBody: settings.extra_body, baseUrl: connection.baseUrl ?? base_url },
    pack.terms,
  );
  return {
    agent: modelAgent(chat, { maxTokens: max_tokens, maxReplyTokens: max_reply_tokens, temperature }),
  };
}
