import type { Command } from 'commander';
import { stopSignal } from '../../runtime/servers/listen.js';
import { examples, filled, wholeNumber } from '../terminal.js';

export function addReview(program: Command): void {
  program
    .command('review')
    .description('open the workbench: review a batch, sign off its rewards, re-enact work')
    .argument('<dir>', "a build's --out", filled)
    .option('--port <n>', '0 takes any free port', wholeNumber(0, 65_535), 0)
    .addHelpText('after', examples('review out', 'review out --port 8100'))
    .action(async (directory: string, { port }: { port: number }) => {
      const { startWorkbench } = await import('../../review/workbench/server/index.js');
      const workbench = await startWorkbench(directory, port);
      const stopped = stopSignal();
      console.log(workbench.url);
      console.error(
        'Open this address in a browser. It shows originals, so keep it to yourself. Ctrl-C stops.',
      );
      await stopped;
      await workbench.close();
    });
}
