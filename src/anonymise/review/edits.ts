import { overlaps, type TextRange } from '../../model/content.js';
import type { EntityType } from '../../model/private/span.js';
import { applyEdits, type Edit, type Rewriter, type SurrogateContext } from '../surrogates/edit.js';
import { replaceWord } from '../surrogates/names.js';
import { isWord, tokenise } from '../words/tokens.js';
import { mergeEdits } from './merges.js';

type Rewriters = Record<EntityType, Rewriter>;

const inOrder = (edits: Edit[]): Edit[] => edits.sort((a, b) => a.start - b.start);

/** A finding's edits, with no marked word left standing. */
function markedEdits(rewriter: Rewriter, text: string, context: SurrogateContext): Edit[] {
  const edits = rewriter(text, context);
  const left = tokenise(text).filter(
    (token) =>
      isWord(token) &&
      context.lexicon.rulings?.forced.has(token.key) &&
      !edits.some((edit) => overlaps(edit, token)),
  );
  return inOrder([...edits, ...left.map((token) => replaceWord(text, token, context))]);
}

/** The edits that give the merged names in a text the surrogates of their targets. */
export function mergedEdits(rewriters: Rewriters, text: string, context: SurrogateContext): Edit[] {
  return mergeEdits(text, context, ({ into, type }) =>
    applyEdits(into, markedEdits(rewriters[type], into, context)),
  );
}

/** A finding's edits, as reviewers' marks and merges change them. */
export function ruledEdits(
  rewriters: Rewriters,
  type: EntityType,
  original: string,
  context: SurrogateContext,
): Edit[] {
  if (!context.lexicon.rulings) return rewriters[type](original, context);
  const edits = markedEdits(rewriters[type], original, context);
  // An edit gives way only where it is covered whole, or a part of the original would be left standing.
  const cuts = (outer: TextRange, inner: TextRange): boolean =>
    overlaps(outer, inner) && (inner.start < outer.start || inner.end > outer.end);
  const merged = mergedEdits(rewriters, original, context).filter(
    (one) => !edits.some((edit) => cuts(one, edit)),
  );
  return inOrder([...merged, ...edits.filter((edit) => !merged.some((one) => overlaps(one, edit)))]);
}
