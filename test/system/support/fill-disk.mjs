// Run in a mount namespace of its own. Builds on a real disk that starts too small, and enlarges it after each failure.
// Prints each failure, and copies the output that it ends with. Arguments: see the first line below.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

const [library, folder, keyFile, disk, copy, growth] = process.argv.slice(2);
const { build } = await import(pathToFileURL(library));

execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=4k', 'none', disk]);
for (let kilobytes = 4; ; kilobytes = Math.ceil(4 + kilobytes * Number(growth))) {
  execFileSync('mount', ['-o', `remount,size=${kilobytes}k`, disk]);
  let stage = 'Opening';
  try {
    await build(folder, {
      out: `${disk}/out`,
      keyFile,
      jobs: 1,
      onProgress: (progress) => ({ stage } = progress),
    });
    break;
  } catch ({ exitCode, message }) {
    console.log(
      JSON.stringify({ kilobytes, stage, exitCode, message, pack: existsSync(`${disk}/out/pack`) }),
    );
    if (kilobytes > 100_000) process.exit(1);
  }
}
cpSync(`${disk}/out`, copy, { recursive: true });
