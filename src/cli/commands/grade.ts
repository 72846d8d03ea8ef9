import { type Command, Option } from 'commander';
import type { Score } from '../../model/checks.js';
import { groupBy } from '../../model/collections.js';
import { SPLITS } from '../../model/linkage.js';
import type { JobOptions } from '../../pack/desks.js';
import { examples, filled, printable } from '../terminal.js';

export function addGrade(program: Command): void {
  program
    .command('grade')
    .description("score the work in a job's folder")
    .argument('<pack>', 'the folder that holds manifest.json', filled)
    .argument('<folder>', 'the folder that "desk" wrote, after the work', filled)
    .requiredOption('--task <id>', 'the job', filled)
    .addOption(new Option('--split <half>', 'the half that holds the job').choices(SPLITS).default('train'))
    .option(
      '--record <file>',
      "where a chain's earlier periods are kept (default: beside the folder)",
      filled,
    )
    .option('--json', 'print {reward, success, checks}')
    .addHelpText('after', '\nA folder that earns nothing is still graded, with exit code 0.')
    .addHelpText('after', examples('grade out/pack --task ID job', 'grade out/pack --task ID job --json'))
    .action(async (pack: string, folder: string, { json, ...options }: JobOptions & { json?: true }) => {
      const { grade } = await import('../../pack/desks.js');
      const score = grade(pack, { ...options, folder });
      console.log(json ? JSON.stringify(score) : describe(score));
    });
}

/** The reward, and a line for the checks of each outcome. */
function describe({ reward, success, checks }: Score): string {
  const outcomes = groupBy(checks, ({ status, reason }) => (reason ? `${status}: ${reason}` : status));
  const lines = [...outcomes].map(([outcome, [first, ...more]]) =>
    printable(`  ${more.length > 0 ? `${more.length + 1} checks are` : `${first?.id} is`} ${outcome}`),
  );
  return [`Reward ${Number(reward.toFixed(4))}: ${success ? 'solved' : 'not solved'}.`, ...lines].join('\n');
}
