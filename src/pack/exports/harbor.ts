import { copyFileSync, linkSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../model/ids.js';
import type { Call } from '../../model/task.js';
import { FileCache } from '../../runtime/desk/cache.js';
import { briefOf, solvedView, type WriteOptions, writeDesk } from '../../runtime/desk/write/index.js';
import { EXTENSION_FILE, TRUST_VARIABLE } from '../../runtime/extension/index.js';
import { HALF_FILES, type KeyedTask, readKeyedTasks } from '../../runtime/half-files.js';
import type { World } from '../../runtime/world/world.js';
import { filesIn } from '../manifest.js';
import { openWorld } from '../world/open.js';
import { AGENT_IMAGE } from './agent-image.js';
import type { ExportJob } from './formats.js';
import { Layout } from './layout.js';
import { TASK_FILE, type TaskFile } from './runtime/one-task.js';

const SHARED = 'shared';
const LEFT_OUT: readonly string[] = [HALF_FILES.keys, HALF_FILES.evidence, HALF_FILES.tasks];
const CODE_NOTICE = `These tasks have tools or checks of their maker's own, in \`${EXTENSION_FILE}\` under \`tests/runtime/pack\`. That code runs in \`desk\` and in the verifier, whose Dockerfiles vouch for it.\n\n`;

/** A container gets its files once, so a chain is played through the sidecar's tools, as a queue is. */
const isInFiles = ({ handIn, closes }: KeyedTask['task']): boolean => handIn !== undefined && !closes;

/**
 * In a job, the agent's container holds the desk's files, and a separate verifier grades what is left of them. In a
 * queue it holds nothing: a sidecar has the world and records the writes, and the verifier replays them.
 */
export async function write(job: ExportJob): Promise<string> {
  const layout = new Layout(job);
  layout.adapt('harbor/README.md', 'README.md', { code: layout.codeHash ? CODE_NOTICE : '' });
  await layout.writeRuntime(SHARED, (file) => !LEFT_OUT.includes(file));
  const shared = join(job.directory, SHARED);
  // Images install the native packages for their own platform.
  rmSync(join(shared, 'node_modules'), { recursive: true });
  const files = filesIn(shared);

  const half = join(job.pack, job.split);
  const world = openWorld(join(half, HALF_FILES.world));
  const desks = { cache: new FileCache(), put: sharingEqualFiles() };
  try {
    for (const keyed of readKeyedTasks(half).filter(({ task }) => layout.has(task))) {
      const folder = `tasks/${folderName(keyed.task.id)}`;
      for (const [runtime, taskFile] of writeTask(layout, folder, keyed)) {
        layout.write(join(folder, runtime, TASK_FILE), JSON.stringify(taskFile));
        for (const file of files) share(join(shared, file), layout.place(join(folder, runtime, file)));
      }
      if (isInFiles(keyed.task)) await writeFiles(join(job.directory, folder), world, keyed, desks);
    }
  } finally {
    world.close();
  }
  rmSync(shared, { recursive: true });
  return layout.summary;
}

/** Writes the task's own small files. Gives each runtime that it needs, with what that one may know of the task. */
function writeTask(layout: Layout, folder: string, { task, key }: KeyedTask): [string, TaskFile][] {
  const metadata = {
    task_id: task.id,
    family: task.family,
    origin: task.origin,
    difficulty: task.difficulty,
    canary: task.canary,
  };
  const values = {
    task: folderName(task.id),
    // No variable of the lab's reaches these containers, and whoever exports has had to vouch for the code.
    trust: layout.codeHash ? `ENV ${TRUST_VARIABLE}=${layout.codeHash}\n` : '',
    // Harbor strips a leading comment with this word before the agent reads the rest.
    brief: `${task.canary ? `<!-- canary ${task.canary} -->\n` : ''}${isInFiles(task) ? briefOf(task) : task.brief}`,
    // A JSON string is also a TOML string.
    metadata: Object.entries(metadata)
      .flatMap(([name, value]) => (value === undefined ? [] : `${name} = ${JSON.stringify(value)}`))
      .join('\n'),
    calls: key.solution.map(shellCall).join('\n'),
    image: AGENT_IMAGE,
    work: isInFiles(task)
      ? `--folder "\${DESKWORK_FOLDER:-/app}"`
      : `--writes "\${DESKWORK_WRITES:-/work/writes.json}"`,
  };
  layout.adapt(isInFiles(task) ? 'harbor/job' : 'harbor/queue', folder, values);
  layout.adapt('harbor/tests', `${folder}/tests`, values);
  const { solution: _solution, proof: _proof, ...needed } = key;
  const graded: TaskFile = { version: 1, task, key: needed };
  const sidecar: [string, TaskFile] = [
    'environment/desk/runtime',
    { ...graded, key: { ...needed, checks: [] } },
  ];
  return [['tests/runtime', graded], ...(isInFiles(task) ? [] : [sidecar])];
}

/** A job's desk for the agent, and its finished deliverables for the oracle. */
async function writeFiles(
  folder: string,
  world: World,
  { task, key }: KeyedTask,
  options: WriteOptions,
): Promise<void> {
  await writeDesk(world, task, join(folder, 'environment/files'), options);
  const view = solvedView(world, task, key);
  await writeDesk(world, task, join(folder, 'solution/files'), { ...options, view, onlyDeliverables: true });
}

/** Most of a desk is on every later desk too. Each container gets its own copy, so none can change another's. */
function sharingEqualFiles(): NonNullable<WriteOptions['put']> {
  const first = new Map<string, string>();
  return (file, bytes, path) => {
    // Equal files at two paths of one desk stay apart, since a container would keep the link between them.
    const name = `${sha256(bytes)} ${path}`;
    const source = first.get(name);
    if (source) share(source, file);
    else writeFileSync(file, bytes);
    first.set(name, source ?? file);
  };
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
