import { groupBy, perObject, unique } from '../../model/collections.js';
import type { TextRange } from '../../model/content.js';
import { allMatches } from '../../text/patterns.js';
import { isOrdinary } from '../words/dictionary.js';
import { isPersonName } from '../words/gazetteer.js';
import { FUNCTION_WORDS } from '../words/grammar.js';
import { memoised, memoisedInDocument } from '../words/memo.js';
import { isWord, tokenise } from '../words/tokens.js';
import { accountSteps, HOLDS_MONEY, keyedValues } from './keyed-values.js';
import { isStructured, labelledFields, wordsOfLabel } from './labelled-fields.js';
import { isXml } from './markup.js';
import { partiesIn } from './party.js';
import { BANK_NAME, PARTY_LABEL, PERSON_LABEL, PERSONAL_ACCOUNT } from './party-labels.js';
import { type Finding, inZone, matchesOf, type Scene, ZONE } from './scene.js';

/** A text under a heading, a key or an account. */
interface Value extends TextRange {
  /** The field's name is the same in every document, so that a field can be judged by all its values in the estate. */
  field: string;
  /** What the field's own label says that it holds. */
  holds?: 'people' | 'parties';
  /** It stands on a line of text, where a label is as often followed by a list or a sentence. */
  inLine?: true;
  isOwnName?: boolean;
}

const holdsByLabel = memoised((label) =>
  PERSON_LABEL.test(label) ? 'people' : PARTY_LABEL.test(label) ? 'parties' : undefined,
);
const OWN_NAME = /^(?:(?:first|last|given|family|real|full) ?name|surname|forename)(?: normalized)?$/;
/** An element whose name stands in an attribute, or in its first child. */
const NAMED_ELEMENT =
  /<(?:\w+:)?(\w+)(?:\s[^<>]{0,200}?\bname="|\sname="|(?:\s[^<>]{0,200})?>\s*<(?:\w+:)?name>)([^"<>]{1,80})(?=["<])/gi;
const PROFILE = /^(?:e ?mail(?: address)?|phone|avatar(?: urls?)?|time zone|real name|first name)$/;

function holds(label: string, parent: string, neighbours: string[] = []): Value['holds'] {
  if (!/^(?:display )?name(?: normalized)?$|^nom$/.test(label)) return holdsByLabel(label);
  const isProfile =
    /\b(?:user|author|profile)s?$/.test(parent) || neighbours.some((key) => PROFILE.test(key));
  return holdsByLabel(parent) || (isProfile ? 'people' : undefined);
}

/** A column's role may have been misread, so its values are judged whatever the role, unless they are figures. */
function inCell(scene: Scene, range: TextRange): boolean {
  return inZone(scene, range, ZONE.cell, ZONE.reference, ZONE.category);
}

const fieldValues = perObject((scene: Scene): Value[] => {
  const { text } = scene.content;
  const hasSyntax = isStructured(scene);
  const describe = (label: string, neighbours?: string[]): Omit<Value, 'start' | 'end'> => {
    const parent = neighbours?.[0] ?? '';
    const kind = holds(label, parent, neighbours);
    const isOwnName = OWN_NAME.test(label) || (label.startsWith('display name') && kind === 'people');
    return { field: `${parent}/${label}`, holds: kind, isOwnName };
  };
  const describeAlone = memoisedInDocument(describe);
  const fields: Value[] = [];
  for (const place of labelledFields(scene)) {
    const { start, end, label, neighbours } = place;
    if (!label || !(hasSyntax || inCell(scene, place))) continue;
    const { field, holds: kind, isOwnName } = neighbours ? describe(label, neighbours) : describeAlone(label);
    fields.push({ start, end, field, holds: kind, isOwnName });
  }
  const lines = (hasSyntax ? [] : keyedValues(text).values).map(({ start, end, ...keys }): Value => {
    const [key, parent] = [wordsOfLabel(keys.key), wordsOfLabel(keys.parent)];
    return { start, end, field: `${parent}/${key}`, holds: holds(key, parent), inLine: true };
  });
  const accounts = accountSteps(text).map(({ start, end, parent }): Value => {
    const label = wordsOfLabel(parent.slice(parent.lastIndexOf(':') + 1));
    const isBank = HOLDS_MONEY.test(parent) && BANK_NAME.test(wordsOfLabel(text.slice(start, end)));
    const kind = holdsByLabel(label) || PERSONAL_ACCOUNT.test(label) || isBank ? 'parties' : undefined;
    return { start, end, field: `${parent}:`, holds: kind };
  });
  const elements = (isXml(text) ? allMatches(text, NAMED_ELEMENT) : []).map((match): Value => {
    const [parent, end] = [wordsOfLabel(match[1] ?? ''), match.index + match[0].length];
    const start = end - (match[2] ?? '').length;
    return { start, end, field: `${parent}/name`, holds: holds('name', parent) };
  });
  return [...fields, ...lines, ...accounts, ...elements];
});

