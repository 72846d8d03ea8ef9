import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../model/ids.js';
import type { ToolDescription } from '../../runtime/tool.js';
import { readRollouts } from '../eval/folder.js';
import { replaceFile } from '../eval/line-file.js';
import { EVAL_VERSION, type Rollout } from '../eval/schema.js';
import { type Message, wireTools } from '../model/messages.js';
import { inverseDynamics, statePredictions } from './dynamics.js';
import { warmUpMessages } from './warm-up.js';

export const SIGNALS_FOLDER = 'signals';

type Examples = (rollout: Rollout) => { messages: Message[] }[];

/** Writes the files for trainers from an eval's rollouts, and gives each one's number of examples. */
export function writeSignals(
  directory: string,
  toolsOf: (taskId: string) => ToolDescription[],
  leftOut: ReadonlySet<string> = new Set(),
): Record<string, number> {
  const files: Record<string, Examples> = {
    'state-prediction.jsonl': statePredictions,
    'inverse-dynamics.jsonl': inverseDynamics,
    'warm-up.jsonl'(rollout) {
      const messages = warmUpMessages(rollout);
      // As text, since Arrow would merge every tool's parameters into one struct.
      return messages ? [{ messages, tools: JSON.stringify(wireTools(toolsOf(rollout.task_id))) }] : [];
    },
  };
  mkdirSync(join(directory, SIGNALS_FOLDER), { recursive: true });
  return Object.fromEntries(
    Object.entries(files).map(([name, examplesOf]) => [
      `${SIGNALS_FOLDER}/${name}`,
      replaceFile(join(directory, SIGNALS_FOLDER, name), linesOf(directory, examplesOf, leftOut)),
    ]),
  );
}

/** A task's rollouts often begin alike. Each example is written once. */
function* linesOf(directory: string, examplesOf: Examples, leftOut: ReadonlySet<string>): Generator<string> {
  const written = new Set<string>();
  for (const { rollout: own } of readRollouts(directory)) {
    if (own.masked || leftOut.has(own.task_id)) continue;
    const { task_id, env_id, rollout, success } = own;
    for (const example of examplesOf(own)) {
      const digest = sha256(JSON.stringify(example.messages));
      if (written.has(digest)) continue;
      written.add(digest);
      yield JSON.stringify(
        { version: EVAL_VERSION, task_id, env_id, rollout, success, ...example },
        wellFormed,
      );
    }
  }
}

/** Half a surrogate pair, which a model or a cut text can leave, makes Arrow refuse the whole file. */
function wellFormed(_name: string, value: unknown): unknown {
  return typeof value === 'string' ? value.replace(/\p{Surrogate}/gu, '\uFFFD') : value;
}
