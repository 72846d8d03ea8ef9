import { type Command, Option } from 'commander';
import { EXIT, InputError } from '../../model/errors.js';
import { counted } from '../../pack/report/figures.js';
import { keepHeapsSmall } from '../compiler.js';
import { withProgress } from '../progress.js';
import { examples, filled } from '../terminal.js';

export function addWithdraw(program: Command): void {
  program
    .command('withdraw')
    .description('forget a person or some documents, and build again without them')
    .argument('<dir>', "a build's --out", filled)
    .addOption(
      new Option('--person <name>', 'every document or book line that names them')
        .argParser(filled)
        .conflicts('path'),
    )
    .option('--path <glob>', 'documents by their path in the source folder, and every copy of them', filled)
    .option('--queue <url>', 'let the workers on this Redis or Valkey server read any files again', filled)
    .addHelpText('after', examples('withdraw out --person "Ada Reed"', 'withdraw out --path "Staff/**"'))
    .action(async (directory: string, options: { person?: string; path?: string; queue?: string }) => {
      const { person, path, queue } = options;
      const subject = person ? { person } : path ? { path } : undefined;
      if (!subject) throw new InputError('Say what to withdraw, with --person or --path.');
      keepHeapsSmall();
      const { withdrawOn } = await import('../../review/batches.js');
      const { NOT_RECALLED } = await import('../../pack/revocations.js');
      const { executorOf } = await import('../../build/executors/index.js');
      const { batchSummary } = await import('../batch-summary.js');
      const done = await withProgress((onProgress) =>
        withdrawOn(executorOf({ queue, onProgress }), directory, subject, onProgress),
      );
      console.log(
        `Withdrew ${counted(done.whole, 'document')}, and lines of ${counted(done.trimmed, 'book')}.`,
      );
      if (done.sharedName) {
        console.log(
          "Part of the name is also someone else's, or an ordinary word. Where it stands alone, it stays.",
        );
      }
      for (const { batch, documents, tasks } of done.revocations.packs) {
        console.log(
          `  Batch ${batch}: ${counted(documents.length, 'document')} and ${counted(tasks.length, 'task')} revoked so far`,
        );
      }
      console.log(
        `Send ${done.revocationsFile} and the new pack to every lab that has one of these batches.`,
      );
      console.log(`${NOT_RECALLED}\n\n${batchSummary(done.rebuilt)}`);
      if (done.rebuilt.report.verdict === 'no-tasks') process.exitCode = EXIT.noTasks;
    });
}
