// The entry of the runtime that an export carries, as `deskwork.mjs`.
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DeskworkError, EXIT } from '../../../model/errors.js';
import { assertPlatform, installForPlatform } from './platform.js';

const runtime = dirname(fileURLToPath(import.meta.url));

try {
  if (process.argv[2] === 'install') installForPlatform(runtime);
  else {
    assertPlatform(runtime);
    // Only now: it loads the native packages.
    const { runCommand } = await import('./commands.js');
    await runCommand(runtime, process.argv.slice(2));
  }
} catch (error) {
  console.error(error instanceof DeskworkError ? `error: ${error.message}` : error);
  process.exitCode = error instanceof DeskworkError ? error.exitCode : EXIT.fault;
}
