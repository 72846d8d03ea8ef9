import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../model/ids.js';
import { HALF_FILES } from '../../runtime/half-files.js';
import { ticketFor } from '../../runtime/servers/guards.js';
import type { ExportJob } from './formats.js';
import { Layout } from './layout.js';

export async function write(job: ExportJob): Promise<string> {
  const layout = new Layout(job);
  const server = `resources_servers/${layout.module}`;
  const dataset = job.split === 'train' ? 'train' : 'validation';
  // Made from the keys: the export stays repeatable, and only someone who has the answers can work it out.
  const token = sha256(`token\0${readFileSync(join(job.pack, job.split, HALF_FILES.keys), 'utf8')}`);
  const rows = layout.rows.map(({ brief, tools, ...row }) => ({
    ...row,
    ticket: ticketFor(token, row.task_id),
    responses_create_params: {
      input: [{ role: 'user', content: brief }],
      tools: tools.map((tool) => ({ type: 'function', ...tool, strict: false })),
    },
    agent_ref: { type: 'responses_api_agents', name: `${layout.module}_simple_agent` },
  }));
  layout.adapt('nemo-gym', '.', { dataset, code: layout.codeNotice(`${server}/runtime`) });
  layout.writeLines(`${server}/data/${dataset}.jsonl`, rows);
  await layout.writeRuntime(`${server}/runtime`);
  layout.write(`${server}/runtime/token`, token);
  return layout.summary;
}
