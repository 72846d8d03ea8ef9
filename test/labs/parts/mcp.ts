import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, ROOT, startServer } from '../support/commands.js';
import type { Part } from '../support/part.js';
import { chosenTasks, REPEATS, withScriptedModel } from '../support/scripted-model.js';

/** The SDK has a client and no runner, so the loop is in `mcp_agent.py`. */
function mcpPart(name: string, version: string, quick: boolean): Part {
  return {
    name,
    packages: [`mcp==${version}`],
    quick,
    async run({ pack, scratch, python }) {
      const tasks = chosenTasks(pack);
      const env = { DESKWORK_TOKEN: 'for-the-trainer' };
      const server = await startServer(process.execPath, [...CLI, 'serve', pack, '--port', '0'], { env });
      const over = (transport: object, some = tasks) =>
        withScriptedModel(some, async (model) => {
          const plan = join(scratch, 'plan.json');
          const taskIds = some.flatMap(({ task }) => Array(REPEATS).fill(task.id));
          writeFileSync(plan, JSON.stringify({ model, taskIds, ...transport }));
          return JSON.parse(
            await python.run('python', [join(ROOT, 'test/labs/python/mcp_agent.py'), plan], { env }),
          );
        });
      const http = await over({ url: server.url }).finally(server.stop);
      const stdio = await over(
        { command: [process.execPath, ...CLI, 'serve', pack, '--mcp'] },
        tasks.slice(0, 1),
      );
      return `over HTTP, ${http}; over stdio, ${stdio}`;
    },
  };
}

export const mcp = mcpPart('mcp', '2.4.1', true);
/** The older protocol, with its handshake. */
export const mcp1 = mcpPart('mcp-1', '1.30.0', false);
