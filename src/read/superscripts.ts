const CURRENCY = String.raw`(?:\p{Sc}|\b(?:[A-Z]{3}|[kK]r\.?|Fr\.?|zł|Kč|lei|[eE]uros?)(?!\p{L}))`;
const ENDS_IN_CURRENCY = new RegExp(String.raw`${CURRENCY}\s?-?$`, 'u');
const STARTS_WITH_CURRENCY = new RegExp(String.raw`^\s?${CURRENCY}`, 'u');
const WHOLE_AMOUNT = /(?<![\d.,])(\d{1,3}(?:([.,'’ \u00a0\u202f])\d{3})+|\d+)([.,]|\s?\p{Sc})?$/u;
const CENTS = /^(\p{Sc})?([.,])?(\d\d)$/u;
const RAISED_DIGITS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const REACH = 40;

/**
 * `before` with its raised cents written out, as `$49.99` for `$49⁹⁹`. Undefined if the raised text is
 * anything else, such as a footnote's mark. `after` is the rest of the line or cell.
 */
export function withCents(before: string, raised: string, after: string): string | undefined {
  const [, raisedSign, raisedMark, cents] = CENTS.exec(raised.trim()) ?? [];
  const [written, whole = '', grouping, ending = ''] = WHOLE_AMOUNT.exec(before.slice(-REACH)) ?? [];
  if (!cents || !written) return undefined;
  const lead = before.slice(0, -written.length);
  const sign = raisedSign ?? /\p{Sc}/u.exec(ending)?.[0];
  const isPrice = sign || ENDS_IN_CURRENCY.test(lead.slice(-REACH)) || STARTS_WITH_CURRENCY.test(after);
  const standsAlone = after.trim() === '' && !/^(19|20)\d\d$/.test(whole) && !/\p{L}$/u.test(lead);
  // After a full stop, a raised number that nothing marks as money is a footnote's.
  if (!isPrice && !(standsAlone && ending !== '.')) return undefined;
  const mark = raisedMark ?? /[.,]/.exec(ending)?.[0] ?? (grouping === '.' ? ',' : '.');
  return `${lead}${whole}${mark}${cents}${sign ? ` ${sign}` : ''}`;
}

/** A stretch of a paragraph in one style. */
export interface Piece {
  text: string;
  raised?: boolean;
}

/** A paragraph's text, in which a raised digit never becomes one more digit of the number before it. */
export function joinPieces(pieces: Piece[]): string {
  const parts: string[] = [];
  let [text, raised] = ['', ''];
  for (const [at, piece] of pieces.entries()) {
    if (!piece.raised) text += piece.text;
    else raised += piece.text;
    if (raised === '' || pieces[at + 1]?.raised) continue;
    // Only the end of the text is looked at, so that a long paragraph is not copied at each mark.
    parts.push(text.slice(0, -2 * REACH));
    text = text.slice(-2 * REACH);
    const following = pieces.slice(at + 1, at + 4).map((next) => next.text);
    const priced = withCents(text, raised, following.join('').split(/[\t\n]/, 1)[0] ?? '');
    if (priced) text = priced + raised.slice(raised.trimEnd().length);
    else
      text += /\d[.,]?$/.test(text)
        ? raised.replace(/\d/g, (digit) => RAISED_DIGITS.charAt(Number(digit)))
        : raised;
    raised = '';
  }
  return parts.join('') + text;
}
