import { DOTTED_LEGAL_FORM, isLegalForm, LEGAL_FORMS } from '../../text/legal-forms.js';
import { LEAD_INS } from '../words/business.js';
import { isBusinessWord, isNeutral } from '../words/dictionary.js';
import { isPersonName } from '../words/gazetteer.js';
import { BODY_WORDS, CALENDAR, CONNECTORS, FUNCTION_WORDS, isGeneric } from '../words/grammar.js';
import { isCapitalised, type Token, wordSet } from '../words/tokens.js';
import { across, type Run } from './runs.js';
import { type Finding, gapBefore, inZone, isOrdinaryIn, type SceneBlock, ZONE } from './scene.js';

const MAX_WORDS = 8;
const PAIRED_TERMS = wordSet(
  'P&L R&D Q&A M&A T&E G&A O&M T&C B&B S&H P&P SG&A F&B D&A A&E H&S PP&E I&E R&M T&M FP&A L&D D&I D&O E&O E&OE P&I',
);

function endsName({ key }: Token): boolean {
  return key.length > 1 && (LEAD_INS.has(key) || (FUNCTION_WORDS.has(key) && !CONNECTORS.has(key)));
}

function firstWord({ words }: Run, head: number): number {
  let first = head;
  for (let at = head - 1; at >= 0 && head - at <= MAX_WORDS; at--) {
    const token = words[at] as Token;
    const isJoiner =
      token.shape === 'lower' && /^(?:and|for|the)$/.test(token.key) && words[at - 1]?.key !== 'of';
    const followsAnotherFirm =
      isLegalForm(token.key) &&
      first < head &&
      !isLegalForm(words[first]?.key ?? '') &&
      LEGAL_FORMS.has(token.key);
    if (
      followsAnotherFirm ||
      (endsName(token) && !(at === head - 1 && LEGAL_FORMS.has(words[head]?.key ?? '')))
    )
      break;
    if (isJoiner && (token.key !== 'and' || head - at > 3)) break;
    if (isCapitalised(token) && !/^(?:and|for|of|the|et|und)$/.test(token.key)) first = at;
  }
  return first;
}

function lastWord({ words }: Run, head: number): number {
  let last = head;
  for (let at = head + 1; at < words.length && at - head <= MAX_WORDS; at++) {
    const token = words[at] as Token;
    if (CONNECTORS.has(token.key) || token.shape === 'lower') {
      if (token.key === 'and' && last === head) break;
      continue;
    }
    const isLabel = at === last + 1 && isBusinessWord(token.key) && !isGeneric(token.key);
    if (endsName(token) || isLabel || CALENDAR.has(token.key)) break;
    last = at;
  }
  return last;
}

/** The last letter of a legal form that is written with stops or a slash. */
function isAbbreviatedForm({ text }: SceneBlock, { words }: Run, at: number): boolean {
  const { key, end } = words[at] as Token;
  return key.length === 1 && DOTTED_LEGAL_FORM.test(text.slice(Math.max(0, end - 8), end));
}

function byLegalForm(scene: SceneBlock, run: Run, at: number): Finding | undefined {
  const { words } = run;
  const form = words[at] as Token;
  const first = firstWord(run, at);
  const name = words.slice(first, at).filter(({ key }) => !isLegalForm(key));
  if (
    (name.length === 0 && first === at) ||
    (form.key === 'inc' &&
      /^\(inc\.? |^.inc\.? (?:gst|vat|tax)/i.test(scene.text.slice(form.start - 1, form.end + 5))) ||
    (form.key === 'limited' &&
      (form.shape === 'lower' || /^(?:liability|warranty|to|by)$/.test(words[at + 1]?.key ?? '')))
  )
    return undefined;
  if (!LEGAL_FORMS.has(form.key) && form.key.length > 1) {
    const standsOut =
      form.key === 'co'
        ? gapBefore(scene, run.first + at + 1) !== '-'
        : form.shape === 'upper' && name.every(({ shape }) => shape !== 'upper');
    const isNamed = name.some((token) => token.key.length > 2 && !isOrdinaryIn(scene, token));
    if (!(standsOut || (isNamed && form.shape !== 'title')) || name.every(({ key }) => isNeutral(key)))
      return undefined;
  }
  const finding = across(run, first, at, { type: 'ORG', reason: 'ends in a legal form', vouched: true });
  const isFragment = name.every(({ key }) => key.length < 3 || isGeneric(key));
  return { ...finding, start: finding.start - leadLength(scene, finding.start, isFragment) };
}

/** How much of a name that opens a line stands before its run: a number, or a first line if it was wrapped. */
function leadLength({ text }: SceneBlock, start: number, isFragment: boolean): number {
  const before = (start < 50 ? '\n' : '') + text.slice(Math.max(0, start - 50), start);
  const wrapped = isFragment ? /\n(\p{Lu}[\p{L}&.' -]+\n *)$/u.exec(before) : undefined;
  return (wrapped ?? /\n(\d{1,3} ?)$/.exec(before))?.[1]?.length ?? 0;
}

function byBodyWord(scene: SceneBlock, run: Run, at: number): Finding | undefined {
  if (inZone(scene, run.words[at] as Token, ZONE.header, ZONE.category, ZONE.code, ZONE.path, ZONE.cell))
    return undefined;
  const [first, last] = [firstWord(run, at), lastWord(run, at)];
  const name = run.words.slice(first, last + 1).filter(({ key }) => key.length > 1 && !CONNECTORS.has(key));
  const telling = name.some(
    ({ key }) =>
      !isNeutral(key) &&
      (isPersonName(key) || !isGeneric(key) || name.length > 2 || !isBusinessWord(run.words[at]?.key ?? '')),
  );
  const isLabel = name.length === 2 && isBusinessWord(name[1]?.key ?? '') && isGeneric(name[0]?.key ?? '');
  return name.length > 1 && telling && !isLabel
    ? across(run, first, last, { type: 'ORG', reason: 'holds a word for a kind of firm or body' })
    : undefined;
}

/** Names that a legal form ends, or that hold a word such as Bank or Council. */
export function* firms(scene: SceneBlock, run: Run): Generator<Finding> {
  if (run.words.length < 2) return;
  for (const [at, token] of run.words.entries()) {
    if (scene.text[token.end] !== '&') continue;
    const written = scene.text.slice(token.start, run.words[at + 1]?.end ?? token.end);
    if (/^[A-Z]{1,3}&[A-Z]{1,2}$/.test(written) && !PAIRED_TERMS.has(written))
      yield across(run, at, at + 1, { type: 'ORG', reason: 'initials joined by an ampersand' });
  }
  for (const [at, token] of run.words.entries()) {
    const isForm = isLegalForm(token.key) || isAbbreviatedForm(scene, run, at);
    const finding = isForm
      ? byLegalForm(scene, run, at)
      : BODY_WORDS.has(token.key)
        ? byBodyWord(scene, run, at)
        : undefined;
    if (finding) yield finding;
  }
}
