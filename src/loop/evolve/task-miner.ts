import { familiesWith } from '../../domains/families.js';
import { addDays, type IsoDate } from '../../model/dates.js';
import { EXTENSION_META, extensionOf } from '../../runtime/extension/index.js';
import type { World } from '../../runtime/world/world.js';
import type { Evidence } from '../../tasks/evidence.js';
import type { Family, MiningContext, WorkItem, Worklist } from '../../tasks/family.js';
import type { GeneratorOptions } from '../../tasks/generate/options.js';
import { type MiningOptions, mineFamily, type ProvenTask } from '../../tasks/mine.js';
import { YieldCounter } from '../../tasks/tally.js';

// Without a last safe day, any dated case might fall in the firm's distress, so only undated ones are asked about.
const BEFORE_ALL = '0001-01-01';

/** Mines a training half again, and proves queues with the build's own steps. */
export class TaskMiner {
  readonly #families: ReadonlyMap<string, Family>;
  readonly #options: MiningOptions;
  readonly #kept = new Map<string, Worklist[]>();

  constructor(
    readonly world: World,
    readonly evidence: Evidence,
    horizon: IsoDate | undefined,
  ) {
    // Throws unless the user has vouched for the pack's code.
    extensionOf(world);
    this.#families = new Map(familiesWith(world.meta(EXTENSION_META)).map((family) => [family.id, family]));
    this.#options = { split: 'train', distress: horizon ? addDays(horizon, 1) : BEFORE_ALL };
  }

  /**
   * A family's worklists, with the barred cases treated as the other half's are. Re-enacted work has none, and nor has
   * an extension's family whose code stayed with the operator.
   */
  worklists(id: string, barred: ReadonlySet<string>, generate?: GeneratorOptions): Worklist[] {
    const name = JSON.stringify([id, [...barred], generate]);
    const worklists = this.#kept.get(name) ?? this.#mine(id, barred, generate);
    this.#kept.set(name, worklists);
    return worklists;
  }

  /** Nothing if the queue fails the proof. */
  prove(id: string, worklist: Worklist, items: WorkItem[]): ProvenTask | undefined {
    return this.#run(id, () => [{ ...worklist, items, whole: true }])[0];
  }

  #mine(id: string, barred: ReadonlySet<string>, generate?: GeneratorOptions): Worklist[] {
    const worklists: Worklist[] = [];
    const isFree = (subject: { case?: string }): boolean => !barred.has(subject.case ?? '');
    this.#run(id, (context, family) => {
      const mined = family.mine({
        ...context,
        generate: generate && { [id]: generate },
        mayAsk: (subject) => isFree(subject) && context.mayAsk(subject),
        isAskable: (subject) => isFree(subject) && context.isAskable(subject),
      });
      for (const worklist of mined) if (worklist.items.length > 0) worklists.push(worklist);
      return [];
    });
    return worklists;
  }

  #run(id: string, mine: (context: MiningContext, family: Family) => Worklist[]): ProvenTask[] {
    const family = this.#families.get(id);
    if (!family) return [];
    const steered: Family = { ...family, make: undefined, mine: (context) => mine(context, family) };
    return [...mineFamily(steered, this.world, this.evidence, this.#options, new YieldCounter())];
  }
}
