import type { Command } from 'commander';
import { DEFAULTS } from '../../loop/eval/defaults.js';
import { EVOLVE_DEFAULTS } from '../../loop/evolve/defaults.js';
import type { EvolveOptions } from '../../loop/evolve/evolve.js';
import { withProgress } from '../progress.js';
import { examples, filled, printable, wholeNumber } from '../terminal.js';

type EvolveFlags = EvolveOptions & { keyFile?: string; json?: true };

export function addEvolve(program: Command): void {
  program
    .command('evolve')
    .description("write a pack with fresh tasks, at settings that suit an eval's agent")
    .argument('<pack>', 'the folder that holds manifest.json', filled)
    .requiredOption('--from <dir>', "an eval of this pack's training half", filled)
    .requiredOption('--out <pack>', 'a new or empty folder', filled)
    .option('--band <from-to>', 'the pass rates to aim at, in per cent', filled, EVOLVE_DEFAULTS.band)
    .option('--tasks <n>', 'the most new tasks', wholeNumber(1, 1_000_000), EVOLVE_DEFAULTS.tasks)
    .option('--seed <text>', 'another gives other tasks', filled, DEFAULTS.seed)
    .option('--key-file <file>', 'signs the pack: 64 hex digits (default: a key that is thrown away)', filled)
    .option('--json', 'print evolution.json in place of the summary')
    .addHelpText(
      'after',
      examples(
        'evolve out/pack --from evals/train --out round-1',
        'evolve round-1 --from evals/train-1 --band 10-50 --out round-2',
      ),
    )
    .action(async (pack: string, { json, keyFile, ...options }: EvolveFlags) => {
      const { readKeyFile } = await import('../../workspace/key.js');
      const key = keyFile === undefined ? undefined : readKeyFile(keyFile);
      const { evolve } = await import('../../loop/evolve/evolve.js');
      const { pointsOf } = await import('../../loop/evolve/record.js');
      const evolution = await withProgress((onProgress) => evolve(pack, { ...options, key, onProgress }));
      const lines = [`Wrote round ${evolution.round} to ${options.out}.`, ...pointsOf(evolution)];
      console.log(json ? JSON.stringify(evolution, null, 2) : lines.map(printable).join('\n'));
    });
}
