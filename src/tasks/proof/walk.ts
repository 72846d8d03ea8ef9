import { Fraction } from '../../model/fraction.js';
import type { Reading } from '../../model/walk.js';
import { type Episode, startEpisode } from '../../runtime/episode.js';
import { foldText } from '../../text/folding.js';
import type { Player, Trial } from './player.js';

/** What a reading finds through the tools, if anything. */
export function read(
  episode: Episode,
  { tool, arguments: args, at }: Omit<Reading, 'gives'>,
): string | undefined {
  const reply = episode.call(tool, args);
  let found: unknown = 'result' in reply ? reply.result : undefined;
  for (const name of at) found = typeof found === 'object' && found ? Reflect.get(found, name) : undefined;
  return typeof found === 'string' ? found : undefined;
}

export function sameValue(a: string | undefined, b: string): boolean {
  if (a === undefined) return false;
  const [first, second] = [Fraction.parse(a), Fraction.parse(b)];
  return first && second ? first.compare(second) === 0 : foldText(a) === foldText(b);
}

/** Where a key records the reads that lead to its answer, each gives what it should, and the last the answer. */
export function walkTrials({ world, task, key }: Player, walk: readonly Reading[] | undefined): Trial[] {
  if (!walk) return [];
  const episode = startEpisode(world, task, key);
  const passed =
    walk.every((reading) => sameValue(read(episode, reading), reading.gives)) &&
    key.solution.every((call) => sameValue(walk.at(-1)?.gives, String(call.arguments.answer)));
  return [{ group: 'solution', name: 'the recorded reads lead to the answer', passed }];
}
