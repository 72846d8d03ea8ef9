import { isNeutral, isOrdinary } from '../words/dictionary.js';
import { isPersonName, isRegion, listing } from '../words/gazetteer.js';
import { CALENDAR, FUNCTION_WORDS } from '../words/grammar.js';
import { wordKeys } from '../words/tokens.js';
import { type Finding, matchesOf, type Scene } from './scene.js';

// People in lists of recipients, and at either end of a note, whatever their names are made of.

const WORD = String.raw`\p{L}[\p{L}'’-]{0,30}\.?`;
const CAPITALISED = String.raw`\p{Lu}[\p{L}'’-]{0,30}\.?`;
const DISPLAY_NAME = new RegExp(
  String.raw`(?=\p{L})(?<=(?:^|[,;:>])\s{0,4}["']{0,2})${WORD}(?:,?\s{1,2}${WORD}){1,3}(?=["']{0,2}\s{0,3}(?:<|\[mailto:)[^\s<>@]{1,64}@)`,
  'gmu',
);
const NOTES_NAME = new RegExp(
  String.raw`(?=\p{Lu})(?<=(?:^|[,;:]|\bby)\s{0,4})${CAPITALISED}(?:\s{1,2}${CAPITALISED}){1,3}(?=(?:/[\w &-]{1,30}){1,4}@\w)`,
  'gmu',
);
const SURNAME_FIRST = new RegExp(
  String.raw`(?=\p{Lu})(?<=;\s{0,3})${CAPITALISED},\s{1,3}${CAPITALISED}(?:\s{1,2}\p{Lu}\.?)?(?=\s{0,2}(?:;|$))`,
  'gmu',
);

function isSomeone(name: string): boolean {
  // A small word at the head of a list's item is a given name: Till, Les.
  const keys = wordKeys(
    name.replace(/^\p{Lu}\p{Ll}+ (?=\p{Lu}\p{Ll}+$)/u, (first) =>
      /^(?:Till|Les|Do|An|He|So) /.test(first) ? '' : first,
    ),
  ).filter((key) => key.length > 1);
  return (
    keys.some((key) => isPersonName(key) || !isOrdinary(key, [])) &&
    !keys.some((key) => FUNCTION_WORDS.has(key) || (isNeutral(key) && !isPersonName(key)))
  );
}

const SALUTATION = /(?<=^|\n\n)[ \t]*(\p{L}{2,12})(?= ?(?:[,:]|-+) *\n)/gu;
const SIGN_OFF =
  /(?:[.!?,] *\n[\s>]{0,12}|[.!?]{2} ?|\s-{1,4} ?)(\p{L}{2,12})(?=(?: \(?x ?\d+\)?)? *(?:\n *\n|\n?$))/gu;

/** Minutes name a speaker before a colon, and whoever takes an action in brackets. */
const MINUTED =
  /(?=\p{Lu}\p{Ll}{2,11}[:)])(?:(?<=^[ \t]{0,12}(?:[-*•] {1,3})?)\p{L}+(?=: +\p{L})|(?<=\()\p{L}+(?=\)))/gmu;

export function* correspondents({ text }: Scene): Generator<Finding> {
  const lists = [
    ...(/(?:<|\[mailto:)[^\s<>@]{1,64}@/.test(text) ? [DISPLAY_NAME] : []),
    ...(/\/[\w &-]{1,30}@\w/.test(text) ? [NOTES_NAME] : []),
    ...(text.includes(';') ? [SURNAME_FIRST] : []),
  ];
  for (const pattern of lists)
    for (const { start, end, value } of matchesOf(text, pattern))
      if (isSomeone(value)) yield { start, end, type: 'PERSON', reason: 'stands in a list of recipients' };
  for (const { start, end, value } of [SALUTATION, SIGN_OFF].flatMap((pattern) => matchesOf(text, pattern))) {
    const [key = ''] = wordKeys(value);
    const isDate =
      CALENDAR.has(key) && (key.length > 3 || /\d/.test(text.slice(Math.max(0, start - 12), start)));
    if (listing(key).given && !FUNCTION_WORDS.has(key) && !isDate && value !== value.toUpperCase())
      yield { start, end, type: 'PERSON', reason: 'a given name that opens or signs a note' };
  }
  for (const { start, end, value } of matchesOf(text, MINUTED)) {
    const [key = ''] = wordKeys(value);
    if (listing(key).given && !isNeutral(key) && !isRegion(key))
      yield { start, end, type: 'PERSON', reason: 'a given name that stands as one' };
  }
}
