import { obtained } from '../../model/collections.js';
import type { EntityType } from '../../model/private/span.js';
import { CONNECTORS } from '../words/grammar.js';
import type { Token, TokenBlock } from '../words/tokens.js';

export interface Phrase {
  type: EntityType;
  /** It is a name in any case, and not only where it is capitalised. */
  anyCase: boolean;
  /** Only the operator's lists are sure enough to hold whatever the words are. */
  listed?: true;
}

/** A tree of names, a word at each step, so that one pass over a text finds them all. */
export interface PhraseNode {
  next?: Map<string, PhraseNode>;
  phrase?: Phrase;
}

/** "Hill & Dale" and "Hill and Dale" are one phrase, and so are "Berry's" and "Berry". */
export function isSkipped(key: string): boolean {
  return CONNECTORS.has(key) || key === 's';
}

export function addPhrase(root: PhraseNode, keys: string[], phrase: Phrase): void {
  let node = root;
  for (const key of keys) {
    node.next ??= new Map();
    node = obtained(node.next, key, () => ({}));
  }
  if (!node.phrase || phrase.listed || (phrase.anyCase && !node.phrase.anyCase)) node.phrase = phrase;
}

const GAP = /^(?:[ .'’"“”&()_/+*-]{0,3}|, | &amp; |[,-]? *\n[ >]*| {2,3})$/;

export interface PhraseStep {
  /** The index of the token that was reached. */
  last: number;
  node: PhraseNode;
}

/** The next token that could go on with a phrase which has reached `last`. */
export function nextInPhrase(text: string, tokens: Token[], last: number): number | undefined {
  for (let at = last + 1; at <= last + 3; at++) {
    const token = tokens[at];
    if (!token) return undefined;
    const gap = text.slice(tokens[at - 1]?.end, token.start);
    if (gap !== ' ' && (gap === '\t' || !GAP.test(gap))) return undefined;
    if (!isSkipped(token.key)) return at;
  }
  return undefined;
}

const NO_STEPS: readonly PhraseStep[] = [];

/** Every step down the tree that the tokens from `first` on allow. */
export function walkPhrases(
  root: PhraseNode,
  text: string,
  tokens: Token[],
  first: number,
): readonly PhraseStep[] {
  let node = root.next?.get(tokens[first]?.key ?? '');
  if (!node) return NO_STEPS;
  const steps: PhraseStep[] = [];
  let last: number | undefined = first;
  while (node && last !== undefined) {
    steps.push({ last, node });
    last = node.next && nextInPhrase(text, tokens, last);
    node = last === undefined ? undefined : node.next?.get(tokens[last]?.key ?? '');
  }
  return steps;
}

/** Marks the tokens that lie in any of the tree's phrases. */
export function markPhrases(root: PhraseNode, text: string, tokens: Token[]): Uint8Array {
  const marks = new Uint8Array(tokens.length);
  for (let first = 0; root.next && first < tokens.length; first++) {
    for (const { node, last } of walkPhrases(root, text, tokens, first))
      if (node.phrase) marks.fill(1, first, last + 1);
  }
  return marks;
}

/** The tokens of a block that lie in any of the tree's phrases. */
export function tokensInPhrases(root: PhraseNode, text: string, { tokens, from, to }: TokenBlock): Token[] {
  const marks = markPhrases(root, text, tokens);
  return marks.includes(1) ? tokens.filter((_, index) => marks[index] && index >= from && index < to) : [];
}
