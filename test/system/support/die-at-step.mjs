// Preloaded into a build. Its last moments are too brief to hit by the clock, so this counts the file system calls
// from the first one of publishing, and sends the process SIGKILL just before call number DIE_AT_STEP.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

let step = -1;
for (const name of ['mkdirSync', 'copyFileSync', 'renameSync', 'rmSync']) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (step >= 0 || (name === 'mkdirSync' && /private.ready/.test(args[0]))) {
      if (++step === Number(process.env.DIE_AT_STEP)) {
        fs.writeSync(2, `Publishing, before ${name} of ${String(args[0]).split('/out/').at(-1)}\n`);
        process.kill(process.pid, 'SIGKILL');
      }
    }
    return real(...args);
  };
}
syncBuiltinESMExports();
