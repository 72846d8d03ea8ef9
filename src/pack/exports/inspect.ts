import { join } from 'node:path';
import { briefOf } from '../../runtime/desk/write/index.js';
import { readKeyedTasks } from '../../runtime/half-files.js';
import { AGENT_IMAGE } from './agent-image.js';
import type { ExportJob } from './formats.js';
import { Layout } from './layout.js';

export async function write(job: ExportJob): Promise<string> {
  const layout = new Layout(job);
  layout.adapt('inspect', '.', { code: layout.codeNotice('runtime'), image: AGENT_IMAGE });
  layout.adapt('deskwork_runtime.py', 'deskwork_runtime.py');
  layout.writeTaskList('tasks.jsonl');
  // A sandbox gets its files once, so a chain is always played through tools.
  const jobs = readKeyedTasks(join(job.pack, job.split)).filter(
    ({ task }) => task.handIn && !task.closes && layout.has(task),
  );
  layout.write(
    'jobs.json',
    JSON.stringify(Object.fromEntries(jobs.map(({ task }) => [task.id, briefOf(task)]))),
  );
  await layout.writeRuntime('runtime');
  return layout.summary;
}
