import { InputError, RightsError } from '../../model/errors.js';
import type { Terms } from '../../pack/manifest.js';
import { isLoopback } from '../../runtime/servers/guards.js';

export interface Endpoint {
  model: string;
  /** What stands before `/chat/completions`, usually ending in `/v1`. */
  baseUrl: string;
  apiKey?: string;
  /** Further fields for every request, such as `top_p` or `reasoning_effort`. */
  extraBody?: Record<string, unknown>;
  /** For one request. */
  timeoutSeconds?: number;
  /** Further tries of a request that met a transient fault. */
  retries?: number;
}

const PATH = '/chat/completions';

/** Errors do not repeat the address, which may hold a key. */
export function completionsUrl(baseUrl: string): URL {
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol))
    throw new InputError('The base URL must be an http or https address, such as http://127.0.0.1:8080/v1.');
  if (url.username || url.password)
    throw new InputError('The base URL holds a user or password. Give the key in the environment instead.');
  const base = url.pathname.replace(/\/+$/, '');
  url.pathname = base.endsWith(PATH) ? base : base + PATH;
  return url;
}

/** The base URL as it may be stored or shown. */
export function publicBaseUrl(baseUrl: string): string {
  const { origin, pathname } = completionsUrl(baseUrl);
  return origin + pathname.slice(0, -PATH.length);
}

/** Only loopback is known to be this machine. A private address may be anyone's. */
export function isHosted(url: URL): boolean {
  return !isLoopback(url.hostname);
}

export function assertMaySend({ uses }: Pick<Terms, 'uses'>, url: URL): void {
  if (!isHosted(url) || uses.includes('hosted-model')) return;
  throw new RightsError(
    `${url.hostname} is not this machine, and the pack does not allow the use "hosted-model". ` +
      "Serve the model on 127.0.0.1, or ask the pack's supplier for that use.",
  );
}
