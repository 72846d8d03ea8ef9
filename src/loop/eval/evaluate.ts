import { join } from 'node:path';
import { InputError, RightsError } from '../../model/errors.js';
import { readManifest } from '../../pack/manifest.js';
import { openUntilExpiry } from '../../pack/open.js';
import type { Environment } from '../../runtime/environment.js';
import { readKeyedTasks } from '../../runtime/half-files.js';
import { publicBaseUrl } from '../model/endpoint.js';
import { agentFrom } from './agents.js';
import { conclude } from './conclude.js';
import { evaluateDesks } from './desks.js';
import { nameOf } from './folder.js';
import { readOtherHalf } from './gap.js';
import { type EvalOptions, type FullOptions, parseOptions } from './options.js';
import { type Job, jobsOf, type RunOptions, runRollouts } from './runner.js';
import { EVAL_VERSION, type EvalSettings, type PlayedAgent } from './schema.js';
import { selectTasks } from './selection.js';
import { shellJobs, startShell } from './shell.js';
import { assertSandboxWorks } from './shell-sandbox.js';
import { appendRollout, assertOutsidePack, claimFolder, resume } from './store.js';
import type { EvalSummary } from './summary.js';
import { assertSharesTasks, type Baseline, readBaseline } from './trend.js';

/** Rolls a policy or a model out on one half of a pack, into `out`. Called again, it goes on where it stopped. */
export async function evaluate(pack: string, given: EvalOptions): Promise<EvalSummary> {
  const options = parseOptions(given);
  if (options.desks) return evaluateDesks(pack, options.desks, options);
  const { out, split, rollouts, seed, maxSteps, baseUrl, apiKey, timeoutSeconds, retries } = options;
  const agentSettings = agentSettingsOf(options);
  assertOutsidePack(out, pack);
  const environment = openUntilExpiry(pack, { split });
  try {
    const terms = readManifest(pack);
    const all = readKeyedTasks(join(pack, split));
    const { agent, plays } = agentFrom(
      agentSettings,
      { terms, tasks: all },
      { baseUrl, apiKey, timeoutSeconds, retries },
    );
    const tasks = selectTasks(options.shell ? shellJobs(all) : all, options, plays);
    if (options.shell) await assertSandboxWorks([pack, out]);
    const settings: EvalSettings = {
      version: EVAL_VERSION,
      pack_digest: terms.digest,
      split,
      agent: agentSettings,
      rollouts,
      seed,
      max_steps: maxSteps,
      ...(options.shell && { shell: true }),
      tasks: tasks.map(({ task }) => task.id),
    };
    const { concurrency, signal } = options;
    const start: RunOptions['start'] = ({ task }) => environment.start(task.id);
    const shell: RunOptions['shell'] = ({ task }, stop) => startShell(pack, { task: task.id, split }, stop);
    const run = {
      start,
      shell: options.shell ? shell : undefined,
      agent,
      split,
      seed,
      maxSteps,
      concurrency,
      signal,
    };
    const baseline = baselineOf(pack, options, settings);
    return await runInto({ ...options, baseline }, settings, environment, jobsOf(tasks, rollouts), run);
  } finally {
    environment.close();
  }
}

async function runInto(
  { out, compare, baseline, onProgress }: FullOptions & { baseline?: Baseline },
  settings: EvalSettings,
  environment: Environment,
  jobs: readonly Job[],
  run: RunOptions,
): Promise<EvalSummary> {
  const otherHalf = compare ? readOtherHalf(compare, settings) : undefined;
  const release = claimFolder(out, settings);
  try {
    const { done, wasMasked } = resume(out, settings);
    const name = ({ keyed, rollout }: Job): string => nameOf({ task_id: keyed.task.id, rollout });
    // Those that failed before go last, so that a lasting fault cannot keep the others from ever being played.
    const open = jobs
      .filter((job) => !done.has(name(job)))
      .sort((a, b) => Number(wasMasked.has(name(a))) - Number(wasMasked.has(name(b))));
    const stage = done.size > 0 ? `Rolling out, after ${done.size} kept` : 'Rolling out';
    let played = 0;
    onProgress?.({ stage, done: 0, total: open.length });
    try {
      await runRollouts(open, run, (rollout) => {
        appendRollout(out, rollout);
        onProgress?.({ stage, done: ++played, total: open.length });
      });
    } catch (error) {
      if (!(error instanceof RightsError) && done.size + played > 0) conclude(out, settings, environment, {});
      throw error;
    }
    onProgress?.({ stage: 'Summing up' });
    return conclude(out, settings, environment, { otherHalf, baseline });
  } finally {
    release();
  }
}

function baselineOf(
  pack: string,
  { since, compare }: FullOptions,
  settings: EvalSettings,
): Baseline | undefined {
  if (!since) return undefined;
  if (settings.split !== 'heldout' || !compare)
    throw new InputError('--since needs --split heldout, and --compare with an eval of the training half.');
  readOtherHalf(compare, settings);
  const training = readKeyedTasks(join(pack, 'train')).map(({ task }) => task);
  const baseline = readBaseline(since, compare, training);
  assertSharesTasks(baseline, settings.tasks);
  return baseline;
}

function agentSettingsOf({ policy, weakness, model, baseUrl, ...sampling }: FullOptions): PlayedAgent {
  if (policy && sampling.shell)
    throw new InputError('--shell is for a model. A policy plays through the tools.');
  if (policy && !model && !baseUrl) return { kind: 'policy', name: policy, weakness };
  if (policy || !model || !baseUrl) throw new InputError('Give either --policy, or --model with --base-url.');
  if (weakness) throw new InputError('Only the policy "sloppy" takes a weakness.');
  return {
    kind: 'model',
    name: model,
    base_url: publicBaseUrl(baseUrl),
    temperature: sampling.temperature,
    extra_body: sampling.extraBody,
    max_tokens: sampling.maxTokens,
    max_reply_tokens: sampling.maxReplyTokens,
  };
}
