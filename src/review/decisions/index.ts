import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Session } from '../../build/output/session.js';
import type { TakenFile } from '../../build/read/index.js';
import type { StatedFile } from '../../build/recipe/stated-files.js';
import type { Books } from '../../build/report/books.js';
import type { Entry, Estate } from '../../build/revise/estate.js';
import type { Selection } from '../../build/screen/selection.js';
import type { ReviewFacts } from '../../pack/report/review.js';
import { taughtNames } from '../../rights/withdrawal/taught.js';
import { DraftIndex } from '../../workspace/review-index.js';
import { type Decided, REVIEW_FILE, ReviewStore } from '../../workspace/review-store.js';
import { Amendments } from './amendments.js';
import { IndexWriter } from './index-writer.js';
import type { LinkDetail } from './link-questions.js';
import type { DocumentNotes } from './notes.js';
import { type Question, UNSURE } from './questions.js';
import { HIGH_RISK, SETTLING_SLOTS } from './queues.js';
import { sampleOf } from './sample.js';
import { forgetNamed, unsealed } from './sealing.js';

interface Outcome {
  estate: Estate;
  selection: Selection;
  /** From `linkQuestions`. */
  links: readonly Question<LinkDetail>[];
}

function decisionsIn({ output, tombstones }: Session): Decided[] {
  if (!existsSync(join(output.private, REVIEW_FILE))) return [];
  const store = new ReviewStore(output.private);
  try {
    forgetNamed(store, tombstones);
    return store.inForce();
  } finally {
    store.close();
  }
}

/** One build's dealings with the workbench: the decisions that it honours, and the index that it leaves. */
export class Review {
  readonly amendments: Amendments;
  readonly #session: Session;
  readonly #decided: Decided[];
  readonly #slots: Set<string>;
  #draft?: { index: DraftIndex; writer: IndexWriter };

  constructor(session: Session, taken: readonly TakenFile[]) {
    this.#session = session;
    this.#decided = decisionsIn(session);
    this.#slots = new Set(this.#decided.map(({ slot }) => slot));
    const files = taken.flatMap((file) => ('hash' in file ? [file] : []));
    this.amendments = new Amendments(
      unsealed(
        this.#decided.map(({ decision }) => decision),
        session,
        files,
      ),
      taughtNames(session.workspace),
    );
  }

  readonly onDelivered = (entry: Entry, notes: DocumentNotes): void => this.#open().writer.add(entry, notes);

  /** Counts and nothing else, since the lab sees them. It may be called again if the rescan withholds more. */
  facts({ estate, selection, links }: Outcome): ReviewFacts {
    const { index, writer } = this.#open();
    const excluded = [...selection.excluded].map(([{ id, path, hash }, exclusion]) => ({
      id,
      path,
      hash,
      ...exclusion,
    }));
    // A re-enactment's brief and later state are in no world, but their words reach the lab in its task and key.
    writer.exclude([...estate.skipped, ...excluded.filter(({ cause }) => cause !== 'reenactment')]);
    index.database.exec("DELETE FROM questions WHERE queue = 'links'");
    writer.ask('links', links);
    const column = (sql: string): string[] => index.database.prepare<[], string>(sql).pluck().all();
    const delivered = 'JOIN documents ON documents.n = document WHERE cause IS NULL';
    const risky = column(
      `SELECT DISTINCT key FROM terms JOIN places ON term = terms.n JOIN documents ON documents.n = document
       WHERE queue = 'standing' AND terms.score >= ${HIGH_RISK} AND (cause IS NULL OR terms.documents > 1)`,
    );
    const unanswered = (queue: string): number =>
      column(
        `SELECT slot FROM questions ${delivered} AND queue = '${queue}' AND questions.risk >= ${UNSURE}`,
      ).filter((slot) => !this.#slots.has(slot)).length;
    return {
      sample: sampleOf(index.database, this.#decided).facts,
      decisions: this.#tally(),
      open: {
        terms: risky.filter((key) => !this.#isSettled(key)).length,
        values: unanswered('values'),
        links: unanswered('links'),
      },
    };
  }

  /** Before the batch is published, since it can run out of space. */
  finish(pack: { digest: string; folder: string }, books: Books, stated: readonly StatedFile[]): void {
    const { index, writer } = this.#open();
    writer.dropUndelivered();
    index.finish({ ...pack, books: books.listed(), stated, applied: this.#decided.map(({ id }) => id) });
  }

  publish(): void {
    this.#open().index.publish();
  }

  close(): void {
    this.#draft?.index.discard();
  }

  #isSettled(key: string): boolean {
    return SETTLING_SLOTS.standing.some((kind) => this.#slots.has(`${kind}:${key}`));
  }

  #open(): { index: DraftIndex; writer: IndexWriter } {
    if (this.#draft) return this.#draft;
    const index = new DraftIndex(this.#session.output.private);
    this.#draft = { index, writer: new IndexWriter(index, this.#session.key, (key) => this.#isSettled(key)) };
    return this.#draft;
  }

  #tally(): ReviewFacts['decisions'] {
    const tally: ReviewFacts['decisions'] = {};
    for (const { decision, reviewer } of this.#decided) {
      if (decision.kind === 'sample') continue;
      const isCorrection = decision.kind === 'values' && decision.corrected.length > 0;
      const kind = isCorrection ? 'corrected' : decision.kind === 'sealed' ? 'name' : decision.kind;
      const counts = tally[kind] ?? { person: 0, model: 0 };
      tally[kind] = { ...counts, [reviewer.kind]: counts[reviewer.kind] + 1 };
    }
    return tally;
  }
}
