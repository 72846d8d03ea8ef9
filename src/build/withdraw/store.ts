import { existsSync, rmSync } from 'node:fs';
import type { Consent } from '../../rights/index.js';
import type { Store } from '../../rights/withdrawal/store.js';
import { keepQueues, revoke, revokeNew } from '../output/revocations.js';
import type { Session } from '../output/session.js';
import { analysisStamp, type Cache, cachedResults, isAnalysisCurrent, toStored } from '../read/cache.js';
import { analyse } from '../read/process-file.js';
import { REDACTOR } from '../read/redactor.js';
import { loadRecipe } from '../recipe/index.js';
import type { Review } from '../review.js';
import { Estate } from '../revise/estate.js';
import { lexiconOf } from '../revise/names.js';

/** An output folder as `src/rights` works on it. The recipe and the consent say which names to replace. */
export function storeOf(review: Review, session: Session, consent?: Consent, recipe = loadRecipe()): Store {
  const { output, workspace, cache, key, tombstones } = session;
  return {
    workspace,
    tombstones,
    cache,
    redactor: REDACTOR,
    analysis: analysisStamp(),
    results: (hash) => cachedResults(cache, hash),
    replace(hash, results, stamps) {
      cache.put(hash, { read: '', analysis: '', ...cache.stamps(hash), ...stamps }, results.map(toStored));
    },
    estateOf(files) {
      for (const { hash } of files) analyseIfOutdated(cache, hash);
      const { amendments } = review.readDecisions(session, files);
      const estate = new Estate({ taken: files, cache, key, amendments });
      return Object.assign(estate, { lexicon: () => lexiconOf(estate, recipe, consent) });
    },
    revoke(appearances) {
      if (existsSync(output.pack)) keepQueues(session);
      revoke(session, appearances);
    },
    revokeNew: (appearances) => revokeNew(session, appearances),
    forgetExpertWork: (entries, withdrawn) => review.forgetExpertWork(session, entries, withdrawn),
    clearTraces(person) {
      for (const kept of [session.results, session.streamedBatches]) kept.clear();
      for (const file of Object.values(output.operatorFiles)) rmSync(file, { force: true });
      review.forgetDecisions(session, person);
      workspace.scrub();
    },
  };
}

/** A build brings only the files that it opens up to date, so others may be as an earlier release left them. */
function analyseIfOutdated(cache: Cache, hash: string): void {
  const stamps = cache.stamps(hash);
  if (!stamps || isAnalysisCurrent(stamps)) return;
  const results = analyse(cache.all('document', hash)).map(toStored);
  cache.put(hash, { ...stamps, analysis: analysisStamp() }, results);
}
