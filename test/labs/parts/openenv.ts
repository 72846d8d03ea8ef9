import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, startServer } from '../support/commands.js';
import { exported, jsonLines, runReadme } from '../support/exported.js';
import type { Part } from '../support/part.js';
import { chosenTasks, REPEATS, withScriptedModel } from '../support/scripted-model.js';

export const openenv: Part = {
  name: 'openenv',
  packages: ['openenv==0.10.0'],
  quick: true,
  async run({ pack, scratch, python }) {
    const folder = await exported(pack, 'openenv', scratch);
    const tasks = chosenTasks(pack);
    const shown = await withScriptedModel(tasks, async (url) => {
      const flags = tasks.flatMap(({ task }) => Array(REPEATS).fill(`--task=${task.id}`));
      await runReadme(python, folder, flags, { BASE_URL: url });
      return jsonLines(join(folder, 'rollouts/results.jsonl')).map((record) => ({
        taskId: record.task,
        reward: record.reward,
        record,
      }));
    });

    await python.run('openenv', ['validate', folder, '--level', 'static', '--skip-build']);
    const env = { DESKWORK_TOKEN: 'for-the-trainer' };
    const server = await startServer(
      process.execPath,
      [join(folder, 'runtime/deskwork.mjs'), 'serve', '--port', '0'],
      { env },
    );
    try {
      await python.run('openenv', ['validate', '--url', server.url]);
      const keyFile = join(scratch, 'key.json');
      writeFileSync(keyFile, JSON.stringify(tasks[0].key));
      await python.run(
        'python',
        [join(ROOT, 'test/labs/python/openenv_tool_client.py'), server.url, keyFile],
        { env },
      );
    } finally {
      await server.stop();
    }
    return `${shown}; openenv validate and MCPToolClient pass`;
  },
};
