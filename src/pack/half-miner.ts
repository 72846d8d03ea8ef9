import { join } from 'node:path';
import { chosenFamilies } from '../domains/families.js';
import type { StateOf } from '../model/reads.js';
import type { Steps } from '../model/steps.js';
import { HALF_FILES } from '../runtime/half-files.js';
import type { World } from '../runtime/world/world.js';
import { Evidence } from '../tasks/evidence.js';
import type { Family } from '../tasks/family.js';
import { type MiningOptions, mineFamily, type PartScope, type ProvenTask } from '../tasks/mine.js';
import { YieldCounter } from '../tasks/tally.js';
import { keepingProofs } from './kept-proofs.js';
import { type MinedFamily, type Proposal, packFamily } from './mined-family.js';
import { DividedHalf, type LoadedPart, type Part } from './parts/divided-half.js';
import { loadOwnEvidence } from './world/evidence-file.js';
import { openWorld } from './world/open.js';
import { stateOfHalf, watched } from './world/watched.js';

/** Mines and proves on the files that are shipped. Families do not depend on each other, so threads share them out. */
export class HalfMiner {
  readonly #options: MiningOptions;
  readonly #families: readonly Family[];
  readonly #file: string;
  readonly #world: World;
  readonly #half: Evidence | DividedHalf;
  readonly #state: ReturnType<typeof stateOfHalf>;
  /** The one part that is in memory. */
  #open?: LoadedPart & { name: string; world: World };

  /** With `partSize` the half is divided, and each call names a part. */
  constructor(directory: string, options: MiningOptions, partSize?: number) {
    this.#options = options;
    this.#families = chosenFamilies(options);
    this.#file = join(directory, HALF_FILES.world);
    this.#world = openWorld(this.#file);
    const half = partSize
      ? new DividedHalf(directory, options, partSize)
      : new Evidence(loadOwnEvidence(join(directory, HALF_FILES.evidence)));
    this.#half = half;
    this.#state = stateOfHalf(this.#file, half instanceof DividedHalf ? half.streamed : half);
  }

  /** Gives the state of each part of the half that a family can read, so that a rebuild can tell what has changed. */
  get stateOf(): StateOf {
    return this.#state.stateOf;
  }

  /** Compresses each task as it is proven. */
  ship(id: string, part?: Part, steps?: Steps): MinedFamily {
    const [family, counter] = [this.family(id), new YieldCounter()];
    return packFamily(family, this.#mine(family, counter, part, steps), counter);
  }

  propose(family: Family, part?: Part, steps?: Steps): Proposal {
    const counter = new YieldCounter();
    const proven = [...this.#mine(family, counter, part, steps)];
    return { proven, counts: counter.miningCounts() };
  }

  family(id: string): Family {
    const family = this.#families.find((candidate) => candidate.id === id);
    if (!family) throw new Error(`The family ${id} was not chosen.`);
    return family;
  }

  close(): void {
    this.#closePart();
    this.#state.close();
    this.#world.close();
    if (this.#half instanceof DividedHalf) this.#half.close();
  }

  #mine(family: Family, counter: YieldCounter, part?: Part, steps?: Steps): Iterable<ProvenTask> {
    const mine = (world: World, evidence: Evidence, scope?: PartScope): Iterable<ProvenTask> =>
      mineFamily(
        family,
        ...watched(world, evidence),
        this.#options,
        counter,
        scope,
        steps && keepingProofs(steps, world, evidence),
      );
    const half = this.#half;
    if (half instanceof Evidence) return mine(this.#world, half);
    if (!part) throw new Error('A divided half is mined a part at a time.');
    const name = JSON.stringify(part);
    if (this.#open?.name !== name) {
      this.#closePart();
      const loaded = half.load(part);
      this.#open = { ...loaded, name, world: openWorld(this.#file, loaded.narrowing) };
    }
    const { world, evidence, scopeFor } = this.#open;
    return mine(world, evidence, {
      by: part.by,
      wholeWorld: watched(this.#world, evidence)[0],
      ...scopeFor(family),
    });
  }

  #closePart(): void {
    this.#open?.world.close();
    this.#open = undefined;
  }
}
