import type { TextRange } from '../../model/content.js';
import type { Document } from '../../model/private/document.js';
import type { Span } from '../../model/private/span.js';
import { hiddenRanges } from '../deliver/hidden.js';
import { NAME_TYPES } from '../detect/index.js';
import type { Lexicon } from '../lexicon/lexicon.js';
import { applyEdits, type Edit, shifted } from '../surrogates/edit.js';
import { doubtOf } from './doubts.js';
import { LISTED } from './reasons.js';
import { isListed } from './rulings.js';
import { fatesOf, findPathSuspects, findSuspects, type Suspect } from './suspects.js';
import { termWords } from './terms.js';

interface Replacement extends Span {
  /** What stands there in the pack. */
  surrogate: string;
  /** Only for names. */
  doubt?: number;
}

/** What a reviewer is shown of how one document was pseudonymised. It is JSON, and it holds originals. */
export interface PrivacyNotes {
  replacements: Replacement[];
  /** Hidden sheets, which are not delivered. */
  removed: TextRange[];
  suspects: Suspect[];
  pathSuspects: Suspect[];
}

/** `edits` are those of `spans`, in order. */
export function privacyNotes(
  document: Document,
  { spans, edits, deliveredPath }: { spans: readonly Span[]; edits: Edit[]; deliveredPath: string },
  lexicon: Lexicon,
): PrivacyNotes {
  const removed = hiddenRanges(document);
  let next = 0;
  const replacements = spans.flatMap(({ start, end, type, reason: found }): Replacement[] => {
    const first = next;
    while ((edits[next]?.start ?? end) < end) next++;
    if (removed.some((range) => range.start < end && start < range.end)) return [];
    const original = document.text.slice(start, end);
    const surrogate = applyEdits(original, shifted(edits.slice(first, next), -start));
    const words = termWords(original);
    const reason = isListed(lexicon, words) ? LISTED : found;
    const doubt =
      NAME_TYPES.has(type) || reason === LISTED ? doubtOf(words, { type, reason }, lexicon) : undefined;
    return [{ start, end, type, reason, surrogate, doubt }];
  });
  // A name keeps its ordinary words on purpose, and those are worth a look. The letters of a code are not.
  const codes = spans.filter(({ type }) => !NAME_TYPES.has(type) && !/^(?:ADDRESS|EMAIL|URL)$/.test(type));
  const people = spans.filter(({ type }) => type === 'PERSON');
  return {
    replacements,
    removed,
    suspects: findSuspects(
      document.text,
      fatesOf(document, [...edits, ...codes, ...removed], people),
      lexicon,
    ),
    pathSuspects: findPathSuspects(document, deliveredPath, lexicon),
  };
}
