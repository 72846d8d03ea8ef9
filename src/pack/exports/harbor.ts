import { copyFileSync, linkSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Call } from '../../model/task.js';
import { EXTENSION_FILE, TRUST_VARIABLE } from '../../runtime/extension/index.js';
import { HALF_FILES, type KeyedTask, readKeyedTasks } from '../../runtime/half-files.js';
import { filesIn } from '../manifest.js';
import type { ExportJob } from './formats.js';
import { Layout } from './layout.js';
import { TASK_FILE, type TaskFile } from './runtime/one-task.js';

const SHARED = 'shared';
const LEFT_OUT: readonly string[] = [HALF_FILES.keys, HALF_FILES.evidence, HALF_FILES.tasks];
const CODE_NOTICE = `These tasks have tools or checks of their maker's own, in \`${EXTENSION_FILE}\` under \`tests/runtime/pack\`. That code runs in \`desk\` and in the verifier, whose Dockerfiles vouch for it.\n\n`;

/**
 * The agent's container holds nothing. A sidecar has the world and records the writes; a separate verifier has
 * the checks and replays them.
 */
export async function write(job: ExportJob): Promise<string> {
  const layout = new Layout(job);
  layout.adapt('harbor/README.md', 'README.md', { code: layout.codeHash ? CODE_NOTICE : '' });
  await layout.writeRuntime(SHARED, (file) => !LEFT_OUT.includes(file));
  const shared = join(job.directory, SHARED);
  // Images install the native packages for their own platform.
  rmSync(join(shared, 'node_modules'), { recursive: true });
  const files = filesIn(shared);

  for (const keyed of readKeyedTasks(join(job.pack, job.split))) {
    if (keyed.task.arena) continue;
    const folder = `tasks/${folderName(keyed.task.id)}`;
    writeTask(layout, folder, keyed);
    for (const runtime of ['environment/desk/runtime', 'tests/runtime']) {
      for (const file of files) share(join(shared, file), layout.place(join(folder, runtime, file)));
    }
  }
  rmSync(shared, { recursive: true });
  return layout.summary;
}

function writeTask(layout: Layout, folder: string, { task, key }: KeyedTask): void {
  const metadata = {
    task_id: task.id,
    family: task.family,
    origin: task.origin,
    difficulty: task.difficulty,
    canary: task.canary,
  };
  layout.adapt('harbor/task', folder, {
    task: folderName(task.id),
    // No variable of the lab's reaches these containers, and whoever exports has had to vouch for the code.
    trust: layout.codeHash ? `ENV ${TRUST_VARIABLE}=${layout.codeHash}\n` : '',
    // Harbor strips a leading comment with this word before the agent reads the rest.
    brief: `${task.canary ? `<!-- canary ${task.canary} -->\n` : ''}${task.brief}`,
    // A JSON string is also a TOML string.
    metadata: Object.entries(metadata)
      .flatMap(([name, value]) => (value === undefined ? [] : `${name} = ${JSON.stringify(value)}`))
      .join('\n'),
    calls: key.solution.map(shellCall).join('\n'),
  });
  const { solution: _solution, proof: _proof, ...needed } = key;
  const graded: TaskFile = { version: 1, task, key: needed };
  const worked: TaskFile = { ...graded, key: { ...needed, checks: [] } };
  layout.write(`${folder}/tests/runtime/${TASK_FILE}`, JSON.stringify(graded));
  layout.write(`${folder}/environment/desk/runtime/${TASK_FILE}`, JSON.stringify(worked));
}

function folderName(taskId: string): string {
  return taskId.replace(/[^\w-]/g, '-');
}

function shellCall({ tool, arguments: args }: Call): string {
  const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;
  return `call ${quoted(tool)} ${quoted(JSON.stringify(args))}`;
}

/** Harbor wants each folder whole. Hard links keep that from costing a world per task. */
function share(source: string, target: string): void {
  try {
    linkSync(source, target);
  } catch {
    copyFileSync(source, target);
  }
}
