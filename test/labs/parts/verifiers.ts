import assert from 'node:assert/strict';
import { mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { exported, jsonLines, runReadme } from '../support/exported.js';
import type { Part } from '../support/part.js';
import { chosenTasks, REPEATS, withScriptedModel } from '../support/scripted-model.js';

export const verifiers: Part = {
  name: 'verifiers',
  packages: ['verifiers==0.4.0'],
  quick: false,
  async run({ pack, scratch, python }) {
    const source = await exported(pack, 'verifiers', scratch);
    // A wheel made from the source archive, as a hub would serve it; then run away from the source.
    await python.run('uv', ['build', '--out-dir', join(scratch, 'dist'), source]);
    await python.run('uv', [
      'pip',
      'install',
      '--reinstall-package',
      'deskwork-train',
      join(scratch, 'dist/deskwork_train-0.1.0-py3-none-any.whl'),
    ]);
    const folder = join(scratch, 'elsewhere');
    mkdirSync(folder);
    renameSync(join(source, 'README.md'), join(folder, 'README.md'));

    const tasks = chosenTasks(pack);
    const ids = JSON.stringify(tasks.map(({ task }) => task.id));
    const flags = ['--no-rich', '--select.include.ids', ids, '-r', `${REPEATS}`, '-c', '4'];
    return withScriptedModel(tasks, async (url) => {
      const env = { BASE_URL: url, HOME: scratch };
      await assert.rejects(
        runReadme(python, folder, [...flags, '--env.agent.harness.id', 'bash'], env),
        /could read the answers/,
      );
      await runReadme(python, folder, [...flags, '--run.dir', 'run'], env);
      return jsonLines(join(folder, 'outputs/run/traces.jsonl'))
        .flatMap((episode) => episode.traces)
        .map((trace) => ({ taskId: trace.task.key, reward: trace.rewards.deskwork?.score, record: trace }));
    });
  },
};
