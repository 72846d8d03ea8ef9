import type { TextRange } from '../../model/content.js';
import { packList } from '../../model/packed.js';
import type { Document } from '../../model/private/document.js';
import type { Span } from '../../model/private/span.js';
import { hiddenRanges } from '../deliver/hidden.js';
import { NAME_TYPES } from '../detect/index.js';
import type { Lexicon } from '../lexicon/lexicon.js';
import type { Edit } from '../surrogates/edit.js';
import { memoisedInDocument } from '../words/memo.js';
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
  const wordsIn = memoisedInDocument((original) => {
    const words = termWords(original);
    return { words, listed: isListed(lexicon, words) };
  });
  function* replacements(): Generator<Replacement> {
    let next = 0;
    for (const { start, end, type, reason: found } of spans) {
      let [surrogate, done] = ['', start];
      for (let edit = edits[next]; edit && edit.start < end; edit = edits[++next]) {
        surrogate += document.text.slice(done, edit.start) + edit.text;
        done = edit.end;
      }
      if (removed.some((range) => range.start < end && start < range.end)) continue;
      surrogate += document.text.slice(done, end);
      const { words, listed } = wordsIn(document.text.slice(start, end));
      const reason = listed ? LISTED : found;
      const doubt =
        NAME_TYPES.has(type) || reason === LISTED ? doubtOf(words, { type, reason }, lexicon) : undefined;
      yield { start, end, type, reason, surrogate, doubt };
    }
  }
  // A replaced name keeps its ordinary words, which a reviewer should see. The letters left in a code are not worth showing.
  const codes = spans.filter(({ type }) => !NAME_TYPES.has(type) && !/^(?:ADDRESS|EMAIL|URL)$/.test(type));
  const people = spans.filter(({ type }) => type === 'PERSON');
  return {
    replacements: packList(replacements()),
    removed,
    suspects: findSuspects(
      document.text,
      fatesOf(document, [...edits, ...codes, ...removed], people),
      lexicon,
    ),
    pathSuspects: findPathSuspects(document, deliveredPath, lexicon),
  };
}
