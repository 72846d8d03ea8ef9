import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, messageOf } from '../../model/errors.js';
import type { Terms } from '../../pack/manifest.js';
import { assertUnexpired } from '../../pack/open.js';
import type { ToolDescription } from '../../runtime/tool.js';
import { seeded } from '../../tasks/seeded.js';
import { DEFAULTS } from '../eval/defaults.js';
import { assertMaySend, completionsUrl, type Endpoint, publicBaseUrl } from './endpoint.js';
import { type ChatReply, type Message, replyOf, wireTools } from './messages.js';
import { type Answer, postJson } from './post.js';
import { refusalOf } from './refusals.js';

interface ChatRequest {
  messages: readonly Message[];
  tools?: readonly ToolDescription[];
  maxTokens: number;
  temperature?: number;
  signal?: AbortSignal;
}

/** Throws `EndpointFault` when this request failed, and a `DeskworkError` when every request would. */
export type Chat = (request: ChatRequest) => Promise<ChatReply>;

export class EndpointFault extends Error {}

/** The conversation has outgrown the model. */
export class ContextFull extends EndpointFault {}

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 120_000;
const OWN_FIELDS = [
  'model',
  'messages',
  'tools',
  'temperature',
  'max_tokens',
  'max_completion_tokens',
  'stream',
  'n',
];
/** With less room than this for a reply, the context counts as full. */
const FEWEST_REPLY_TOKENS = 32;
const KEY_ADVICE =
  'Check the key: it is read from OPENAI_API_KEY, or from the variable that --api-key-env names.';
const ADDRESS_ADVICE = "Check the model's name, and the base URL, which usually ends in /v1.";
const CREDIT_ADVICE = "Check the account's credit.";
const ADVICE: Record<number, string> = {
  401: KEY_ADVICE,
  402: CREDIT_ADVICE,
  403: KEY_ADVICE,
  404: ADDRESS_ADVICE,
  405: ADDRESS_ADVICE,
};

/** A client for an OpenAI-compatible endpoint. It takes the pack's terms, so that no caller can forget them. */
export function chatClient(
  endpoint: Endpoint,
  terms: Pick<Terms, 'uses' | 'expires'>,
  wait: (ms: number, signal?: AbortSignal) => Promise<void> = (ms, signal) =>
    sleep(ms, undefined, { signal }),
): Chat {
  const { model, timeoutSeconds = DEFAULTS.timeoutSeconds, retries = DEFAULTS.retries } = endpoint;
  const url = completionsUrl(endpoint.baseUrl);
  assertMaySend(terms, url);
  const apiKey = endpoint.apiKey?.trim();
  if (apiKey && /[^ -~]/.test(apiKey))
    throw new InputError(`The key holds a character that no header can. ${KEY_ADVICE}`);
  const taken = OWN_FIELDS.find((name) => name in (endpoint.extraBody ?? {}));
  if (taken)
    throw new InputError(`The extra body may not set "${taken}", which Deskwork decides. Take it out.`);
  const jitter = seeded('back-off');
  const secrets = [apiKey ?? '', ...url.searchParams.values()].filter((secret) => secret.length >= 8);
  const quoted = ({ status, body }: Answer): string =>
    `status ${status}: ${secrets
      .reduce((text, secret) => text.replaceAll(secret, '[key]'), body)
      .replace(/\s+/g, ' ')
      .slice(0, 300)}`;
  // OpenAI's newer models refuse the old name, and many other servers know only that.
  let limitName = 'max_tokens';

  /** The answer, or why none came. */
  async function send(body: string, signal?: AbortSignal): Promise<Answer | string> {
    const attempt = new AbortController();
    const abort = (): void => attempt.abort();
    const timer = setTimeout(abort, timeoutSeconds * 1000);
    signal?.addEventListener('abort', abort);
    try {
      return await postJson(url, body, { apiKey, signal: attempt.signal });
    } catch (error) {
      signal?.throwIfAborted();
      if (attempt.signal.aborted) return `no answer in ${timeoutSeconds} s`;
      return messageOf(error instanceof AggregateError ? error.errors[0] : error);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    }
  }

  /** Throws if every request would meet the same answer. */
  function assertUsable(answer: Answer): void {
    const { status } = answer;
    const name = publicBaseUrl(endpoint.baseUrl);
    if (status >= 300 && status < 400)
      throw new InputError(
        `${name} redirects (status ${status}), and no redirect is followed. Give the final address.`,
      );
    const advice = status >= 400 && refusalOf(answer) === 'no_credit' ? CREDIT_ADVICE : ADVICE[status];
    if (advice) throw new InputError(`${name} answered with ${quoted(answer)}\n${advice}`);
  }

  return async function chat(request): Promise<ChatReply> {
    const { messages, tools, maxTokens, temperature, signal } = request;
    const limit = limitName;
    const body = JSON.stringify({
      ...endpoint.extraBody,
      model,
      messages,
      tools: tools && wireTools(tools),
      temperature,
      [limit]: maxTokens,
    });
    for (let tries = 1; ; tries++) {
      signal?.throwIfAborted();
      assertUnexpired(terms);
      const answer = await send(body, signal);
      let askedMs = 0;
      if (typeof answer !== 'string') {
        const reply = answer.status < 300 ? replyOf(answer.body, body.length) : undefined;
        if (reply) return reply;
        assertUsable(answer);
        const refusal = answer.status < 300 ? 'transient' : refusalOf(answer);
        if (refusal === 'limit_renamed' && limit === 'max_tokens') {
          limitName = 'max_completion_tokens';
          return chat(request);
        }
        // The limit is halved and not worked out from the message, where vLLM may give only a bound on the prompt.
        if (refusal === 'limit_too_high' && maxTokens > FEWEST_REPLY_TOKENS)
          return chat({ ...request, maxTokens: maxTokens >> 1 });
        if (refusal === 'overflow' || refusal === 'limit_too_high') throw new ContextFull(quoted(answer));
        if (refusal !== 'transient') throw new EndpointFault(quoted(answer));
        askedMs = retryAfterMs(answer);
      }
      if (tries > retries)
        throw new EndpointFault(
          `${typeof answer === 'string' ? answer : quoted(answer)} (try ${tries} of ${tries})`,
        );
      const backOff = FIRST_WAIT_MS * 2 ** (tries - 1) * (1 + jitter(500) / 1000);
      await wait(Math.min(LONGEST_WAIT_MS, Math.max(askedMs, backOff)), signal);
    }
  };
}

/** The header holds seconds or a date. */
function retryAfterMs({ headers }: Answer): number {
  const asked = headers['retry-after'] ?? '0';
  return (/^[\d.]+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now()) || 0;
}
