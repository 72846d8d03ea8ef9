import { decodeHTMLStrict } from 'entities/decode';

const withoutTags = (text: string): string =>
  text.replace(/<br\s?\/?>/gi, ' ').replace(/<\/?(?:b|i|u|em|strong|span|sup|sub|code|a|p)\b[^<>]*>/gi, '');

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
