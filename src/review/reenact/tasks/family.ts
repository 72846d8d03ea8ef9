import type { IsoDate } from '../../../model/dates.js';
import type { Split } from '../../../model/linkage.js';
import type { Call } from '../../../model/task.js';
import { REENACTED } from '../../../tasks/families/reenacted.js';
import type { Family } from '../../../tasks/family.js';
import type { Half } from '../../../tasks/sides.js';
import { SetAside, type Work } from './work.js';
import { type Reenacted, reenact } from './worklist.js';

export const TAKEN = 'one of its items is in an earlier re-enactment';

export interface Performance {
  /** One for each task that it should make. Nothing where it belongs to the other half. Throws `SetAside`. */
  works(half: Half): Work[];
  made(task: string, unfounded: readonly Call[]): void;
  setAside(reason: string): void;
}

export function reenactedFamily(
  by: keyof typeof REENACTED,
  performances: readonly Performance[],
  where: { split: Split; cut?: IsoDate },
): Family {
  const { id, title } = REENACTED[by];
  return {
    id,
    title,
    needs: 'work that was recorded at the desk, or a folder with a brief and its states before and after',
    *mine({ world, evidence, drop }) {
      const half = { ...where, world, evidence };
      const taken = new Set<string>();
      const proven = (work: Work): Reenacted[] => {
        if (work.pieces.some((piece) => taken.has(piece.id))) throw new SetAside(TAKEN);
        return [reenact(work, half, REENACTED[by])];
      };
      for (const performance of performances) {
        const unlessSetAside = <T>(step: () => T[], items = 1): T[] => {
          try {
            return step();
          } catch (error) {
            if (!(error instanceof SetAside)) throw error;
            performance.setAside(error.message);
            for (let item = 0; item < Math.max(1, items); item++) drop(error.message);
            return [];
          }
        };
        for (const work of unlessSetAside(() => performance.works(half))) {
          for (const { worklist, task, unfounded } of unlessSetAside(
            () => proven(work),
            work.pieces.length,
          )) {
            for (const item of worklist.items) taken.add(item.id);
            performance.made(task.id, unfounded);
            yield worklist;
          }
        }
      }
    },
  };
}
