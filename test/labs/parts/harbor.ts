import assert from 'node:assert/strict';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { deskwork, ROOT, run, startServer } from '../support/commands.js';
import { exported } from '../support/exported.js';
import type { Part } from '../support/part.js';
import { chosenTasks } from '../support/scripted-model.js';

export const harbor: Part = {
  name: 'harbor',
  packages: ['harbor==0.26.0'],
  quick: true,
  async run({ pack, scratch, python }) {
    const folder = join(await exported(pack, 'harbor', scratch), 'tasks');
    const loaded = await python.run('python', [join(ROOT, 'test/labs/python/harbor_loader.py'), folder]);
    assert.equal(Number(loaded), readdirSync(folder).length);

    // An image would compile the native packages. These are the ones that another export carries.
    await deskwork(['export', pack, '--to', 'inspect', '--out', join(scratch, 'other')]);
    const tasks = chosenTasks(pack);
    for (const { task } of tasks) {
      const place = join(folder, task.id);
      const isInFiles = task.handIn && !task.closes;
      const trial = isInFiles ? jobTrial : queueTrial;
      for (const runtime of ['tests/runtime', ...(isInFiles ? [] : ['environment/desk/runtime'])])
        symlinkSync(join(scratch, 'other/runtime/node_modules'), join(place, runtime, 'node_modules'));
      assert.equal(await trial(place, join(scratch, `${task.id}-oracle`), true), 1);
      assert.equal(await trial(place, join(scratch, `${task.id}-nop`), false), 0);
    }
    return `the loader accepts ${loaded.trim()} tasks; without containers, ${tasks.length} give 1 when solved and 0 when not`;
  },
};

async function jobTrial(task: string, work: string, solve: boolean): Promise<number> {
  const [folder, logs] = [join(work, 'app'), join(work, 'logs')];
  cpSync(join(task, 'environment/files'), folder, { recursive: true });
  const env = { DESKWORK_RUNTIME: join(task, 'tests/runtime'), DESKWORK_FOLDER: folder, DESKWORK_LOGS: logs };
  if (solve) await run(join(task, 'solution/solve.sh'), [], { env });
  await run(join(task, 'tests/test.sh'), [], { env });
  return JSON.parse(readFileSync(join(logs, 'reward.json'), 'utf8')).reward;
}

async function queueTrial(task: string, work: string, solve: boolean): Promise<number> {
  const [writes, logs] = [join(work, 'writes.json'), join(work, 'logs')];
  const env = { DESKWORK_RUNTIME: join(task, 'tests/runtime'), DESKWORK_WRITES: writes, DESKWORK_LOGS: logs };
  const test = () => run(join(task, 'tests/test.sh'), [], { env });

  mkdirSync(logs, { recursive: true });
  writeFileSync(join(logs, 'reward.txt'), '1');
  await assert.rejects(test(), /writes.json cannot be read/);
  assert.ok(!existsSync(join(logs, 'reward.txt')), 'A planted reward outlived a failed grading.');

  const entry = join(task, 'environment/desk/runtime/deskwork.mjs');
  const desk = await startServer(process.execPath, [entry, 'desk', '--port', '0', '--writes', writes]);
  try {
    if (solve) await run(join(task, 'solution/solve.sh'), [], { env: { DESKWORK_DESK: desk.url } });
  } finally {
    await desk.stop();
  }
  await test();
  const { reward } = JSON.parse(readFileSync(join(logs, 'reward.json'), 'utf8'));
  assert.equal(Number(readFileSync(join(logs, 'reward.txt'), 'utf8')), reward);
  return reward;
}
