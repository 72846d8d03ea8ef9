import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import type { BuildOptions } from '../../build/context.js';
import { defaultJobs } from '../../build/executors/size.js';
import { EXIT } from '../../model/errors.js';
import { keepHeapsSmall } from '../compiler.js';
import { withProgress } from '../progress.js';
import { examples, filled, wholeNumber } from '../terminal.js';

export function addBuild(program: Command): void {
  program
    .command('build')
    .description('make one batch: a pack and its reports')
    .argument('<folder>', 'the documents; nothing is written there', filled)
    .requiredOption('--out <dir>', 'gets pack/, batches/ and private/', filled)
    .option('--consent <file>', 'the consent file (default: consent.yaml in the folder)', filled)
    .option(
      '--pipeline <name|file>',
      'default, strict, personal, heldout, generated, or your own recipe',
      filled,
    )
    .option('--key-file <file>', "the estate's key, 64 hex digits (default: made on the first build)", filled)
    .option('--jobs <n>', 'files read at once (default: one per core, at most 8)', wholeNumber(1, 1024))
    .option(
      '--queue <url>',
      'let the workers on this Redis or Valkey server read the files and make the tasks, in place of --jobs',
      filled,
    )
    .option('--dry-run', 'show the yield, and write no pack')
    .option('--new-split', 'choose the split again, which retires earlier held-out halves')
    .addHelpText(
      'after',
      examples(
        'build estate --out out',
        'build estate --out out --dry-run',
        'build estate --out out --pipeline generated',
        'build estate --out out --queue redis://queue.internal',
      ),
    )
    .action(async (folder: string, options: BuildOptions) => {
      keepHeapsSmall(options.jobs ?? defaultJobs());
      const { earlyThreads, executorOf } = await import('../../build/executors/index.js');
      const isFirst = options.queue === undefined && !existsSync(options.out);
      const early = isFirst ? earlyThreads(options.jobs) : undefined;
      const { buildOn } = await import('../../review/batches.js');
      const { batchSummary } = await import('../batch-summary.js');
      const result = await withProgress((onProgress) => {
        const given = { ...options, onProgress };
        return buildOn(early ?? executorOf(given), folder, given);
      });
      console.log(batchSummary(result));
      if (result.report.verdict === 'no-tasks') process.exitCode = EXIT.noTasks;
    });
}
