import { digestOf, noteReads, withReads } from '../model/reads.js';
import type { Steps } from '../model/steps.js';
import type { World } from '../runtime/world/world.js';
import type { Evidence } from '../tasks/evidence.js';
import { type Prover, prove } from '../tasks/proof/index.js';
import { watched } from './world/watched.js';

/** A task and key that come out as before keep their proof, if all that the proof read is unchanged. */
export function keepingProofs(steps: Steps, realWorld: World, realEvidence: Evidence): Prover {
  return (assemble) => {
    // With stand-ins of its own, no cache can hand a proof what other work read.
    const [world, evidence] = watched(realWorld, realEvidence);
    const { value, names } = withReads(() => assemble(world, evidence));
    const { task, key, view } = value;
    noteReads(names);
    const proof = steps.run(digestOf([JSON.stringify([task, key])]), () => {
      // The view still holds what was read through it.
      noteReads(names);
      return prove(world, task, key, evidence, view);
    });
    return { task, key, proof };
  };
}
