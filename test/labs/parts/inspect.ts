import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { exported, runReadme } from '../support/exported.js';
import type { Part } from '../support/part.js';
import { chosenTasks, REPEATS, withScriptedModel } from '../support/scripted-model.js';

export const inspect: Part = {
  name: 'inspect',
  packages: ['inspect-ai==0.3.298', 'openai==3.76.1'],
  quick: true,
  async run({ pack, scratch, python }) {
    const folder = await exported(pack, 'inspect', scratch);
    const tasks = chosenTasks(pack);
    const logs = join(scratch, 'logs');
    return withScriptedModel(tasks, async (url) => {
      const ids = tasks.map(({ task }) => task.id).join(',');
      const flags = [
        '--sample-id',
        ids,
        '--epochs',
        `${REPEATS}`,
        '--log-format',
        'json',
        '--log-dir',
        logs,
        '--display',
        'plain',
      ];
      const model = { MODEL: 'openai-api/local/scripted', LOCAL_BASE_URL: url, LOCAL_API_KEY: 'unused' };
      await runReadme(python, folder, flags, model);
      const log = JSON.parse(
        readFileSync(
          join(
            logs,
            readdirSync(logs).find((name) => name.endsWith('.json')),
          ),
          'utf8',
        ),
      );
      if (log.status !== 'success') throw new Error(log.error?.traceback);
      return log.samples.map((sample) => ({
        taskId: sample.id,
        reward: sample.scores.reward.value,
        record: sample.messages,
      }));
    });
  },
};
