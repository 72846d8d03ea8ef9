export const DEFAULTS = {
  rollouts: 1,
  seed: '0',
  concurrency: 4,
  // No solution has more than 200 writes, which leaves as many calls again for reading.
  maxSteps: 400,
  maxTokens: 65_536,
  maxReplyTokens: 4096,
  timeoutSeconds: 300,
  retries: 5,
};
