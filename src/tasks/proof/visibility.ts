import { foldText } from '../../model/folding.js';
import { View } from '../../runtime/world/view.js';
import type { Player, Trial } from './player.js';

/** The evidence can be read in the task's view, and what shows the answer cannot. */
export function visibilityTrials({ world, task, key }: Player): Trial[] {
  const view = new View(world, task.view);
  const readable = (id: string): string | undefined => {
    const texts =
      view.line(id)?.text ??
      view
        .segmentsOf(id)
        .map(({ text }) => text)
        .join('\n');
    return texts ? foldText(texts) : undefined;
  };
  const evidenceShows = key.proof.evidence.every(({ source, quotes }) => {
    const text = readable(source);
    return text !== undefined && quotes.every((quote) => text.includes(foldText(quote)));
  });
  return [
    { group: 'view', name: 'the evidence is readable', passed: evidenceShows },
    {
      group: 'view',
      name: 'what shows the answer is hidden',
      passed: key.proof.concealed.every((id) => !readable(id)),
    },
  ];
}
