import type { Lexicon } from '../anonymise/index.js';
import type { CachedFile, Entry } from '../model/private/entry.js';
import type { ReviewFacts } from '../pack/report/review.js';
import type { Signoff } from '../pack/report/signoff.js';
import type { Outcome } from '../workspace/recordings.js';
import type { HeldTask } from '../workspace/signoff.js';
import type { Running } from './context.js';
import type { Linked } from './link/index.js';
import type { StateFiles } from './link/undated.js';
import type { Session } from './output/session.js';
import type { Pseudonymised } from './pseudonymise/index.js';
import type { BookCoverage } from './report/books.js';
import type { Amendments } from './revise/amendments.js';
import type { Screened } from './screen/index.js';
import type { Selection } from './screen/selection.js';
import type { MinedHalf } from './tasks/index.js';

/** What people add to a build. `src/review` implements it, and the build knows no more of review than this. */
export interface Review {
  readDecisions(session: Session, files: readonly CachedFile[]): Decisions;
  /** The selection that it gives leaves out the answers of re-enactments. */
  readExpertWork(
    batch: Running & Pseudonymised & { lexicon: Lexicon; surrogates: ReadonlyMap<string, string> },
  ): { expertWork: ExpertWork; selection: Selection };
  /** After documents have left the cache, takes their words and the person's name out of the decisions. */
  forgetDecisions(session: Session, person?: string): void;
  /** Deletes what rests on `withdrawn` documents or names a withdrawn person, and gives the documents to revoke. */
  forgetExpertWork(
    session: Session,
    entries: readonly Entry[],
    withdrawn: ReadonlySet<string>,
  ): { found: boolean; documents: string[] };
}

/** What reviewers had decided when the build began. */
export interface Decisions {
  amendments: Amendments;
  /** Writes a draft of the workbench's index, and gives its counts for the report. */
  writeIndex(batch: Running & Screened & Pseudonymised & Linked & BookCoverage): { reviewFacts: ReviewFacts };
}

/** The sign-offs and re-enactments, as they stood when they were read. */
export interface ExpertWork {
  /** Folders that hold the files before and after a piece of work. Each is linked as one undated case. */
  folders: readonly StateFiles[];
  /** Whether `signOff` must see each of this family's tasks. */
  judges(family: string): boolean;
  reenact(batch: { halves: MinedHalf[]; selection: Selection }): Reenacted;
  signOff(batch: { halves: MinedHalf[] }): SignedOff;
}

export interface Reenacted {
  halves: MinedHalf[];
  /** Each re-enactment's outcome stands as the reason why its brief is not delivered. */
  selection: Selection;
  outcomes: Outcome[];
  warnings: string[];
}

export interface SignedOff {
  halves: MinedHalf[];
  signoff: Signoff;
  /** The proven tasks that wait for a signature. */
  heldTasks: Omit<HeldTask, 'pack'>[];
  /** How many sign-off decisions were taken in. */
  signoffCount: number;
}
