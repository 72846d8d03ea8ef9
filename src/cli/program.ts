import { Command } from 'commander';
import { VERSION } from '../build/package-root.js';
import { addBuild } from './commands/build.js';
import { addCheck } from './commands/check.js';
import { addCombine } from './commands/combine.js';
import { addConsent } from './commands/consent.js';
import { addDesk } from './commands/desk.js';
import { addEval } from './commands/eval.js';
import { addEvolve } from './commands/evolve.js';
import { addExport } from './commands/export.js';
import { addGrade } from './commands/grade.js';
import { addInspect } from './commands/inspect.js';
import { addMeasure } from './commands/measure.js';
import { addPropose } from './commands/propose.js';
import { addReview } from './commands/review.js';
import { addServe } from './commands/serve.js';
import { addWithdraw } from './commands/withdraw.js';
import { addWorker } from './commands/worker.js';
import { examples } from './terminal.js';

// Each command imports its work only when it runs, so that --help starts at once.
const COMMANDS = [
  addConsent,
  addInspect,
  addBuild,
  addReview,
  addCheck,
  addCombine,
  addServe,
  addDesk,
  addGrade,
  addExport,
  addEval,
  addMeasure,
  addEvolve,
  addPropose,
  addWithdraw,
  addWorker,
];

const EXIT_CODES = `
Exit codes:
  0 done   1 our fault   2 wrong call or input   3 rights refuse
  4 verification failed   5 no task could be made`;

export function createProgram(): Command {
  const program = new Command('deskwork')
    .description('Turns a consented folder of documents into a pseudonymised, proven environment pack.')
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError('Add --help for the usage.')
    .addHelpText(
      'after',
      examples('consent estate', 'build estate --out out', 'check out/pack', 'serve out/pack'),
    )
    .addHelpText('after', EXIT_CODES);
  for (const add of COMMANDS) add(program);
  return program;
}
