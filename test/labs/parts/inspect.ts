import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { KeyedTask } from '../../../src/runtime/half-files.js';
import { exported, runReadme } from '../support/exported.js';
import type { Part } from '../support/part.js';
import {
  chosenTasks,
  MISHAP_POLICIES,
  REPEATS,
  stepsFor,
  withScriptedModel,
} from '../support/scripted-model.js';

export const inspect: Part = {
  name: 'inspect',
  packages: ['inspect-ai==0.3.298', 'openai==3.76.1'],
  quick: true,
  async run({ pack, scratch, python }) {
    const folder = await exported(pack, 'inspect', scratch);
    const tasks = chosenTasks(pack);
    const evaluated = async (url: string, played: KeyedTask[], epochs: number, more: string[] = []) => {
      const logs = mkdtempSync(join(scratch, 'logs-'));
      const ids = played.map(({ task }) => task.id).join(',');
      const flags = [`--sample-id=${ids}`, `--epochs=${epochs}`, `--log-dir=${logs}`, '--log-format=json'];
      const model = { MODEL: 'openai-api/local/scripted', LOCAL_BASE_URL: url, LOCAL_API_KEY: 'unused' };
      await runReadme(python, folder, [...flags, '--display=plain', ...more], model);
      const file = readdirSync(logs).find((name) => name.endsWith('.json'));
      const log = JSON.parse(readFileSync(join(logs, file), 'utf8'));
      if (log.status !== 'success') throw new Error(log.error?.traceback);
      return log.samples.map((sample) => ({
        taskId: sample.id,
        reward: sample.scores?.reward?.value,
        record: sample.messages,
      }));
    };
    const shown = await withScriptedModel(tasks, (url) => evaluated(url, tasks, REPEATS));
    const one = tasks.slice(0, 1);
    await withScriptedModel(
      one,
      (url) => evaluated(url, one, MISHAP_POLICIES.length, ['-T', `max_steps=${stepsFor(one[0])}`]),
      MISHAP_POLICIES,
    );
    return `${shown}, and so have ${MISHAP_POLICIES.join(', ')}`;
  },
};
