import type { Command } from 'commander';
import { DEFAULTS } from '../../loop/eval/defaults.js';
import { EVOLVE_DEFAULTS } from '../../loop/evolve/defaults.js';
import type { EvolveOptions } from '../../loop/evolve/options.js';
import { InputError } from '../../model/errors.js';
import { withProgress } from '../progress.js';
import { examples, filled, keyIn, printable, wholeNumber } from '../terminal.js';

type EvolveFlags = EvolveOptions & {
  apiKeyEnv?: string;
  rewordModel?: string;
  rewordBaseUrl?: string;
  rewordApiKeyEnv?: string;
  keyFile?: string;
  json?: true;
};

const HELP = `
A built-in policy is played again by itself. A model is played again only at the --base-url that you give;
without it, the new tasks are not filtered by pass rate.`;

export function addEvolve(program: Command): void {
  program
    .command('evolve')
    .description("diagnose an eval, and write a pack of new tasks aimed at the agent's weaknesses")
    .argument('<pack>', 'the folder that holds manifest.json', filled)
    .requiredOption('--from <dir>', "an eval of this pack's training half", filled)
    .requiredOption('--out <pack>', 'a new or empty folder', filled)
    .option('--tasks <n>', 'the most new tasks', wholeNumber(1, 1_000_000), EVOLVE_DEFAULTS.tasks)
    .option('--floor <n>', 'tasks that each family keeps', wholeNumber(1, 1_000_000), EVOLVE_DEFAULTS.floor)
    .option(
      '--rollouts <n>',
      "to measure a new task's pass rate",
      wholeNumber(2, 1024),
      EVOLVE_DEFAULTS.rollouts,
    )
    .option('--seed <text>', 'for mining, dealing and the built-in policies', filled, DEFAULTS.seed)
    .option('--base-url <url>', "where the eval's model is served", filled)
    .option('--api-key-env <name>', 'the variable that holds its key (default: OPENAI_API_KEY)', filled)
    .option('--concurrency <n>', 'rollouts at once', wholeNumber(1, 4096), DEFAULTS.concurrency)
    .option('--timeout-seconds <n>', 'for one request', wholeNumber(1, 86_400), DEFAULTS.timeoutSeconds)
    .option('--retries <n>', 'for one request, with back-off', wholeNumber(0, 100), DEFAULTS.retries)
    .option('--reword-model <name>', "a model that rewords the new tasks' briefs", filled)
    .option('--reword-base-url <url>', 'where that model is served', filled)
    .option('--reword-api-key-env <name>', 'the variable that holds its key (default: no key)', filled)
    .option('--key-file <file>', 'signs the pack: 64 hex digits (default: a key that is thrown away)', filled)
    .option('--json', 'print evolution.json in place of the summary')
    .addHelpText('after', HELP)
    .addHelpText(
      'after',
      examples(
        'evolve out/pack --from evals/sloppy --out round-1',
        'evolve out/pack --from evals/train --base-url http://127.0.0.1:8080/v1 --out round-1',
      ),
    )
    .action(async (pack: string, { json, ...flags }: EvolveFlags) => {
      const options = await optionsOf(flags);
      const { evolve } = await import('../../loop/evolve/evolve.js');
      const { pointsOf } = await import('../../loop/evolve/report.js');
      const evolution = await withProgress((onProgress) => evolve(pack, { ...options, onProgress }));
      const lines = [`Wrote round ${evolution.round} to ${flags.out}.`, ...pointsOf(evolution)];
      console.log(json ? JSON.stringify(evolution, null, 2) : lines.map(printable).join('\n'));
    });
}

async function optionsOf(flags: EvolveFlags): Promise<EvolveOptions> {
  const { apiKeyEnv, rewordModel: model, rewordBaseUrl: baseUrl, rewordApiKeyEnv, keyFile, ...rest } = flags;
  if ((model || baseUrl || rewordApiKeyEnv) && !(model && baseUrl))
    throw new InputError('To reword briefs, give both --reword-model and --reword-base-url.');
  const { readKeyFile } = await import('../../workspace/key.js');
  return {
    ...rest,
    apiKey: keyIn(apiKeyEnv, '--api-key-env') ?? process.env.OPENAI_API_KEY,
    reword:
      model && baseUrl
        ? { model, baseUrl, apiKey: keyIn(rewordApiKeyEnv, '--reword-api-key-env') }
        : undefined,
    key: keyFile === undefined ? undefined : readKeyFile(keyFile),
  };
}
