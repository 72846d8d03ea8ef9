import type { ExportJob } from './formats.js';
import { Layout } from './layout.js';

export async function write(job: ExportJob): Promise<string> {
  const layout = new Layout(job);
  layout.adapt('verifiers', '.', { code: layout.codeNotice(`${layout.module}/runtime`) });
  layout.adapt('deskwork_runtime.py', `${layout.module}/deskwork_runtime.py`);
  layout.writeTaskList(`${layout.module}/tasks.jsonl`);
  await layout.writeRuntime(`${layout.module}/runtime`);
  return layout.summary;
}
