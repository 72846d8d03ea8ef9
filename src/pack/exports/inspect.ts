import type { ExportJob } from './formats.js';
import { Layout } from './layout.js';

export async function write(job: ExportJob): Promise<string> {
  const layout = new Layout(job);
  layout.adapt('inspect', '.', { code: layout.codeNotice('runtime') });
  layout.adapt('deskwork_runtime.py', 'deskwork_runtime.py');
  layout.writeTaskList('tasks.jsonl');
  await layout.writeRuntime('runtime');
  return layout.summary;
}
