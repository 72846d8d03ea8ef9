import { isNeutral, isOrdinary } from '../words/dictionary.js';
import { isPersonName, listing } from '../words/gazetteer.js';
import { FUNCTION_WORDS, isGeneric } from '../words/grammar.js';
import { wordKeys, wordSet } from '../words/tokens.js';
import { partyAt } from './party.js';
import { type Finding, matchesOf, type Scene } from './scene.js';

/** The names on a message's own From, To and Cc lines. */
export function* mailboxes({ text, content: { mail } }: Scene): Generator<Finding> {
  for (const mailbox of mail ? [mail.from, ...mail.to, ...mail.cc] : []) {
    const party = mailbox?.name && partyAt(text, mailbox.name, 'a name in a mail header', true);
    if (party) yield party;
  }
}

const HEADER =
  /^[> \t]*(?:X-)?(?:From|To|Cc|cc|Bcc|bcc|Sent by|Von|An|De|À) ?:[ \t]*([^\n]*(?:[,;] ?\n[^\n:]+(?=\n))*)/gm;
const MAILBOX =
  /[^;,<>()[\]"\t\n/@]+(?:, ?[\p{L}'-]+(?: \p{Lu}\.?)?(?= *(?:[;<[("\n]|$)))?(?:[/@][^;,<>\n]*)?/gu;

const INNER_LABEL = /\bon behalf of\b|\b(?:sent|subject|date):(?:(?!\b(?:to|cc):).)*|\b(?:to|cc|mailto):/gi;

/** The names on From, To and Cc lines that a message's body quotes or forwards. */
export function* quotedHeaders({ text }: Scene): Generator<Finding> {
  for (const line of matchesOf(text, HEADER)) {
    for (const { value, start } of matchesOf(
      line.value.replace(INNER_LABEL, (label) => ';'.repeat(label.length)),
      MAILBOX,
    )) {
      const name = value.replace(/(?:[/@\d]| on | {2}).*/s, '');
      if (!/^[\s']*\p{Lu}/u.test(name) || (value.includes('@') && !/\S \S/.test(name))) continue;
      const range = { start: line.start + start, end: line.start + start + name.length };
      const party = partyAt(text, range, 'a name in a quoted mail header', true);
      if (party) yield party;
    }
  }
}

const NAME = String.raw`\p{Lu}[\p{L}'’-]*\.?(?: \p{Lu}[\p{L}'’-]*\.?){0,3}`;
const CUES: [RegExp, string][] = [
  [
    new RegExp(
      String.raw`\b(?:Dear|Hi|Hello|Hey|Morning|Thanks|Bonjour|Salut|Cher|Chère|Hallo|Lieber?),? (${NAME}|\p{Ll}+(?=,?\n))`,
      'gu',
    ),
    'greeted by name',
  ],
  [
    new RegExp(
      String.raw`\b(?:[Rr]egards|[Tt]hanks|Thank you|[Ss]incerely|faithfully|[Cc]heers|Best|wishes|Cordialement|Grüßen?|Gruß)[,.!]? *\n[\s>-]{0,12}(${NAME}|\p{Ll}+)(?= *(?:\n|$))`,
      'gu',
    ),
    'signs a letter',
  ],
  [
    new RegExp(
      String.raw`(?:\b(?:Attn|ATTN|Attention|FAO|Contact|Cashier|CASHIER|Salesperson|Signed|Name|NAME|Ansprechpartner(?:in)?|Geschäftsführer(?:in)?|Inhaber(?:in)?|(?:Sachb|B)earbeiter(?:in)?|Interlocut(?:eur|rice)|Gérante?|(?:[Pp]repared|[Aa]pproved|[Ss]erved|[Oo]rdered) [Bb]y) ?: *|\b(?:c/o|Chez) |/s/ ?)(${NAME})(?![\p{L}:])`,
      'gu',
    ),
    'labelled as a name',
  ],
  [/\b(?:[Rr]egards|[Cc]heers|[Tt]hanks|thx), (\p{Ll}+)(?= *(?:\n|$))/gu, 'signs a letter'],
];
const CROWDS = wordSet(
  'everyone everybody folks guys friends colleagues madam sirs again gentlemen ladies tous zusammen',
);

/** Names that a greeting, a signature or a label points at. Here May and Bill are people. */
export function* addressedNames({ text, languages }: Scene): Generator<Finding> {
  for (const [pattern, reason] of CUES) {
    for (const { value, start } of matchesOf(text, pattern)) {
      const name = value.replace(/(?<=\p{L}{4})\. .*| I(?:['’]\p{Ll}+)?$/u, '');
      const range = { start, end: start + name.length };
      const [first = '', ...rest] = wordKeys(name);
      if (CROWDS.has(first) || (first.length > 1 && FUNCTION_WORDS.has(first))) continue;
      const isLowerCase = name === name.toLowerCase();
      if (isLowerCase && !isPersonName(first) && isOrdinary(first, languages)) continue;
      if (
        listing(first).given &&
        rest.every((key) => isPersonName(key) || !(isNeutral(key) || isGeneric(key)))
      ) {
        yield { start, end: range.end, type: 'PERSON', reason, vouched: true };
      } else {
        const party = partyAt(text, range, reason, true);
        if (party) yield party;
      }
    }
  }
}
