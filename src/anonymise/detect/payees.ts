import { isNeutral } from '../words/dictionary.js';
import { englishLevel } from '../words/english.js';
import { CONNECTORS, isGeneric } from '../words/grammar.js';
import { isWord, type Token, tokenise } from '../words/tokens.js';
import type { Finding, Scene } from './scene.js';

const isLabel = ({ key }: Token): boolean => key.length > 1 && isNeutral(key) && !isGeneric(key);

/** A bank narrative opens with its payee, who may stand nowhere else and have a name of ordinary words. */
export function* payees({ text, extraction }: Scene): Generator<Finding> {
  for (const record of extraction.records) {
    const at = record.type === 'bank_line' && !record.party ? record.text.at : undefined;
    if (!at) continue;
    const narrative = text.slice(at.start, Math.min(at.end, at.start + 120));
    const tokens = tokenise(narrative);
    const name: Token[] = [];
    for (const token of tokens.slice(
      Math.max(
        0,
        tokens.findIndex((word) => isWord(word) && word.key.length > 2 && !isNeutral(word.key)),
      ),
    )) {
      const isJoined = /^(?:|[ '&.-]{1,3})$/.test(
        narrative.slice(name.at(-1)?.end ?? token.start, token.start),
      );
      if (
        !isJoined ||
        !isWord(token) ||
        isLabel(token) ||
        (token.shape === 'lower' && !CONNECTORS.has(token.key))
      )
        break;
      name.push(token);
    }
    const words = name.filter(({ key }) => !CONNECTORS.has(key));
    const [first, last] = [words[0], words.at(-1)];
    if (!first || !last || words.every(({ key }) => key.length < 3 || isGeneric(key))) continue;
    if (words.length > 1 || (first.shape === 'upper' && englishLevel(first.key) > 20)) {
      yield {
        start: at.start + first.start,
        end: at.start + last.end,
        type: 'NAME',
        reason: 'opens a bank narrative',
      };
    }
  }
}
