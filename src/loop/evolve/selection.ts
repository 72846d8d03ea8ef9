import type { ProvenTask } from '../../tasks/mine.js';
import type { Candidates } from './candidates.js';
import { type Measure, type Measuring, measure, SOMETIMES, verdictOn } from './pass-rates.js';
import type { Evolution } from './record.js';

/** Candidates that are measured for each task that is wanted. It bounds what an endpoint is asked. */
const MOST_TRIES = 3;

export interface SelectionOptions {
  /** Without it, no candidate is filtered. */
  measuring?: Measuring;
  /** Gives the task back unchanged where its brief stays. */
  reword?(proven: ProvenTask): Promise<ProvenTask>;
  onProgress?(progress: { stage: string; done?: number; total?: number }): void;
}

export type Picked = ProvenTask & { measured: Measure; reworded: boolean };

/** The new tasks of a round. */
export class Selection {
  readonly picked: Picked[] = [];
  #nonePassed = false;

  constructor(
    private readonly candidates: Candidates,
    private readonly options: SelectionOptions,
    private readonly count: (fate: string) => void,
  ) {}

  get filter(): Evolution['filter'] {
    if (!this.options.measuring) return 'unmeasured';
    return this.#nonePassed ? 'none-passed' : 'applied';
  }

  /** Keeps those that are sometimes solved. If the round has none such, it keeps those nearest to half the reward. */
  async pick(source: Iterator<ProvenTask>, wanted: number): Promise<number> {
    const before = this.picked.length;
    const kept = (): number => this.picked.length - before;
    const rejected: Picked[] = [];
    while (kept() < wanted && kept() + rejected.length < wanted * MOST_TRIES) {
      this.options.onProgress?.({ stage: 'Making and measuring tasks', done: kept(), total: wanted });
      const room = wanted * MOST_TRIES - kept() - rejected.length;
      const lot = await this.#draw(source, Math.min(wanted - kept(), room));
      if (lot.length === 0) break;
      for (const one of lot) {
        if (!this.options.measuring || verdictOn(one.measured) === SOMETIMES) this.picked.push(one);
        else {
          this.candidates.release(one);
          rejected.push(one);
        }
      }
    }
    if (rejected.length > 0 && kept() === 0 && (before === 0 || this.#nonePassed)) {
      this.#nonePassed = true;
      const distance = ({ measured }: Picked): number => (measured ? Math.abs(measured.reward - 0.5) : 1);
      for (const one of rejected.sort((a, b) => distance(a) - distance(b))) {
        if (kept() === wanted || !this.candidates.fits(one)) continue;
        this.candidates.take(one);
        this.picked.push(one);
      }
    }
    return kept();
  }

  /** Takes tasks for a family's minimum count, which holds whatever their pass rate. */
  async fill(source: Iterator<ProvenTask>, wanted: number): Promise<number> {
    const lot = await this.#draw(source, wanted);
    this.picked.push(...lot);
    return lot.length;
  }

  /** A brief is reworded first, so that the pass rate is that of the task as it ships. */
  async #draw(source: Iterator<ProvenTask>, wanted: number): Promise<Picked[]> {
    const { measuring, reword } = this.options;
    const lot: (ProvenTask & { reworded: boolean })[] = [];
    while (lot.length < wanted) {
      const next = source.next();
      if (next.done) break;
      this.candidates.take(next.value);
      const final = (await reword?.(next.value)) ?? next.value;
      lot.push({ ...final, reworded: final !== next.value });
    }
    const measures = measuring && (await measure(lot, measuring));
    const measured = lot.map((one) => ({ ...one, measured: measures?.get(one.task.id) }));
    for (const one of measured) this.count(verdictOn(one.measured));
    return measured;
  }
}
