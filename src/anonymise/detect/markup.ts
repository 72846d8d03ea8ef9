import { FEW_TEXTS, forLastDocument, memoised } from '../words/memo.js';

/** Syntax is replaced with tabs, because no pattern matches across a tab. */
const blank = (text: string): string =>
  text.includes('\n') ? text.replace(/[^\n]/g, '\t') : '\t'.repeat(text.length);

const TAG = /<[?/]?[A-Za-z_][\w:.-]*(?:\s+[\w:.-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'))*\s*[?/]?>|<!\[CDATA\[|\]\]>/g;
const ATTRIBUTE = /([\w:.-]+)(\s*=\s*["'])((?<=")[^"]*|[^']*)|[^\w]+|[\w:.-]+/g;
const TECHNICAL_ATTRIBUTE =
  /^(?:xmlns|xsi:|xml:|scheme|list|unit|currency|mime|language|encoding|version|format|standalone|ccy$|ofxheader|security|\w+fileuid)/i;
const LEAF = /<(?:[\w.-]+:)?([\w.-]+)(?:\s[^<>]*)?>([^<>\n]+)/g;
const FIGURE_ELEMENT =
  /amo?u?nt|amt|date|dt|time|tm$|quantity|qty|percent|rate|price|total|balance|sum$|year|period/i;
const CODE_ELEMENT = /(?:cd|code|ind|sts|type|ccy|curdef|severity|language)$/i;
const PERSONAL_ELEMENT = /birth|post|zip|pst/i;

function isMachineValue(element: string, value: string): boolean {
  if (PERSONAL_ELEMENT.test(element)) return false;
  if (value.startsWith('urn:')) return /customi[sz]ation|profile|^ID$/i.test(element);
  if (FIGURE_ELEMENT.test(element) && /^[-+\d.,:TZ ]+(?:\[.*\])?$/.test(value)) return true;
  return (
    CODE_ELEMENT.test(element) &&
    /^(?:[A-Z]{1,4}|\d{1,4}|CREDITLINE|MONEYMRKT|DIRECTDE(?:P|BIT))$/.test(value)
  );
}

/** A format has few tags, and its files repeat them. */
const blankTag = memoised(
  (tag) =>
    tag.replace(ATTRIBUTE, (part, name?: string, equals = '', value = '') =>
      name && !TECHNICAL_ATTRIBUTE.test(name) ? blank(name + equals) + value : blank(part),
    ),
  FEW_TEXTS,
);

function blankXml(text: string): string {
  return text
    .replace(/^[^<]+/, (header) => header.replace(/^[A-Z]+:[\w-]*\s*$/gm, blank))
    .replace(LEAF, (leaf, element: string, value: string) =>
      isMachineValue(element, value.trim()) ? leaf.slice(0, -value.length) + blank(value) : leaf,
    )
    .replace(TAG, (tag) => blankTag(tag));
}

const MT940_SYNTAX = new RegExp(
  [
    String.raw`^:(?:6[0245][FM]?|34F|90[CD]):[A-Z\d,]+`,
    String.raw`^:(?:13D?|28C?):[\d/+-]+`,
    String.raw`^:61:\d{6}[\d ]{0,4}R?[CD][A-Z]?[\d,]+(?:[NFS][A-Z\d ]{3})?`,
    String.raw`^:(?:\d\d[A-Z]?|NS):`,
    String.raw`\?\d\d`,
    '(?<=/)(?:[EMKIP]REF|BENM|ORDP|REMI|ISDT|TRTP|CSID|MARF|RTRN|CNTP|USTD|STRD|PURP|ULT[CD])(?=/)',
    String.raw`(?:[EKM]REF|CRED|DEBT|SVWZ|ABW[AE])\+`,
  ].join('|'),
  'gm',
);

export function isXml(text: string): boolean {
  return /^\s*(?:<\?xml|<!--|OFXHEADER|<[A-Za-z][\w:.-]*(?:>\s*<|\s+[\w:]+=))/.test(text.slice(0, 500));
}

/**
 * The text with the syntax of XML, OFX and MT940 turned to tabs, at the same offsets. It needs nothing
 * but the text, so that the rescan passes over exactly what detection passed over.
 */
export const blankMarkup = forLastDocument((text): string => {
  if (isXml(text)) return blankXml(text);
  return text.includes(':2') && /^:2[05]:/m.test(text) && /^:6[012][FM]?:/m.test(text)
    ? text.replace(MT940_SYNTAX, blank)
    : text;
});

/** Each element that holds only text, with where that text stands. */
export function* leafElements(text: string): Generator<{ name: string; start: number; end: number }> {
  for (const { 0: leaf, 1: name = '', 2: value = '', index } of text.matchAll(LEAF)) {
    const start = index + leaf.length - value.trimStart().length;
    if (value.trim()) yield { name, start, end: start + value.trim().length };
  }
}
