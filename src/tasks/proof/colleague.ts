import { startEpisode } from '../../runtime/episode.js';
import type { Player, Trial } from './player.js';

/** The colleague tells what the brief left out, and nothing about any other item. */
export function colleagueTrials({ world, task, key }: Player): Trial[] {
  const facts = key.colleague ?? [];
  if (facts.length === 0) return [];
  const episode = startEpisode(world, task, key);
  const ask = (item: string, question: string): string =>
    JSON.stringify(episode.call('ask_colleague', { item, question }));
  const question = 'What should I do with this one?';
  const tells = facts.every(({ item, answer }) => ask(item, question).includes(JSON.stringify(answer)));
  const others = task.items.filter(({ id }) => !facts.some(({ item }) => item === id));
  const keepsQuiet = others.every(({ id }) => ask(id, question) === ask(id, '?'));
  return [
    { group: 'view', name: 'the colleague tells what the brief left out', passed: tells },
    { group: 'view', name: 'the colleague tells nothing else', passed: keepsQuiet },
  ];
}
