import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Session } from '../../build/output/session.js';
import { Books } from '../../build/report/books.js';
import type { Decisions } from '../../build/review.js';
import { flatMapped } from '../../model/collections.js';
import type { CachedFile } from '../../model/private/entry.js';
import type { ReviewFacts } from '../../pack/report/review.js';
import { taughtNames } from '../../rights/withdrawal/taught.js';
import { DraftIndex } from '../../workspace/review-index.js';
import { type Decided, REVIEW_FILE, ReviewStore } from '../../workspace/review-store.js';
import { ReviewAmendments } from './amendments.js';
import { IndexWriter } from './index-writer.js';
import { linkQuestions } from './link-questions.js';
import { notesOf } from './notes.js';
import { UNSURE } from './questions.js';
import { HIGH_RISK, SETTLING_SLOTS } from './queues.js';
import { sampleOf } from './sample.js';
import { forgetNamed, unsealed } from './sealing.js';

type Batch = Parameters<Decisions['writeIndex']>[0];

export function readDecisions(session: Session, files: readonly CachedFile[]): Decisions {
  const decided = decisionsIn(session);
  const decisions = decided.map(({ decision }) => decision);
  return {
    amendments: new ReviewAmendments(unsealed(decisions, session, files), taughtNames(session.workspace)),
    writeIndex(batch) {
      const index = new DraftIndex(session.output.private);
      try {
        return { reviewFacts: fillIndex(index, batch, decided) };
      } finally {
        index.database.close();
      }
    },
  };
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

/** Gives counts and nothing else, since the lab sees them. */
function fillIndex(index: DraftIndex, batch: Batch, decided: readonly Decided[]): ReviewFacts {
  const { estate, selection, delivery, rewritten, linkInputs, linkage, spool } = batch;
  const slots = new Set(decided.map(({ slot }) => slot));
  const isSettled = (key: string): boolean =>
    SETTLING_SLOTS.standing.some((kind) => slots.has(`${kind}:${key}`));
  const writer = new IndexWriter(index, batch.key, isSettled);
  for (const [entry, { path }] of delivery.documents) {
    const cleared = rewritten.get(entry);
    const source = cleared ? spool.view(cleared).source : estate.source(entry);
    writer.add(
      entry,
      notesOf(source, { ...delivery.replacementsOf(entry), path, isRewritten: Boolean(cleared) }),
    );
  }
  const excluded = [...selection.excluded].map(([{ id, path, hash }, exclusion]) => ({
    id,
    path,
    hash,
    ...exclusion,
  }));
  // A re-enactment's brief and later state are in no world, but their words reach the lab in its task and key.
  writer.exclude([...estate.skipped, ...excluded.filter(({ cause }) => cause !== 'reenactment')]);
  const inputs = flatMapped(linkInputs.values(), (input) => [spool.view(input)]);
  writer.ask('links', linkQuestions(spool.getList(linkage.links), inputs, estate.amendments?.links));

  const column = (sql: string): string[] => index.database.prepare<[], string>(sql).pluck().all();
  const delivered = 'JOIN documents ON documents.n = document WHERE cause IS NULL';
  const risky = column(
    `SELECT DISTINCT key FROM terms JOIN places ON term = terms.n JOIN documents ON documents.n = document
     WHERE queue = 'standing' AND terms.score >= ${HIGH_RISK} AND (cause IS NULL OR terms.documents > 1)`,
  );
  const unanswered = (queue: string): number =>
    column(
      `SELECT slot FROM questions ${delivered} AND queue = '${queue}' AND questions.risk >= ${UNSURE}`,
    ).filter((slot) => !slots.has(slot)).length;
  const facts = {
    sample: sampleOf(index.database, decided).facts,
    decisions: tally(decided),
    open: {
      terms: risky.filter((key) => !isSettled(key)).length,
      values: unanswered('values'),
      links: unanswered('links'),
    },
  };
  writer.dropUndelivered();
  index.finish({
    folder: batch.settings.folder,
    books: new Books(batch).listed(),
    stated: batch.recipe.files,
    applied: decided.map(({ id }) => id),
  });
  return facts;
}

function tally(decided: readonly Decided[]): ReviewFacts['decisions'] {
  const byKind: ReviewFacts['decisions'] = {};
  for (const { decision, reviewer } of decided) {
    if (decision.kind === 'sample') continue;
    const isCorrection = decision.kind === 'values' && decision.corrected.length > 0;
    const kind = isCorrection ? 'corrected' : decision.kind === 'sealed' ? 'name' : decision.kind;
    const counts = byKind[kind] ?? { person: 0, model: 0 };
    byKind[kind] = { ...counts, [reviewer.kind]: counts[reviewer.kind] + 1 };
  }
  return byKind;
}
