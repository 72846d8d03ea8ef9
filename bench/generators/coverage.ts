import { unique } from '../../src/model/collections.js';
import type { Reading } from '../../src/model/walk.js';
import { assemble } from '../../src/tasks/assemble.js';
import type { MiningContext } from '../../src/tasks/family.js';
import { Explorer } from '../../src/tasks/generate/explorer.js';
import { generate, type Method } from '../../src/tasks/generate/generator.js';
import { UNIFORM, weightedGuide } from '../../src/tasks/generate/guide.js';
import { prove } from '../../src/tasks/proof/index.js';

export const GUIDES = {
  uniform: () => UNIFORM,
  weighted: weightedGuide,
  curiosity: () => new Explorer(),
} satisfies Record<string, Method['guide']>;

export type Coverage = Record<'tasks' | 'tables' | 'tools' | 'pairs' | 'triples' | 'paths', number>;

/** What the proven tasks of one guide cover, when it may try `budget` calls. A tool belongs to one table. */
export function coverage(
  half: Pick<MiningContext, 'world' | 'evidence' | 'isAskable'>,
  guide: Method['guide'],
  options: { seed: string; budget: number },
): Coverage {
  const context: MiningContext = {
    ...half,
    generate: { bench: { ...options, tasks: Number.POSITIVE_INFINITY } },
    mayAsk: half.isAskable,
    drop: () => {},
    witnessed: <T>(answer: T | undefined, agrees: (answer: T) => boolean): answer is T =>
      answer !== undefined && agrees(answer),
  };
  const proven = [...generate({ id: 'bench', guide, hints: [0] }, context)]
    .map((worklist) => assemble('bench', worklist, worklist.items))
    .filter(({ task, key }) => !prove(half.world, task, key).failure);
  const walks = proven.map(({ key }) => toolsIn(key.proof.walk));
  const runs = (length: number): string[] =>
    unique(
      walks.flatMap((tools) =>
        tools.slice(length - 1).map((_, start) => tools.slice(start, start + length).join()),
      ),
    );
  return {
    tasks: proven.length,
    tables: unique(runs(1).map((tool) => tool.replace(/_[a-z]+$/, ''))).length,
    tools: runs(1).length,
    pairs: runs(2).length,
    triples: runs(3).length,
    paths: unique(walks.map((tools) => tools.join())).length,
  };
}

function toolsIn(walk: readonly Reading[] = []): string[] {
  return walk.map(({ tool }) => tool).filter((tool) => tool !== 'calculate');
}
