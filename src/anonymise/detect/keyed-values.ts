import type { TextRange } from '../../model/content.js';
import { allMatches, forEachMatch } from '../../text/patterns.js';
import { isJson } from '../decode/escapes.js';
import { forLastDocument } from '../words/memo.js';

/** A value that stands under a key, in YAML or a line such as `Payee: ...`. */
export interface KeyedValue extends TextRange {
  key: string;
  /** The key of the object or list that holds the key, or '' at the top. */
  parent: string;
}

export interface Keyed {
  keys: TextRange[];
  values: KeyedValue[];
}

const LINE =
  /^([ \t]*)([-*•+] +)?(?:(\*{0,2})(\p{L}[\p{L}\d_ -]{0,39})\*{0,2}:\*{0,2}(?:[ \t]+|$|(?<=^(?:ORG|FN):)))?([^\n\r]*)/gmu;
const YAML_VALUE = /^(["'[]?)(.*?)(?:["'\]],?)?(?: +#.*)?$/;
/** A heading in Markdown, or a line of a word or two, which the items of a list may follow. */
const HEADING = /^(?:#{1,6} )?\*{0,2}(\p{L}+(?: \p{L}+)?):?\*{0,2} *$/u;
const LONGEST_VALUE = 600;

function ofLines(text: string): Keyed {
  const found: Keyed = { keys: [], values: [] };
  const open: { depth: number; key: string }[] = [];
  forEachMatch(text, LINE, (match) => {
    const { 0: line, 1: indent = '', 2: bullet = '', 3: stars = '', 4: key, 5: rest = '', index } = match;
    if (!key && !rest) return;
    const heading = key || bullet || indent ? undefined : HEADING.exec(rest)?.[1];
    if (heading) {
      open.splice(0, open.length, { depth: 0, key: heading });
      return;
    }
    // The items of a list may stand as far left as its key.
    const depth = indent.length + bullet.length;
    while ((open.at(-1)?.depth ?? -1) >= depth) open.pop();
    const [own, parent] = key ? [key, open.at(-1)?.key] : [bullet && open.at(-1)?.key, open.at(-2)?.key];
    if (key && /^[a-z]\S*$|_/.test(key)) {
      const start = index + depth + stars.length;
      found.keys.push({ start, end: start + key.length });
    }
    if (key && !rest.trim()) open.push({ depth, key });
    if (!own || rest.length > LONGEST_VALUE) return;
    const [, quote = '', value = ''] = YAML_VALUE.exec(rest.trimEnd()) ?? [];
    const start = index + line.length - rest.length + quote.length;
    if (value && value[0] !== '#')
      found.values.push({ start, end: start + value.length, key: own, parent: parent ?? '' });
  });
  return found;
}

const JSON_STRING = /"[^"\\]*(?:\\[\s\S][^"\\]*)*"(\s*:)?/g;

/** The keys of a decoded text, and the texts under them. `labelledFields` gives those of JSON. */
export const keyedValues = forLastDocument((text): Keyed => {
  if (!isJson(text)) return ofLines(text);
  const keys = allMatches(text, JSON_STRING).filter((match) => match[1]);
  return { keys: keys.map(({ 0: key, index }) => ({ start: index, end: index + key.length })), values: [] };
});

/** One step of an account's name such as `Expenses:Office:Paper`. */
export interface AccountStep extends TextRange {
  /** The steps before it, in lower case. */
  parent: string;
}

const STEP = String.raw`[\p{L}\d][\p{L}\p{M}\d_&.'’+/-]{0,60}(?: [\p{L}&][\p{L}\p{M}\d_&.,'’+/-]{0,60}){0,7}`;
const ACCOUNT = new RegExp(
  String.raw`(?=\p{L})(?<=^|[\t"([|,;]| {2}|^ |\baccount |\b(?:open|close|balance|pad) )\p{L}[\p{L}\d -]{2,30}(?::${STEP}){1,8}`,
  'gmu',
);
const ROOT =
  /^(?:assets?|liabilit|equity|revenues?|income|expenses?|sales|receivables?|payables?|debtors?|creditors?|accounts? |actifs?|passifs?|charges?|produits?|d[eé]penses?|recettes?|aktiva|passiva|ausgaben|einnahmen|aufw|ertr[aä]g|verm[oö]gen|verbindl|forderung|eigenkapital)/i;

/** The accounts whose steps may name a bank, or another firm that holds or lends money. */
export const HOLDS_MONEY = /^(?:asset|liabilit|actif|passif|aktiva|passiva)/;

/** The steps of the account names in a ledger or its exports. */
export const accountSteps = forLastDocument((text): AccountStep[] =>
  (/:[^\s:]/.test(text) ? allMatches(text, ACCOUNT) : []).flatMap(({ 0: account, index }) => {
    const name = account
      .replace(/^(?:account|open|close|balance|pad) (?=\S+:)/, '')
      .replace(/ [A-Z]{3}$/, '');
    if (!ROOT.test(name)) return [];
    const start = index + account.indexOf(name);
    return allMatches(name, /[^:]+/g).map((step) => ({
      start: start + step.index,
      end: start + step.index + step[0].length,
      parent: name.slice(0, Math.max(0, step.index - 1)).toLowerCase(),
    }));
  }),
);
