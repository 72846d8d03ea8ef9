import { unique } from '../../model/collections.js';
import { monthNumber } from '../../text/months.js';
import { gapBefore, inZone, type SceneBlock, ZONE } from '../detect/scene.js';
import { isNeutral } from '../words/dictionary.js';
import { CALENDAR } from '../words/grammar.js';
import type { Token } from '../words/tokens.js';

// A marked name may also be a month or a word of a form. These patterns hold only where it cannot be a person.

const BEFORE_A_MONTH =
  /(?:\b(?:in|during|early|late|mid|last|next|every)|\b(?:end|month|start|beginning|middle|rest|\d(?:st|nd|rd|th)) of|\b(?:month|period):)[ -]$/i;
const AFTER_A_MONTH = /^ (?:(?:19|20)\d\d(?![.,]?\d)|\d\d?(?:st|nd|rd|th)\b)/;
const AFTER_A_LABEL =
  /^(?: ?#| (?:to|from|no|nr|number|date|amount|total|ref|reference|id|type|period)\.?(?: ?[:#]|\t| {2}|\r?\n|$)| of (?:lading|sale|materials)\b)/i;
const NEARBY = 3;

function isMonth({ text, tokens }: SceneBlock, index: number): boolean {
  const { key, start, end } = tokens[index] as Token;
  if (!CALENDAR.has(key) || !monthNumber(key)) return false;
  const near = tokens
    .slice(Math.max(0, index - NEARBY), index + NEARBY + 1)
    .filter((token) => CALENDAR.has(token.key));
  const isInSeries = unique(near.flatMap((token) => monthNumber(token.key) ?? [])).length > NEARBY;
  const after = text.slice(end, end + 8);
  return (
    isInSeries ||
    AFTER_A_MONTH.test(after) ||
    (BEFORE_A_MONTH.test(text.slice(Math.max(0, start - 20), start)) && !/^['’]| \p{Lu}\p{Ll}/uy.test(after))
  );
}

function isLabel(scene: SceneBlock, index: number): boolean {
  const token = scene.tokens[index] as Token;
  if (!isNeutral(token.key)) return false;
  const opensField = index === 0 || /[\n\t|]| {2}/.test(gapBefore(scene, index));
  return opensField && AFTER_A_LABEL.test(scene.text.slice(token.end, token.end + 16));
}

/** Whether a word is plainly a month, a label such as "Bill to:", or a part of a date or an amount. */
export function isPlainUse(scene: SceneBlock, index: number): boolean {
  const token = scene.tokens[index] as Token;
  if (scene.figures[token.start] && (CALENDAR.has(token.key) || token.shape === 'digits')) return true;
  return !inZone(scene, token, ZONE.party) && (isMonth(scene, index) || isLabel(scene, index));
}
