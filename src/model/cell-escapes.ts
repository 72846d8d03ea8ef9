import { decodeHTMLStrict } from 'entities/decode';

/** The HTML elements that only style their words. `s` and `del` are not among them, since they withdraw a value. */
export const STYLING_TAGS =
  'a|abbr|b|bdi|big|center|cite|code|data|div|em|font|i|ins|kbd|mark|nobr|p|samp|small|span|strong|sub|sup|time|tt|u|var';
const STYLING = new RegExp(`</?(?:${STYLING_TAGS})(?:\\s[^<>]*)?/?>`, 'gi');

const withoutTags = (text: string): string => text.replace(/<br\s?\/?>/gi, ' ').replace(STYLING, '');

/** What a reader sees of a cell, for each way of escaping. A line break inside a cell becomes a space. */
export const UNESCAPE = {
  json: (text: string): string =>
    text.replace(/\\(?:u([\da-f]{4})|(.))/gi, (_, hex, letter) =>
      hex ? String.fromCharCode(Number.parseInt(hex, 16)) : letter.replace(/[bfnrt]/, ' '),
    ),
  markdown: (text: string): string =>
    decodeHTMLStrict(withoutTags(text).replace(/\\([!-/:-@[-`{-~])|\*\*/g, '$1')),
  xml: (text: string): string => decodeHTMLStrict(withoutTags(text)),
};
