import type { Command } from 'commander';
import { EXIT } from '../../model/errors.js';
import { counted } from '../../pack/report/figures.js';
import { withProgress } from '../progress.js';
import { examples, filled, printable } from '../terminal.js';

export function addCheck(program: Command): void {
  program
    .command('check')
    .description("verify a pack's signature, hashes and proof, offline")
    .argument('<pack>', 'the folder that holds manifest.json', filled)
    .option('--signer <key>', "fail unless this public key, from the pack's supplier, signed it")
    .addHelpText('after', examples('check out/pack', 'check pack --signer KEY'))
    .action(async (pack: string, options: { signer?: string }) => {
      const { check } = await import('../../pack/check.js');
      const { digest, signer, files, halves, failures } = await withProgress(async (onProgress) =>
        check(pack, { ...options, onProgress }),
      );
      if (failures.length > 0) {
        const unproven =
          halves.length === 0
            ? ['The proof was not run. Copy the pack again, with no file added or saved anew.']
            : [];
        const lines = failures.map((failure) => `  ${printable(failure)}`);
        console.log([`Failed, with ${counted(failures.length, 'fault')}:`, ...lines, ...unproven].join('\n'));
        process.exitCode = EXIT.verification;
        return;
      }
      console.log(`Passed. The manifest and all ${files} files are unchanged.`);
      for (const { split, tasks } of halves)
        console.log(`  ${split}: ${tasks} of ${tasks} tasks proven again`);
      console.log(`  digest: ${digest}`);
      console.log(`  signer: ${signer} (${options.signer ? 'as pinned' : 'not pinned: see --signer'})`);
    });
}
