import { foldInPlace } from '../../../../../text/folding.js';

/** Folded letters and digits alone. OCR and letter-spaced type add and lose spaces at will. */
export function squeeze(text: string): string {
  return foldInPlace(text).replace(/[^\p{L}\d]/gu, '');
}

/**
 * Regular expression source for any of a comma-separated list of folded terms. Each term is itself a
 * pattern, in which a space stands for any short run of spaces, hyphens and points, or for none.
 */
export function anyOf(terms: string): string {
  const loosened = (part: string): string => (part.startsWith('[') ? part : "[ .'_-]{0,3}");
  const each = terms.split(/,\s+/).map((term) => term.trim().replace(/\[[^\]]*\]|\s+/g, loosened));
  return `(?:${each.join('|')})`;
}

/** Finds one of the terms as whole words. */
export function containing(terms: string): RegExp {
  return new RegExp(`(?<![a-z])${anyOf(terms)}(?![a-z])`);
}

/** Matches a label that is one of the terms and nothing more. */
export function exactly(terms: string): RegExp {
  return new RegExp(`^[^a-z\\d]*${anyOf(terms)}[^a-z\\d]*$`);
}

export function wordCount(text: string): number {
  return text.match(/\p{L}{2,}/gu)?.length ?? 0;
}
