import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { KeyedTask } from '../../../src/runtime/half-files.js';
import { ROOT, startServer } from '../support/commands.js';
import { exported, jsonLines, runReadme } from '../support/exported.js';
import type { Part } from '../support/part.js';
import {
  chosenTasks,
  MISHAP_POLICIES,
  REPEATS,
  stepsFor,
  withScriptedModel,
} from '../support/scripted-model.js';

export const openenv: Part = {
  name: 'openenv',
  packages: ['openenv==0.10.0'],
  quick: true,
  async run({ pack, scratch, python }) {
    const folder = await exported(pack, 'openenv', scratch);
    const tasks = chosenTasks(pack);
    const rolledOut = async (url: string, played: KeyedTask[], repeats: number, more: string[] = []) => {
      const flags = played.flatMap(({ task }) => Array(repeats).fill(`--task=${task.id}`));
      await runReadme(python, folder, [...flags, ...more], { BASE_URL: url });
      return jsonLines(join(folder, 'rollouts/results.jsonl')).map((record) => ({
        taskId: record.task,
        reward: record.reward,
        record,
      }));
    };
    const shown = await withScriptedModel(tasks, (url) => rolledOut(url, tasks, REPEATS));
    // A fault leaves no record to compare, and makes the runner exit with 1.
    const [one, mishaps] = [tasks.slice(0, 1), MISHAP_POLICIES.filter((policy) => policy !== 'fault')];
    await withScriptedModel(
      one,
      (url) => rolledOut(url, one, mishaps.length, [`--max-steps=${stepsFor(one[0])}`]),
      mishaps,
      ({ messages, ...settings }) => {
        assert.deepEqual(Object.keys(settings).sort(), ['model', 'tools']);
        for (const { tool_calls: calls, reasoning_details: details } of messages)
          assert.equal(details?.[0].data, calls?.[0].id);
      },
    );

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
    return `${shown}, and so have ${mishaps.join(', ')}; openenv validate and MCPToolClient pass`;
  },
};
