import { overlaps } from '../../model/content.js';
import type { Span } from '../../model/private/span.js';
import { inZone, type Scene, ZONE } from '../detect/scene.js';
import { mergeSpans } from '../find/merge.js';
import { markPhrases } from '../lexicon/phrases.js';
import { CALENDAR } from '../words/grammar.js';
import type { Rulings } from './rulings.js';
import { termAt, termKey } from './terms.js';

export const MARKED = 'a reviewer marked it';

function markedSpans(scene: Scene, { marks }: Rulings): Span[] {
  const { text, tokens, figures } = scene;
  return tokens.flatMap((token, index) =>
    (marks.get(token.key) ?? []).flatMap(({ words, type, anyCase }) => {
      const range = termAt(text, tokens, index, words);
      if (!range || (!anyCase && token.shape === 'lower' && !inZone(scene, token, ZONE.path))) return [];
      // Marking May or 1204 must not change a date or an amount.
      const isPartOfFigure =
        words.length === 1 && figures[token.start] && (CALENDAR.has(token.key) || token.shape === 'digits');
      return isPartOfFigure ? [] : [{ ...range, type, reason: MARKED }];
    }),
  );
}

/**
 * `mergeSpans`, as reviewers would have it. A mark outweighs everything else. A false hit is released only
 * where it is the whole finding, so releasing Green leaves Anna Green replaced.
 */
export function mergeAsRuled(scene: Scene, rulings: Rulings, found: Span[]): Span[] {
  const { text, tokens } = scene;
  const marked = markedSpans(scene, rulings);
  const isMarked = (range: Pick<Span, 'start' | 'end'>): boolean =>
    marked.some((mark) => overlaps(mark, range));
  const never = markPhrases(rulings.never, text, tokens);
  const spared = tokens.filter((token, index) => never[index] && !isMarked(token));
  const spans = mergeSpans(text, [...marked, ...found], spared);
  if (rulings.released.size === 0) return spans;
  return spans.filter(
    (span) => !rulings.released.has(termKey(text.slice(span.start, span.end))) || isMarked(span),
  );
}
