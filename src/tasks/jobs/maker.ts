import type { Catalogue } from '../../model/catalogue.js';
import type { Decoys, TypedRow } from '../../model/derivation.js';
import type { AuditScope, Deliverable, FactRow } from '../../model/job.js';
import type { Knobs, Origin, ViewSpec } from '../../model/task.js';
import type { Family, MiningContext } from '../family.js';
import type { Scales } from '../settings.js';

/** Finds jobs. It states their facts; the checks, the solution and the proof follow from those. */
export interface Maker {
  id: string;
  title: string;
  /** The evidence that it needs, for the report when it yields nothing. */
  needs: string;
  /** What makes its jobs harder. With these, another seed must give other jobs, and `evolve` can ask for them. */
  settings?: Scales;
  divides?: Family['divides'];
  make(context: MiningContext, catalogue: Catalogue): Iterable<JobDraft>;
}

/** Recipes, reports and domains list a maker as they list a family. It has jobs in place of queues. */
export function jobFamily(maker: Omit<Maker, 'make'> & Required<Pick<Family, 'make'>>): Family {
  return { ...maker, mine: () => [] };
}

export interface JobDraft {
  /** What tells it from the maker's other jobs, such as a document's id and a period. The task's id comes from it. */
  name: string[];
  /** What sort of work it is, where a maker has several. The report counts jobs by it. */
  kind?: string;
  /** A job with an unknowable fact is `injected`, whatever this says. */
  origin: Origin;
  /** The goal, the period and the deliverable's form, in at most 110 words. How to flag is added to it. */
  brief: string;
  view: Omit<ViewSpec, 'inbox'>;
  deliverables: Deliverable[];
  rows: FactRow[];
  /** The documents or rows that it is about. None of a held-out job's may be in the training world. */
  subjects: string[];
  cases: string[];
  /** Documents and rows that show the answer, and that the view must therefore hide. */
  concealed: string[];
  /** What it hides may give an answer in words, so none of it can come back as a distractor. */
  answersInProse?: true;
  /**
   * What scripts would hand in, by name, as rows whose facts hold the script's values. A `lazy` one, such as
   * "copies the last edition", must fail and earn little, or the job is dropped. A job that a baseline passes is easy.
   */
  lazy: Record<string, FactRow[]>;
  baselines: Record<string, FactRow[]>;
  decoys: Decoys;
  /** It makes the job an audit, whose rows are grouped into faults. */
  audit?: AuditScope;
  /** How the job was made, for diagnosis. They hold no value of an answer. */
  settings?: Knobs;
  /** They make it a chain. Its `view` is then that of the last period, and each row has its `period`. */
  closes?: string[];
  /** With it, the job can be made harder by taking evidence away. */
  search?: Search;
}

/** Where a job's derivations were sought, and how to seek them again. */
export interface Search {
  /** The first day of the job's period. */
  from: string;
  /** The rows that were read, by table. A series of files is one table. */
  tables(): (readonly TypedRow[])[];
  /** The same job on a desk that lacks these segments too. What then has no derivation is no longer asked for. */
  without(withheld: ReadonlySet<string>): JobDraft | undefined;
}
