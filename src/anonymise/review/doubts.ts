import type { Span } from '../../model/private/span.js';
import { isLegalForm } from '../../text/legal-forms.js';
import type { Lexicon } from '../lexicon/lexicon.js';
import { isOrdinary, isRare } from '../words/dictionary.js';
import { isPersonName } from '../words/gazetteer.js';
import { LISTED, MARKED } from './reasons.js';

/** From 0 to 100: how likely a name that was replaced is to be only words. `words` are its keys. */
export function doubtOf(
  words: readonly string[],
  { type, reason }: Pick<Span, 'type' | 'reason'>,
  lexicon: Lexicon,
): number {
  if (reason === MARKED || reason === LISTED || words.some(isLegalForm)) return 0;
  const isVouched = words.some((key) => lexicon.words.get(key)?.vouched);
  const isPlain = words.every((key) => isOrdinary(key, lexicon.languages) || isRare(key));
  return (
    (isPlain ? 45 : 0) +
    (isVouched ? 0 : 25) +
    (type === 'NAME' ? 15 : 0) +
    (words.some(isPersonName) ? 0 : 10)
  );
}
