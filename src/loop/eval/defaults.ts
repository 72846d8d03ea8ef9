import { MAX_STEPS } from '../../runtime/rollout-rules.js';

export const DEFAULTS = {
  rollouts: 1,
  seed: '0',
  concurrency: 4,
  maxSteps: MAX_STEPS,
  maxTokens: 65_536,
  maxReplyTokens: 4096,
  timeoutSeconds: 300,
  retries: 5,
};
