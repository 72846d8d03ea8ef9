import { type Command, Option } from 'commander';
import { SPLITS } from '../../model/linkage.js';
import { EXPORT_FORMATS } from '../../pack/exports/formats.js';
import type { ExportOptions } from '../../pack/exports/index.js';
import { withBandFlags } from '../band-flags.js';
import { examples, filled, printable } from '../terminal.js';

export function addExport(program: Command): void {
  const command = program
    .command('export')
    .description('write one half of a pack for a harness, or as a corpus')
    .argument('<pack>', 'the folder that holds manifest.json', filled)
    .addOption(
      new Option('--to <format>', 'the layout').choices(Object.keys(EXPORT_FORMATS)).makeOptionMandatory(),
    )
    .requiredOption('--out <folder>', 'a new or empty folder', filled)
    .addOption(new Option('--split <half>', 'the half to export').choices(SPLITS).default('train'))
    .option('--name <name>', 'what the harness calls it (default: deskwork-<half>)', filled);
  withBandFlags(command)
    .addHelpText(
      'after',
      examples(
        'export out/pack --to verifiers --out exported',
        'export measured --to harbor --band 0-70 --out exported',
        'export out/pack --to inspect --split heldout --out evaluation',
      ),
    )
    .action(async (pack: string, options: ExportOptions) => {
      const { exportPack } = await import('../../pack/exports/index.js');
      const { summary, bandNotice } = await exportPack(pack, options);
      console.log(printable(`Wrote ${summary} to ${options.out}. Start with its README.md.`));
      if (bandNotice) console.log(printable(bandNotice));
    });
}
