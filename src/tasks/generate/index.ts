import type { Family } from '../family.js';
import { Explorer } from './explorer.js';
import { generate, type Method } from './generator.js';
import { weightedGuide } from './guide.js';

function generator(title: string, method: Method): Family {
  return {
    id: method.id,
    title,
    needs: 'tables with headings: two that share names, references or dates, or one of over 50 rows',
    offByDefault: true,
    settings: { steps: [3, 4, 6, 8, 10], hints: [2, 1, 0] },
    mine: (context) => generate(method, context),
  };
}

export const toolGraph = generator('Questions from the tool graph', {
  id: 'tool-graph',
  guide: weightedGuide,
  hints: [0],
});

export const curiosity = generator('Questions from curiosity', {
  id: 'curiosity',
  guide: () => new Explorer(),
  hints: [0, 1, 2],
});
