import type { Check, CheckResult } from '../../model/checks.js';
import { groupBy } from '../../model/collections.js';
import { derivedId } from '../../model/ids.js';
import type { Call } from '../../model/task.js';
import type { KeyedTask } from '../../runtime/half-files.js';
import type { World } from '../../runtime/world/world.js';
import { itemOf } from '../../tasks/proof/calls.js';
import { equivalentTrials } from '../../tasks/proof/equivalents.js';
import { mutantTrials } from '../../tasks/proof/mutants.js';
import { Player, type Trial } from '../../tasks/proof/player.js';
import { seeded } from '../../tasks/seeded.js';
import type { AttemptKind } from '../../workspace/signoff.js';
import { standingWrites } from '../reenact/tasks/writes.js';
import { jobPlays } from './job-attempts.js';

export type Playable = KeyedTask & { world: World };

/** One item with one answer. A reviewer may see `task`, `item` and `writes`, and the rest only afterwards. */
export interface SampledAttempt {
  /** Tells a verdict on this attempt from one on an attempt that has since been replaced. */
  id: string;
  task: string;
  item: string;
  writes: Call[];
  kind: AttemptKind;
  name: string;
  check: Check;
  result: CheckResult;
  /** The key's own answer. */
  expected: Call[];
}

/** Each round of five has right and wrong answers, in an order and a number that cannot be foreseen. */
const ROUND: readonly AttemptKind[][] = [
  ['solution'],
  ['equivalent'],
  ['mutant'],
  ['heuristic'],
  ['solution', 'mutant', 'mutant'],
];
const MOST_TRIES = 12;

/** The attempt at a place in a family's sequence. The same seed and tasks always give the same one. */
export function sampleAttempt(tasks: readonly Playable[], seed: string, position: number): SampledAttempt {
  const shuffle = seeded(`${seed}/round ${Math.floor(position / ROUND.length)}`);
  const left = [...ROUND];
  const round = ROUND.flatMap(() => left.splice(shuffle(left.length), 1));
  const random = seeded(`${seed}/${position}`);
  const pick = <T>(options: readonly T[]): T | undefined =>
    options.length > 0 ? options[random(options.length)] : undefined;
  const wanted = pick(round[position % ROUND.length] ?? []) ?? 'solution';
  for (const kind of [wanted, ...(wanted === 'heuristic' ? ['mutant' as const] : []), 'solution' as const]) {
    const playable = pick(tasks);
    const byName = playable ? [...groupBy(playsOf(playable, kind), ({ name }) => name).values()] : [];
    for (let tries = 0; playable && tries < MOST_TRIES; tries++) {
      const play = pick(pick(byName) ?? []);
      const found = play && pick(play.answers());
      if (found) {
        const id = derivedId('attempt', found.task, found.item, position, JSON.stringify(found.writes));
        return { id, kind, name: play.name, ...found };
      }
    }
  }
  throw new Error('A family with no task has no attempt to judge.');
}

export type Answer = Omit<SampledAttempt, 'id' | 'kind' | 'name'>;

/** One way to do a whole task, and the answers in it that can be judged. */
export interface Play {
  name: string;
  answers(): Answer[];
}

function playsOf(playable: Playable, kind: AttemptKind): Play[] {
  if (playable.task.maker) return jobPlays(playable, kind);
  return callsOf(playable, kind).map(({ name, calls }) => ({
    name,
    answers: () => answersIn(playable, calls, kind),
  }));
}

function callsOf({ world, task, key }: Playable, kind: AttemptKind): { name: string; calls: Call[] }[] {
  if (kind === 'solution') return [{ name: "the key's own answer", calls: key.solution }];
  if (kind === 'heuristic')
    return Object.entries(key.proof.heuristics).map(([name, calls]) => ({ name, calls }));
  // The proof's own attempts, noted down and not played.
  const noted: Call[][] = [];
  const recorder = new (class extends Player {
    override play(calls: readonly Call[]): ReturnType<Player['play']> {
      noted.push([...calls]);
      return { reward: 0, success: false, checks: [], refused: 0 };
    }
  })(world, task, key);
  const trials: Trial[] = kind === 'mutant' ? mutantTrials(recorder) : equivalentTrials(recorder);
  return noted.map((calls, at) => ({ name: trials[at]?.name ?? kind, calls }));
}

/** Only standing writes are shown: a refused call, an undo or stray spaces would tell the kind of attempt. */
function answersIn({ world, task, key }: Playable, calls: readonly Call[], kind: AttemptKind): Answer[] {
  const byItem = (made: readonly Call[]): Map<string, Call[]> =>
    groupBy(made.map(tidied), (call) => itemOf(call));
  const { episode, writes } = standingWrites(world, task, key, calls);
  const [given, right] = [byItem(writes.map(({ call }) => call)), byItem(key.solution)];
  const { checks } = episode.score();
  return key.checks.flatMap((check) => {
    if (check.type !== 'item') return [];
    const [own, expected = []] = [given.get(check.item), right.get(check.item)];
    const result = checks.find(({ id }) => id === check.id);
    const isChanged = JSON.stringify(own) !== JSON.stringify(expected);
    const tells = isChanged || kind === 'solution' || kind === 'heuristic';
    return own && result && tells
      ? [{ task: task.id, item: check.item, writes: own, check, result, expected }]
      : [];
  });
}

function tidied(call: Call): Call {
  const plain = (_: string, value: unknown): unknown =>
    typeof value === 'string' || typeof value === 'number' ? String(value).trim().replace(/ +/g, ' ') : value;
  return JSON.parse(JSON.stringify(call, plain));
}
