import type { Command } from 'commander';
import type { FlatRecord } from '../../build/inspect/flat-record.js';
import type { Inspection } from '../../build/inspect/index.js';
import { groupBy } from '../../model/collections.js';
import { ProgressLine } from '../progress.js';
import { examples, filled, printable, printLine } from '../terminal.js';

const MOST_RECORDS = 3;
const MAIN_FIELDS = ['number', 'date', 'seller', 'party', 'from', 'account', 'total', 'amount', 'currency'];

export function addInspect(program: Command): void {
  program
    .command('inspect')
    .description('show what is read and found; needs no consent and stores nothing')
    .argument('<path...>', 'files and folders, taken as one estate')
    .option('--json', 'print a line of JSON per document, with its text, records and entities')
    .option(
      '--pipeline <name|file>',
      'read as a build with this recipe would, to try what it says of files',
      filled,
    )
    .addHelpText(
      'after',
      examples(
        'inspect invoice.pdf',
        'inspect estate --json > documents.jsonl',
        'inspect estate --pipeline recipe.yaml',
      ),
    )
    .action(async (paths: string[], { json, pipeline }: { json?: true; pipeline?: string }) => {
      const { inspect } = await import('../../build/inspect/index.js');
      const progress = new ProgressLine();
      const warnings: string[] = [];
      const onWarning = (warning: string): unknown => warnings.push(warning);
      for await (const document of inspect(paths, { pipeline, onProgress: progress.show, onWarning })) {
        progress.clear();
        await printLine(json ? JSON.stringify(document) : describe(document));
      }
      progress.clear();
      for (const warning of warnings) console.error(`warning: ${printable(warning)}`);
    });
}

function describe({ path, status, reason, format, kind, records, entities, warnings }: Inspection): string {
  const read = status === 'read' || status === 'partial';
  const more = records.length > MOST_RECORDS ? [`and ${records.length - MOST_RECORDS} more records`] : [];
  const found = [...groupBy(entities, ({ type }) => type)].map(([type, all]) => `${all.length} ${type}`);
  const details = [
    ...(reason ? [reason] : []),
    ...records.slice(0, MOST_RECORDS).map(describeRecord),
    ...more,
    ...(found.length > 0 ? [`to replace: ${found.join(', ')}`] : []),
    ...warnings.map((warning) => `warning: ${warning}`),
  ];
  const heading = `${path}: ${status}${read ? `, ${format}, ${kind}` : ''}`;
  return [heading, ...details.map((detail) => `  ${detail}`)].map(printable).join('\n');
}

function describeRecord(record: FlatRecord): string {
  const fields = MAIN_FIELDS.flatMap((name) => (record[name] === undefined ? [] : `${name} ${record[name]}`));
  return `${record.type}: ${fields.join(', ')}`;
}
