// `eval` and the harnesses' adapters share these, so that a rollout ends alike in all of them.

/** Tool calls in a rollout. No solution has more than 200 writes, which leaves as many calls again for reading. */
export const MAX_STEPS = 400;

/**
 * How model servers say that a prompt does not fit, in a syntax that Python reads too. "Context size has been
 * exceeded" is left out: llama.cpp says it when the cache that all requests share is full.
 */
export const CONTEXT_OVERFLOW = new RegExp(
  [
    'context[_ ](length|size|window)(?! has been exceeded)',
    'maximum (model|context|prompt) length',
    '(prompt|input) is too long',
    'input token count.{0,40}(exceeds|only supports)',
    'reduce the length of the messages',
    'too many input tokens',
  ].join('|'),
  'i',
);
