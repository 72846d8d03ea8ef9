import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULTS } from '../../loop/eval/defaults.js';
import type { EvalOptions } from '../../loop/eval/options.js';
import type { EvalSummary } from '../../loop/eval/summary.js';
import { InputError } from '../../model/errors.js';
import { SPLITS } from '../../model/linkage.js';
import { withProgress } from '../progress.js';
import { examples, filled, keyIn, wholeNumber } from '../terminal.js';

type EvalFlags = EvalOptions & { apiKeyEnv?: string; rescore?: string; json?: true };

const MODEL_FLAGS = [
  'model',
  'baseUrl',
  'apiKeyEnv',
  'shell',
  'temperature',
  'extraBody',
  'maxTokens',
  'maxReplyTokens',
  'timeoutSeconds',
  'retries',
];
const RUN_FLAGS = [
  'policy',
  'weakness',
  'split',
  'rollouts',
  'seed',
  'maxSteps',
  'concurrency',
  'family',
  'task',
  'limit',
  'since',
];
const MOST_TOKENS = 100_000_000;

const HELP = `
Policies: solution, noop, random, sloppy, heuristic (each task's best) and heuristic:NAME.
Weaknesses: family:NAME, exceptions, rule:TYPE and tool:NAME.
Any endpoint but loopback needs "hosted-model" among the pack's uses.
The same command again resumes a run, and plays its masked rollouts again.`;

export function addEval(program: Command): void {
  program
    .command('eval')
    .description("roll out a model or a built-in policy on a pack's tasks, and report")
    .argument('<pack>', 'the folder that holds manifest.json', filled)
    .requiredOption('--out <dir>', 'where rollouts, summaries and files for trainers go', filled)
    .addOption(new Option('--policy <name>', 'a built-in policy').argParser(filled).conflicts(MODEL_FLAGS))
    .option('--weakness <kind>', 'with --policy sloppy: one planted weakness', filled)
    .option('--model <name>', "the model's name at the endpoint", filled)
    .option('--base-url <url>', 'an OpenAI-compatible endpoint with tool calling', filled)
    .option('--api-key-env <name>', 'the variable that holds the key (default: OPENAI_API_KEY)', filled)
    .option('--shell', 'play only the jobs, each with a shell in its folder (needs bubblewrap)')
    .addOption(
      new Option('--desks <dir>', 'grade the desks that --model has worked in, each named after its job')
        .argParser(filled)
        .conflicts(
          [...MODEL_FLAGS, ...RUN_FLAGS, 'rescore'].filter((flag) => flag !== 'model' && flag !== 'split'),
        ),
    )
    .addOption(new Option('--split <half>', 'the half to play').choices(SPLITS).default('train'))
    .option('--rollouts <n>', 'for each task', wholeNumber(1, 1024), DEFAULTS.rollouts)
    .option('--family <names>', 'only these families, with commas', listed)
    .option('--task <ids>', 'only these tasks, with commas', listed)
    .option('--limit <n>', 'at most this many tasks, from each family in turn', wholeNumber(1, 10_000_000))
    .option('--seed <text>', 'for the built-in policies and --limit', filled, DEFAULTS.seed)
    .option('--max-steps <n>', 'tool calls in a rollout', wholeNumber(1, 10_000), DEFAULTS.maxSteps)
    .option(
      '--max-tokens <n>',
      'generated tokens in a rollout',
      wholeNumber(1, MOST_TOKENS),
      DEFAULTS.maxTokens,
    )
    .option(
      '--max-reply-tokens <n>',
      'generated tokens in a reply',
      wholeNumber(1, MOST_TOKENS),
      DEFAULTS.maxReplyTokens,
    )
    .option('--temperature <t>', "for sampling (default: the endpoint's)", temperature)
    .option('--extra-body <json>', 'further fields for every request, such as {"top_p": 0.9}', json)
    .option('--concurrency <n>', 'rollouts at once', wholeNumber(1, 4096), DEFAULTS.concurrency)
    .option('--timeout-seconds <n>', 'for one request', wholeNumber(1, 86_400), DEFAULTS.timeoutSeconds)
    .option('--retries <n>', 'for one request, with back-off', wholeNumber(0, 100), DEFAULTS.retries)
    .option('--compare <dir>', 'an eval of the other half, for the gap between them', filled)
    .option(
      '--since <dirs...>',
      'with --compare: earlier evals of both halves, to warn if only training scores rose',
    )
    .addOption(
      new Option('--rescore <dir>', "replay that eval's calls and score them again")
        .argParser(filled)
        .conflicts([...MODEL_FLAGS, ...RUN_FLAGS]),
    )
    .option('--json', 'print summary.json in place of the table')
    .addHelpText('after', HELP)
    .addHelpText(
      'after',
      examples(
        'eval out/pack --policy sloppy --rollouts 4 --out evals/sloppy',
        'eval out/pack --model qwen3 --base-url http://127.0.0.1:8080/v1 --out evals/train',
        'eval out/pack --policy sloppy --split heldout --compare evals/sloppy --out evals/heldout',
        'eval out/pack --desks worked --model my-agent --out evals/desks',
        'eval out/pack --rescore evals/train --out evals/rescored',
      ),
    )
    .action(async (pack: string, { json: asJson, ...flags }: EvalFlags) => {
      const summary = await run(pack, flags);
      const { describeEval } = await import('../eval-summary.js');
      console.log(asJson ? JSON.stringify(summary, null, 2) : describeEval(summary, flags.out));
      if (!summary.overall.reward) {
        const [fault = 'none was played'] = Object.keys(summary.faults);
        throw new InputError(
          `No rollout could be scored: ${fault}\nMend that, and run the same command again.`,
        );
      }
    });
}

async function run(pack: string, { apiKeyEnv, rescore: from, ...options }: EvalFlags): Promise<EvalSummary> {
  if (from) {
    const { rescore } = await import('../../loop/eval/rescore.js');
    return rescore(pack, { from, out: options.out, compare: options.compare });
  }
  const apiKey = keyIn(apiKeyEnv, '--api-key-env') ?? process.env.OPENAI_API_KEY;
  const { evaluate } = await import('../../loop/eval/evaluate.js');
  return withProgress((onProgress) => evaluate(pack, { ...options, apiKey, onProgress }));
}

function listed(typed: string, earlier: string[] = []): string[] {
  return [...earlier, ...typed.split(',').map((name) => filled(name).trim())];
}

function json(typed: string): unknown {
  try {
    return JSON.parse(typed);
  } catch {
    throw new InvalidArgumentError('It must be a JSON object, in quotes for the shell.');
  }
}

function temperature(typed: string): number {
  if (/^\d*\.?\d+$/.test(typed) && Number(typed) <= 2) return Number(typed);
  throw new InvalidArgumentError('It must be a number from 0 to 2, such as 0.7.');
}
