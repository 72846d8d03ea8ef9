import type { Harvest, Lexicon } from '../../anonymise/index.js';
import type { Merge } from '../../anonymise/review/merges.js';
import type { SourceDocument } from '../../model/private/document.js';
import type { Decision, DecisionOf } from '../../workspace/review-decisions.js';
import type { Exclusion } from '../scope/files.js';

export type Harvests = Iterable<{ path: string; harvest: Harvest }>;

/** What reviewers' decisions change in a build. The cache keeps what was read, so any of them can be undone. */
export interface Amendments {
  decisions: readonly Decision[];
  links: DecisionOf<'link'>[];
  merges: Merge[];
  /** The document with reviewers' values, if they gave any. */
  correct(
    hash: string,
    asRead: () => { source: SourceDocument; harvest: Harvest },
  ): { source: SourceDocument; harvest: Harvest } | undefined;
  exclusionOf(hash: string, id: string): Exclusion | undefined;
  /** Adds the names that reviewers marked to what the lexicon learns from. */
  taught(harvests: Harvests): Harvests;
  lexicon(learnt: Lexicon): Lexicon;
}
