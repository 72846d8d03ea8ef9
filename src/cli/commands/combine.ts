import type { Command } from 'commander';
import { withProgress } from '../progress.js';
import { examples, filled, printable } from '../terminal.js';

export function addCombine(program: Command): void {
  program
    .command('combine')
    .description("make one pack of several estates' packs")
    .argument('<pack...>', 'two or more folders that hold manifest.json')
    .requiredOption('--out <folder>', 'a new or empty folder', filled)
    .option('--key-file <file>', 'signs the pack: 64 hex digits (default: a key that is thrown away)', filled)
    .addHelpText('after', examples('combine joinery/pack bakery/pack --out both'))
    .action(async (packs: string[], { out, keyFile }: { out: string; keyFile?: string }) => {
      const { combine } = await import('../../pack/combine/index.js');
      const { readKeyFile } = await import('../../workspace/key.js');
      const key = keyFile === undefined ? undefined : readKeyFile(keyFile);
      const { halves, signer } = await withProgress((onProgress) => combine(packs, { out, key, onProgress }));
      console.log(printable(`Wrote ${packs.length} estates to ${out}.`));
      for (const { split, tasks } of halves)
        console.log(`  ${split}: ${tasks} of ${tasks} tasks proven again`);
      console.log(`  signer: ${signer}`);
    });
}
