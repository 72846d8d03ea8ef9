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
    .addHelpText('after', examples('desk out/pack --task ID --out job', 'grade out/pack --task ID job'))
    .action(async (pack: string, options: DeskOptions) => {
      const { desk } = await import('../../pack/desks.js');
      const { files, deliverables } = await desk(pack, options);
      console.log(
        printable(`Wrote ${counted(files.length, 'file')} to ${options.out}. Start with its BRIEF.md.`),
      );
      for (const path of deliverables) console.log(printable(`  To hand in: ${path}`));
    });
}
