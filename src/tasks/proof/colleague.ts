import { startEpisode } from '../../runtime/episode.js';
import type { Player, Trial } from './player.js';

/** The colleague tells what the brief left out, and asking about everything brings nothing more. */
export function colleagueTrials({ world, task, key }: Player): Trial[] {
  const facts = key.colleague ?? [];
  if (facts.length === 0) return [];
  const episode = startEpisode(world, task, key);
  const ask = (item: string, question: string): string =>
    JSON.stringify(episode.call('ask_colleague', { item, question }));
  const tells = facts.every(({ item, topics, answer }) =>
    topics.every((topic) => ask(item, `${topic}?`).includes(JSON.stringify(answer))),
  );
  const everything = facts
    .flatMap(({ topics }) => topics)
    .join(' ')
    .slice(0, 1000);
  const others = task.items.filter(({ id }) => !facts.some(({ item }) => item === id));
  const keepsQuiet = others.every(({ id }) => ask(id, everything) === ask(id, '?'));
  return [
    { group: 'view', name: 'the colleague tells what the brief left out', passed: tells },
    { group: 'view', name: 'the colleague tells nothing else', passed: keepsQuiet },
  ];
}
