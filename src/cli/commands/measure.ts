import type { Command } from 'commander';
import type { MeasureOptions } from '../../loop/measure/measure.js';
import { examples, filled, printable } from '../terminal.js';

type MeasureFlags = MeasureOptions & { keyFile?: string; json?: true };

export function addMeasure(program: Command): void {
  program
    .command('measure')
    .description("write a pack whose tasks carry the evals' pass rates")
    .argument('<pack>', 'the folder that holds manifest.json', filled)
    .requiredOption('--from <dirs...>', 'evals of this pack, or of one that it was made from')
    .requiredOption('--out <pack>', 'a new or empty folder', filled)
    .option('--key-file <file>', 'signs the pack: 64 hex digits (default: a key that is thrown away)', filled)
    .option('--json', 'print {digest, evals, points}')
    .addHelpText('after', examples('measure out/pack --from evals/train evals/heldout --out measured'))
    .action(async (pack: string, { json, keyFile, ...options }: MeasureFlags) => {
      const { readKeyFile } = await import('../../workspace/key.js');
      const key = keyFile === undefined ? undefined : readKeyFile(keyFile);
      const { measure } = await import('../../loop/measure/measure.js');
      const result = await measure(pack, { ...options, key });
      const lines = [`Wrote ${options.out}. Its report.html plots the pass rates.`, ...result.points];
      console.log(json ? JSON.stringify(result, null, 2) : lines.map(printable).join('\n'));
    });
}
