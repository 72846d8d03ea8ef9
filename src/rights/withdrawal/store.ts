import type { Analysed, Harvest } from '../../anonymise/harvest.js';
import type { Lexicon } from '../../anonymise/index.js';
import type { SourceDocument } from '../../model/private/document.js';
import type { CachedFile, Entry } from '../../model/private/entry.js';
import type { BatchAppearance } from '../../workspace/history.js';
import type { Stamps, Workspace } from '../../workspace/index.js';
import type { Redactor } from './honour.js';
import type { Tombstones } from './tombstones.js';

/** Some cached files' documents, with what reviewers corrected. */
export interface StoredEstate {
  entries: readonly Entry[];
  source(entry: Entry): SourceDocument;
  harvest(entry: Entry): Harvest;
  lexicon(): Lexicon;
}

/** Every place where an output folder holds originals or has delivered them. The build provides it. */
export interface Store {
  workspace: Workspace;
  tombstones: Tombstones;
  redactor: Redactor;
  /** The stamp of an analysis that the redactor makes. */
  analysis: Stamps['analysis'];
  cache: { files(): string[]; expire(hash: string): void; remove(hash: string): void };
  /** A cached file's documents. */
  results(hash: string): Analysed[];
  replace(hash: string, results: Analysed[], stamps?: Partial<Stamps>): void;
  estateOf(files: readonly CachedFile[]): StoredEstate;
  /** Writes the list for the labs, and deletes the last pack if it is on it. */
  revoke(appearances: readonly BatchAppearance[]): void;
  /** The same, but it does nothing if the list has them all. */
  revokeNew(appearances: readonly BatchAppearance[]): void;
  /** Deletes the sign-offs and re-enactments that go with a withdrawal, and gives further documents to revoke. */
  forgetExpertWork(
    entries: readonly Entry[],
    withdrawn: ReadonlySet<string>,
  ): { found: boolean; documents: string[] };
  /** Clears the reports, decisions and free pages that quoted what has left the cache. */
  clearTraces(person?: string): void;
}
