import { overlaps } from '../../model/content.js';
import type { EntityType } from '../../model/private/span.js';
import { NAME_TYPES } from '../detect/index.js';
import { applyEdits, type Edit, type Mint, type Rewriter } from '../surrogates/edit.js';
import { replaceWord } from '../surrogates/names.js';
import { inShape, isWord, tokenise } from '../words/tokens.js';
import { termKey } from './terms.js';

/** Word for word, so that line breaks and cell borders between the words stay where they are. */
function writtenAs(original: string, surrogate: string): Edit[] {
  const words = tokenise(surrogate).map(({ start, end }) => surrogate.slice(start, end));
  const tokens = tokenise(original);
  return tokens.map(({ start, end, shape }, at) => {
    const text = words.slice(at, at === tokens.length - 1 ? undefined : at + 1).join(' ');
    const closesUp = text === '' && original[start - 1] === ' ';
    const keepsCase = shape === 'lower' || (shape === 'upper' && original.length > 4);
    return {
      start: closesUp ? start - 1 : start,
      end,
      text: keepsCase ? inShape(text.toLowerCase(), shape) : text,
    };
  });
}

/** A finding's edits, with merged names made one and no marked word left standing. */
export function ruledEdits(
  rewriters: Record<EntityType, Rewriter>,
  type: EntityType,
  original: string,
  mint: Mint,
): Edit[] {
  const { rulings } = mint.lexicon;
  if (!rulings) return rewriters[type](original, mint);
  const complete = (kind: EntityType, text: string): Edit[] => {
    const edits = rewriters[kind](text, mint);
    const left = tokenise(text).filter(
      (token) =>
        isWord(token) && rulings.forced.has(token.key) && !edits.some((edit) => overlaps(edit, token)),
    );
    return [...edits, ...left.map((token) => replaceWord(text, token, mint))].sort(
      (a, b) => a.start - b.start,
    );
  };
  const target = NAME_TYPES.has(type) ? rulings.merged.get(termKey(original)) : undefined;
  if (!target) return complete(type, original);
  return writtenAs(original, applyEdits(target.into, complete(target.type, target.into)));
}
