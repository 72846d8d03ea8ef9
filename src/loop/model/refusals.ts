import { CONTEXT_OVERFLOW } from '../../runtime/rollout-rules.js';
import type { Answer } from './post.js';

/**
 * What an error status means:
 * - `transient`: the same request may succeed later;
 * - `no_credit`: no request will succeed until someone pays;
 * - `limit_renamed`: the model takes `max_completion_tokens` and not `max_tokens`;
 * - `limit_too_high`: the prompt and the reply's limit do not fit together, though the prompt alone may;
 * - `overflow`: the prompt does not fit.
 */
export type Refusal = 'transient' | 'no_credit' | 'limit_renamed' | 'limit_too_high' | 'overflow' | 'invalid';

const TRANSIENT_STATUSES = new Set([408, 409, 425, 429]);
// "You exceeded your current quota" is not among these, since Gemini says it of a limit per minute.
const NO_CREDIT =
  /insufficient[_ ](quota|balance|credit)|exceeded_current_quota|credit[_ ]balance|spend(ing)?[_ ]limit|all available credits/i;
const NAMES_THE_LIMIT =
  /max_(completion_)?tokens|\d (output tokens|(tokens )?(in|for) the (completion|output))/i;

export function refusalOf({ status, body }: Pick<Answer, 'status' | 'body'>): Refusal {
  if (NO_CREDIT.test(body)) return 'no_credit';
  // A 5xx is the server's own failure, whatever it mentions. Only older llama.cpp gives an overflow that status.
  if (status >= 500) return body.includes('exceed_context_size_error') ? 'overflow' : 'transient';
  if (TRANSIENT_STATUSES.has(status)) return 'transient';
  if (/use .?max_completion_tokens/i.test(body)) return 'limit_renamed';
  if (!CONTEXT_OVERFLOW.test(body)) return 'invalid';
  return NAMES_THE_LIMIT.test(body) ? 'limit_too_high' : 'overflow';
}
