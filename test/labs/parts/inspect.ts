import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { KeyedTask } from '../../../src/runtime/half-files.js';
import { deskwork } from '../support/commands.js';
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
    const jobs = tasks.filter(({ task }) => task.handIn && !task.closes).slice(0, 1);
    for (const job of jobs) {
      const inFiles = [await withShellSolution(pack, job, scratch)];
      const local = ['-T', 'sandbox=local'];
      await withScriptedModel(inFiles, (url) => evaluated(url, inFiles, 2, local), ['solution', 'nothing']);
    }
    return `${shown}, and so have ${MISHAP_POLICIES.join(', ')}${jobs.length > 0 ? ' and a job in a sandbox' : ''}`;
  },
};

/** The job as a model with a shell plays it. The local sandbox can copy the finished files from a solved folder. */
async function withShellSolution(
  pack: string,
  { task, key }: KeyedTask,
  scratch: string,
): Promise<KeyedTask> {
  const solved = join(scratch, 'solved');
  await deskwork(['desk', pack, '--task', task.id, '--out', solved, '--solved']);
  const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
  const copies = task.deliverables.map((path) => `cp ${quoted(join(solved, path))} ${quoted(`./${path}`)}`);
  const command = ['test -f BRIEF.md', 'touch notes.txt', ...copies].join(' && ');
  return {
    task: { ...task, tools: ['bash'] },
    key: { ...key, solution: [{ tool: 'bash', arguments: { command } }] },
  };
}
