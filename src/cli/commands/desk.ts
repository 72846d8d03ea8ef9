import { type Command, Option } from 'commander';
import { SPLITS } from '../../model/linkage.js';
import type { DeskOptions } from '../../pack/desks.js';
import { counted } from '../../pack/report/figures.js';
import { examples, filled, printable } from '../terminal.js';

export function addDesk(program: Command): void {
  program
    .command('desk')
    .description("write a job's folder: its brief, and the desk as real files")
    .argument('<pack>', 'the folder that holds manifest.json', filled)
    .requiredOption('--task <id>', 'a task that has "deliverables" in tasks.jsonl', filled)
    .requiredOption('--out <folder>', 'a new or empty folder', filled)
    .addOption(new Option('--split <half>', 'the half that holds the job').choices(SPLITS).default('train'))
    .option('--solved', 'with the work done, as an oracle would leave it')
    .option('--next', "hand in the period of a chain that --out holds, and deliver the next one's papers")
    .option(
      '--record <file>',
      "where a chain's earlier periods are kept (default: beside the folder)",
      filled,
    )
    .addHelpText('after', examples('desk out/pack --task ID --out job', 'grade out/pack --task ID job'))
    .action(async (pack: string, options: DeskOptions) => {
      const { desk } = await import('../../pack/desks.js');
      const { files, deliverables, period, periods } = await desk(pack, options);
      console.log(
        printable(`Wrote ${counted(files.length, 'file')} to ${options.out}. Start with its BRIEF.md.`),
      );
      for (const path of deliverables) console.log(printable(`  To hand in: ${path}`));
      if (period)
        console.log(
          `This is period ${period} of ${periods}. When it is done, ${period === periods ? 'grade the folder' : 'run this command with --next'}.`,
        );
    });
}
