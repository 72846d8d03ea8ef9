#!/usr/bin/env node
import { CommanderError } from 'commander';
import { explained } from '../build/output/system-errors.js';
import { DeskworkError, EXIT } from '../model/errors.js';
import { optimiseLess } from './compiler.js';
import { createProgram } from './program.js';
import { printable } from './terminal.js';

// `deskwork inspect . | head` is not a fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? EXIT.done : fail(error)),
);

optimiseLess();
try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = fail(explained(error));
}

function fail(error: unknown): number {
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.input;
  if (error instanceof DeskworkError) {
    console.error(`error: ${error.message.split('\n').map(printable).join('\n')}`);
    return error.exitCode;
  }
  // An error that nobody foresaw may quote a document, and logs travel.
  const kind = error instanceof Error ? error.name : 'error';
  console.error(`error: Deskwork failed with an unexpected ${kind}. The fault is ours, so please report it.`);
  console.error(
    process.env.DESKWORK_DEBUG ? error : 'Set DESKWORK_DEBUG=1 for the details, which may quote a document.',
  );
  return EXIT.fault;
}
