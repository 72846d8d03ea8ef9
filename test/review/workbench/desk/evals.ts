import { join } from 'node:path';
import { readManifest } from '../../../../src/pack/manifest.js';
import { write } from '../../../build/estates.js';

export function rollout(task_id, number, more = {}) {
  return {
    ...{
      version: 1,
      task_id,
      rollout: number,
      env_id: 'book-entry',
      family: 'book-entry',
      origin: 'observed',
    },
    ...{ difficulty: 'easy', reward: 1, success: true, masked: false, advantage: null, grpo_advantage: null },
    ...{ ending: 'finished', checks: [], brief: 'Do the work.' },
    steps: [{ turn: 0, tool: 'list_items', arguments: {}, result: { total: 0 } }],
    ...more,
  };
}

export function writeEval(folder, out, rollouts) {
  const settings = {
    ...{ version: 1, pack_digest: readManifest(join(out, 'pack')).digest, split: 'train' },
    ...{ agent: { kind: 'policy', name: 'scripted' }, rollouts: 1, seed: '0', max_steps: 10, tasks: [] },
  };
  const lines = rollouts.map((one) => `${JSON.stringify(one)}\n`).join('');
  return write(folder, { 'eval.json': JSON.stringify(settings), 'rollouts.jsonl': lines });
}
