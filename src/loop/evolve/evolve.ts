import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { InputError } from '../../model/errors.js';
import { assertUnexpired } from '../../pack/open.js';
import { writeWholeFolder } from '../../pack/whole-folder.js';
import { openWorld } from '../../pack/world/open.js';
import { startEpisode } from '../../runtime/episode.js';
import { HALF_FILES } from '../../runtime/half-files.js';
import type { World } from '../../runtime/world/world.js';
import { agentFrom } from '../eval/agents.js';
import type { EvalSettings } from '../eval/schema.js';
import { chatClient } from '../model/chat.js';
import { type EvolveOptions, type FullOptions, parseOptions } from './options.js';
import { type Parent, readParent } from './parent.js';
import type { Measuring } from './pass-rates.js';
import { EVOLUTION_VERSION, type Evolution } from './record.js';
import { readArenaResults } from './results.js';
import { rewording } from './reword.js';
import { playRound } from './round.js';
import { TaskMiner } from './task-miner.js';
import { copyHeldout, provenAgain, writeEvolvedPack } from './write.js';

/** Diagnoses an eval of the training half, and writes a pack of new tasks aimed at the weaknesses. Gives its `evolution.json`. */
export async function evolve(pack: string, given: EvolveOptions): Promise<Evolution> {
  const options = parseOptions(given);
  const { timeoutSeconds, retries, signal, onProgress, key = randomBytes(32) } = options;
  const parent = readParent(pack);
  const { settings, results } = readArenaResults(options.from, parent);
  const chat = options.reword && chatClient({ ...options.reword, timeoutSeconds, retries }, parent.manifest);
  const round = parent.round + 1;
  const world = openWorld(join(pack, 'train', HALF_FILES.world));
  try {
    const measuring = measuringOf(settings, parent, world, options);
    const miner = new TaskMiner(world, parent.evidence, parent.lineage.horizon);
    const outcomes: Record<string, number> = {};
    const count = (outcome: string): void => {
      outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
    };
    return await writeWholeFolder(options.out, [pack], async (directory) => {
      const { tasks, record } = await playRound(miner, parent, results, {
        ...{ tasks: options.tasks, floor: options.floor, measuring, onProgress },
        seed: `${options.seed}/${round}`,
        reword: chat && rewording(chat, world, count, signal),
      });
      signal?.throwIfAborted();
      onProgress?.({ stage: "Proving the parent's tasks again" });
      const proven = provenAgain(tasks, world, miner.evidence);
      const { lineage, ...figures } = record;
      const evolution: Evolution = {
        version: EVOLUTION_VERSION,
        round,
        parent: parent.citation,
        agent: `the ${settings.agent.kind} ${settings.agent.name}`,
        seed: options.seed,
        heldout: copyHeldout(directory, parent),
        ...figures,
        rewording: chat && outcomes,
        lineage,
      };
      writeEvolvedPack(directory, parent, { tasks: proven, evolution, key });
      return evolution;
    });
  } finally {
    world.close();
  }
}

/** Anyone may have written the eval's folder, so neither tasks nor a key go to an address that only it names. */
function measuringOf(
  { agent, max_steps }: EvalSettings,
  { manifest, tasks }: Parent,
  world: World,
  { baseUrl, apiKey, timeoutSeconds, retries, rollouts, seed, concurrency, signal }: FullOptions,
): Measuring | undefined {
  if (agent.kind === 'policy' && baseUrl)
    throw new InputError(
      `The eval played the policy "${agent.name}", which needs no --base-url. Leave it out.`,
    );
  if (agent.kind === 'model' && !baseUrl) return undefined;
  return {
    ...agentFrom(agent, { terms: manifest, tasks }, { baseUrl, apiKey, timeoutSeconds, retries }),
    ...{ rollouts, seed, concurrency, signal },
    split: 'train',
    maxSteps: max_steps,
    start({ task, key }) {
      assertUnexpired(manifest);
      return startEpisode(world, task, key);
    },
  };
}
