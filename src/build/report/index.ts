import type { Lexicon } from '../../anonymise/index.js';
import { familiesWith } from '../../domains/families.js';
import { hashesIn, type Manifest, writeManifest } from '../../pack/manifest.js';
import { packDataset, writePapers } from '../../pack/papers/index.js';
import { LIMITS, NOT_RUN } from '../../pack/report/caveats.js';
import { withTrueCauses } from '../../pack/report/diagnosis.js';
import { writeReports } from '../../pack/report/index.js';
import { type ReviewFacts, unlessSampled } from '../../pack/report/review.js';
import { REPORT_VERSION, type Report } from '../../pack/report/schema.js';
import { type Signoff, stillNotRun } from '../../pack/report/signoff.js';
import type { HalfSummary } from '../../tasks/summary.js';
import type { Context } from '../context.js';
import type { Linked } from '../link/index.js';
import { VERSION } from '../package-root.js';
import type { Pseudonymised, Surrogates } from '../pseudonymise/index.js';
import { Rescan } from '../rescan/index.js';
import { allowedSplits, termsOf } from '../scope/index.js';
import type { Compared } from '../tasks/index.js';
import { type BookCoverage, Books } from './books.js';
import { intakeFacts, privacyFacts, recipeFacts, rightsFacts } from './facts.js';

interface Facts
  extends Pseudonymised,
    Surrogates,
    BookCoverage,
    Linked,
    Compared,
    Pick<Report['privacy'], 'planted'> {
  lexicon: Lexicon;
  canary?: string;
  summaries: HalfSummary[];
  signoff: Signoff;
  reviewFacts: ReviewFacts;
}

export interface Reported {
  report: Report;
  manifest: Manifest;
}

export function writeReport(batch: Context & Facts): Reported {
  const { consent, recipe, key, estate, selection, delivery, summaries, signoff, reviewFacts } = batch;
  const { generation, cut, casesBySide, canary, overlap, memorised, reissued, planted } = batch;
  const directory = batch.output.staged;
  const terms = termsOf(consent, key, (name) => new Rescan(batch.lexicon).text(name).length > 0);
  const money = new Books(batch).facts();
  const report: Report = {
    version: REPORT_VERSION,
    verdict: summaries.some((half) => half.tasks > 0) ? 'proven' : 'no-tasks',
    tool: { name: 'deskwork', version: VERSION },
    recipe: recipeFacts(recipe, consent),
    rights: rightsFacts(terms, consent),
    intake: { ...intakeFacts(estate, selection, delivery), money },
    halves: withTrueCauses(summaries, money, familiesWith(recipe.extension)),
    split: { generation, cut, cases: casesBySide, canary, overlap, memorised },
    privacy: { ...privacyFacts(selection, delivery), reissuedSurrogates: reissued, planted },
    signoff,
    review: reviewFacts,
    outputs: hashesIn(directory),
    notRun: stillNotRun(unlessSampled(NOT_RUN, reviewFacts), signoff),
    limits: LIMITS,
  };
  writeReports(directory, report);
  writePapers(directory, packDataset(report));
  return { report, manifest: writeManifest(directory, { ...terms, splits: allowedSplits(consent) }, key) };
}
