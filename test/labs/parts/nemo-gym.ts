import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/commands.js';
import { exported, jsonLines, runReadme } from '../support/exported.js';
import type { Part } from '../support/part.js';
import { NEMO_GYM } from '../support/python.js';
import { chosenTasks, REPEATS, withScriptedModel } from '../support/scripted-model.js';

// Gym starts a Ray cluster, which has a fixed 15 seconds to come up. A busy machine misses that.
const WITHOUT_RAY = process.env.DESKWORK_LABS_RAY === '0';

export const nemoGym: Part = {
  name: 'nemo-gym',
  packages: [NEMO_GYM],
  quick: false,
  async run({ pack, scratch, python }) {
    const folder = await exported(pack, 'nemo-gym', scratch);
    const tasks = chosenTasks(pack);
    const data = join(folder, 'resources_servers/deskwork_train/data/train.jsonl');
    const rows = jsonLines(data).filter((row) => tasks.some(({ task }) => task.id === row.task_id));
    writeFileSync(data, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));

    // Without this file in its home, Ray asks the clouds' metadata addresses where it runs, even with its
    // statistics off.
    writeFileSync(join(scratch, 'ray_bootstrap_config.yaml'), 'max_workers: 0\n');
    const env = {
      HOME: scratch,
      ...(WITHOUT_RAY ? { PYTHONPATH: join(ROOT, 'test/labs/python/no-ray') } : {}),
      RAY_USAGE_STATS_ENABLED: '0',
      // Keeps Ray on loopback, on any system.
      RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER: '0',
    };
    // Gym makes an environment for each of its servers. Later runs use them again.
    const environments = [
      `+uv_venv_dir=${join(python.folder, 'servers')}`,
      `+uv_cache_dir=${python.env.UV_CACHE_DIR}`,
      '+skip_venv_if_present=true',
    ];

    const shown = await withScriptedModel(tasks, async (url) => {
      await runReadme(python, folder, ['--num-repeats', `${REPEATS}`, ...environments], {
        ...env,
        BASE_URL: url,
      });
      const results = jsonLines(join(folder, 'results/rollouts.jsonl'));
      assert.deepEqual(
        results.filter((result) => result.mask_sample),
        [],
      );
      return results.map((result) => ({
        taskId: result.task_id,
        reward: result.reward,
        record: result.response,
      }));
    });
    return WITHOUT_RAY ? `${shown}, with Ray not started` : shown;
  },
};
