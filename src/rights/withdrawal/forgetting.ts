import { rmSync } from 'node:fs';
import { findSpans, type Lexicon } from '../../anonymise/index.js';
import type { Session } from '../../build/output/session.js';
import { analysisStamp, type Cache, isAnalysisCurrent, withOutline } from '../../build/read/cache.js';
import { analyse } from '../../build/read/process-file.js';
import type { Recipe } from '../../build/recipe/index.js';
import { Estate } from '../../build/revise/estate.js';
import { textAt } from '../../model/content.js';
import { Review } from '../../review/decisions/index.js';
import { forgetWithdrawn } from '../../review/decisions/sealing.js';
import type { Consent } from '../index.js';
import { setTaughtNames, type TaughtNames } from './taught.js';

type Files = readonly { path: string; hash: string }[];

/** Some cached files, with what reviewers decided. */
export function estateOf(session: Session, files: Files): Estate {
  for (const { hash } of files) analyseIfOutdated(session.cache, hash);
  return new Estate(files, session.cache, session.key, new Review(session, files).amendments);
}

/** A build brings only the files that it opens up to date, so others may be as an earlier release left them. */
function analyseIfOutdated(cache: Cache, hash: string): void {
  const stamps = cache.stamps(hash);
  if (!stamps || isAnalysisCurrent(stamps)) return;
  const results = analyse(cache.all('document', hash)).map(withOutline);
  cache.put(hash, { ...stamps, analysis: analysisStamp() }, results);
}

/**
 * Once documents have left the cache, this stores whatever the `earlier` lexicon replaces in the `files` that are
 * left and theirs alone would not. It stores only text that those files hold.
 */
export function keepTaught(
  session: Session,
  { earlier, files, recipe, consent }: { earlier: Lexicon; files: Files; recipe: Recipe; consent?: Consent },
): void {
  const { workspace, tombstones } = session;
  setTaughtNames(workspace, []);
  const left = estateOf(session, files);
  const later = left.lexicon(recipe, consent);
  const kept = new Map<string, TaughtNames[number]>();
  for (const entry of left.entries) {
    const [source, found] = [left.source(entry), left.harvest(entry)];
    const replaced = new Uint8Array(source.document.text.length);
    for (const { start, end } of findSpans(source, found, later)) replaced.fill(1, start, end);
    for (const span of findSpans(source, found, earlier)) {
      const text = textAt(source.document, span);
      if (replaced.subarray(span.start, span.end).includes(0) && !tombstones.names(text))
        kept.set(`${span.type} ${text}`, { type: span.type, text });
    }
  }
  setTaughtNames(workspace, [...kept.values()]);
}

/** Clears the other places in `private` that quoted the documents which have left the cache. */
export function clearTraces(session: Session, person?: string): void {
  for (const file of Object.values(session.output.operatorFiles)) rmSync(file, { force: true });
  forgetWithdrawn(session, person);
  session.workspace.scrub();
}
