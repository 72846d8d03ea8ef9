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
const PASSING = new Set([408, 409, 425, 429]);
const OUT_OF_CONTEXT =
  /context[_ ](length|size|window)|maximum (model|context) length|(prompt|input) is too long|too many (input )?tokens/i;
const KEY_ADVICE =
  'Check the key: it is read from OPENAI_API_KEY, or from the variable that --api-key-env names.';
const ADDRESS_ADVICE = "Check the model's name, and the base URL, which usually ends in /v1.";
const ADVICE: Record<number, string> = {
  401: KEY_ADVICE,
  402: "Check the account's credit.",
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

  function throwUnlessPassing(answer: Answer): void {
    const { status, body } = answer;
    const name = publicBaseUrl(endpoint.baseUrl);
    if (status >= 300 && status < 400)
      throw new InputError(
        `${name} redirects (status ${status}), and no redirect is followed. Give the final address.`,
      );
    if (ADVICE[status]) throw new InputError(`${name} answered with ${quoted(answer)}\n${ADVICE[status]}`);
    if (status < 300 || PASSING.has(status)) return;
    if (OUT_OF_CONTEXT.test(body)) throw new ContextFull(quoted(answer));
    if (status < 500) throw new EndpointFault(quoted(answer));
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
        if (
          answer.status === 400 &&
          limit === 'max_tokens' &&
          /use .?max_completion_tokens/i.test(answer.body)
        ) {
          limitName = 'max_completion_tokens';
          return chat(request);
        }
        throwUnlessPassing(answer);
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
