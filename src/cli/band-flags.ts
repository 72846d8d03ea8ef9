import { type Command, Option } from 'commander';
import { filled } from './terminal.js';

/** The flags with which `export` and `serve` choose tasks by their measured pass rate. */
export function withBandFlags(command: Command): Command {
  const flags = [
    new Option('--band <from-to>', 'only tasks with these pass rates, such as 0-70 for under 70%').argParser(
      filled,
    ),
    new Option('--band-model <name>', 'whose pass rates, if several models were measured').argParser(filled),
    new Option('--unmeasured <fate>', 'with --band: tasks that it has not played (default: drop)').choices([
      'drop',
      'keep',
    ]),
  ];
  for (const flag of flags) command.addOption(flag);
  return command;
}
