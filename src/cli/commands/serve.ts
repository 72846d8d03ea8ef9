import { once } from 'node:events';
import { type Command, Option } from 'commander';
import { InputError } from '../../model/errors.js';
import { SPLITS, type Split } from '../../model/linkage.js';
import { counted } from '../../pack/report/figures.js';
import { examples, filled, wholeNumber } from '../terminal.js';

export function addServe(program: Command): void {
  program
    .command('serve')
    .description("run a pack's episodes over HTTP")
    .argument('<pack>', 'the folder that holds manifest.json', filled)
    .option('--port <n>', '0 takes any free port', wholeNumber(0, 65_535), 8000)
    .addOption(new Option('--split <half>', 'the half to serve').choices(SPLITS).default('train'))
    .option('--host <address>', 'any but loopback needs a token', filled, '127.0.0.1')
    .addHelpText('after', '\nIf DESKWORK_TOKEN is set, every route but /health needs it as a bearer token.')
    .addHelpText('after', examples('serve out/pack', 'serve out/pack --split heldout --port 8001'))
    .action(async (pack: string, { port, split, host }: { port: number; split: Split; host: string }) => {
      const { isLoopback } = await import('../../runtime/servers/guards.js');
      const token = process.env.DESKWORK_TOKEN || undefined;
      if (!token && !isLoopback(host)) {
        throw new InputError(
          `On ${host}, other machines could start and score episodes. Set DESKWORK_TOKEN first.`,
        );
      }
      const { openPack } = await import('../../pack/open.js');
      const { serve } = await import('../../runtime/servers/http.js');
      const environment = openPack(pack, { split });
      try {
        const server = await serve(environment, { port, host, token });
        const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
        console.log(`Serving ${counted(environment.tasks.length, `${split} task`)} at ${server.url}`);
        await stopped;
        await server.close();
      } finally {
        environment.close();
      }
    });
}
