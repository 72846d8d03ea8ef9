import type { TextRange } from '../../model/content.js';
import { isNeutral } from '../words/dictionary.js';
import { englishLevel } from '../words/english.js';
import { CONNECTORS, isGeneric } from '../words/grammar.js';
import { isWord, type Token, tokenise } from '../words/tokens.js';
import { isYear } from './figures.js';
import { type Finding, type Scene, ZONE } from './scene.js';

/** The column roles that show a table to be a bank's. */
const BANK_ROLES = new Set(['balance']);

const isLabel = ({ key }: Token): boolean => key.length > 1 && isNeutral(key) && !isGeneric(key);

/** A statement whose dates are ambiguous yields no records, and names its payees all the same. */
function* bankNarratives({ tables, extraction, fields, zones }: Scene): Generator<TextRange> {
  if (extraction.records.length > 0) return yield* fields.bankNarratives;
  for (const { table, columns } of tables)
    for (const { cells } of columns.some(({ role }) => BANK_ROLES.has(role)) ? table.rows : [])
      yield* cells.filter(({ start, end }) => end > start && zones[start] === ZONE.narrative);
}

/** A bank narrative opens with its payee, who may stand nowhere else and have a name of ordinary words. */
export function* payees(scene: Scene): Generator<Finding> {
  const { text } = scene;
  for (const at of bankNarratives(scene)) {
    const narrative = text.slice(at.start, Math.min(at.end, at.start + 120));
    const tokens = tokenise(narrative);
    const name: Token[] = [];
    const opening = tokens.findIndex((word) => isWord(word) && word.key.length > 2 && !isNeutral(word.key));
    for (const token of tokens.slice(Math.max(0, opening))) {
      const isJoined = /^(?! - )[ '&.-]{0,3}$/.test(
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
    // A common word alone is a shop where a branch number follows it, or a payment goes to it.
    const isShop =
      (/^ \d{3,5}\b/.test(narrative.slice(first.end)) &&
        !isYear(narrative.slice(first.end + 1, first.end + 5))) ||
      /\b(?:TO|CB|POS|DD) $/.test(narrative.slice(0, first.start));
    if (words.length > 1 || (first.shape === 'upper' && (isShop || englishLevel(first.key) > 20))) {
      yield {
        start: at.start + first.start,
        end: at.start + last.end,
        type: 'NAME',
        reason: 'opens a bank narrative',
      };
    }
  }
}