const MOST_WORDS = 5;
const LONGEST_NAME = 80;

/** A few words that are capitalised, or of which one is a name or in no dictionary. */
function mayBeName(value: string): boolean {
  const tokens = tokenise(value);
  if (tokens.length > MOST_WORDS || !tokens.every(isWord) || /[@/:=]/.test(value)) return false;
  const lower = tokens.filter(({ shape, key }) => shape === 'lower' && key.length > 3);
  if (lower.length === 0) return true;
  return (
    lower.length === tokens.filter(({ key }) => key.length > 3).length &&
    !tokens.some(({ key }) => FUNCTION_WORDS.has(key)) &&
    tokens.every(({ key }) => isPersonName(key) || !isOrdinary(key, []))
  );
}

function itemsOf(text: string, { start, end, holds: kind }: Value): TextRange[] {
  const value = text.slice(start, end).replace(/\([^()]*\)|<[^<>]*>/g, (aside) => ';'.repeat(aside.length));
  const list =
    kind === 'people' ? value.replace(/ (?:and|und|et|&|[-–]) /g, (gap) => ';'.repeat(gap.length)) : value;
  return matchesOf(list, /[^\s,;"'*][^,;"*\t]*/g)
    .map((item) => ({ start: start + item.start, end: start + item.start + item.value.trimEnd().length }))
    .filter((item) => mayBeName(text.slice(item.start, item.end)));
}

function* partiesAmong(scene: Scene, values: Value[], reason: string): Generator<Finding> {
  const { text } = scene.content;
  for (const value of values) {
    if (!value.inLine && value.end - value.start > LONGEST_NAME) continue;
    for (const range of value.inLine ? itemsOf(text, value) : [value]) {
      if (/@|:\/\//.test(text.slice(range.start, range.end))) continue;
      const parties = partiesIn(text, range, reason, value.holds === 'people');
      const written = text.slice(range.start, range.end);
      // What someone gave as their own name is one, whatever it spells.
      if (
        value.isOwnName &&
        /^\p{L}[\p{L} .'’-]*$/u.test(written) &&
        !/^(?:n\W?a|none|unknown|first last)$/i.test(written)
      )
        yield { start: range.start, end: range.end, type: 'PERSON', reason, vouched: true };
      else yield* parties;
    }
  }
}

/** The values of keys, lists and accounts whose label says that they are people or firms. */
export function partyFields(scene: Scene): Iterable<Finding> {
  const labelled = fieldValues(scene).filter(
    (value) => value.isOwnName || (value.holds && !inCell(scene, value)),
  );
  return partiesAmong(scene, labelled, 'its field holds parties');
}

/** The values of the fields that the whole estate has shown to hold parties. */
export function knownPartyFields(scene: Scene, fields: ReadonlySet<string>): Iterable<Finding> {
  const known = fields.size > 0 ? fieldValues(scene).filter(({ field }) => fields.has(field)) : [];
  return partiesAmong(scene, known, 'the other values of its field are names');
}

/** The distinct values of a field whose label says nothing, and how many more are too long to be names. */
export type FieldSample = [field: string, values: string[], others: number];

export function sampleFields(scene: Scene): FieldSample[] {
  const { text } = scene.content;
  const open = groupBy(fieldValues(scene), (value) => (value.holds ? undefined : value.field));
  return [...open].flatMap(([field, places]): FieldSample[] => {
    const values = unique(places.map(({ start, end }) => text.slice(start, end))).filter((value) =>
      /\p{L}{2}/u.test(value),
    );
    const short = values.filter((value) => value.length <= LONGEST_NAME && mayBeName(value));
    return values.length > 0 ? [[field, short, values.length - short.length]] : [];
  });
}
