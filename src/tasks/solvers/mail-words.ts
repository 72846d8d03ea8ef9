import { unique } from '../../model/collections.js';

const FILLERS = new Set(
  `the and for you your our with from this that these those are was were has have had will would could can may please
  what which when how much many about any all not new fwd its their there they them into out did does get let know
  send thanks thank hello dear les des une pour vous votre nous notre avec dans sur der die das und fur ihre ihr
  wir uns mit von bitte`.split(/\s+/),
);

/** Of folded words, those that say what a text is about, each once and without a plural's s. */
export function contentWords(words: readonly string[]): string[] {
  const telling = words.filter((word) => word.length > 2 && !/\d/.test(word) && !FILLERS.has(word));
  return unique(telling.map((word) => word.replace(/(?<=...[^s])s$/, '')));
}

const ASKS =
  /\?|\b(please (send|forward|resend|e-?mail|provide|let (me|us) have|tell|confirm)|(i|we) (need|would like)|merci de|veuillez (nous|m)|bitte (senden|schicken))/i;

/** The sentences of a message that ask for something, as one text. */
export function askingSentences(body: string): string {
  return body
    .split(/\n{2,}|(?<=[.?!])\s+(?=\p{Lu})/u)
    .filter((sentence) => ASKS.test(sentence))
    .join(' ')
    .replace(/\s+/g, ' ');
}

// Only what is plainly money: it has a currency sign, thousands separators or two decimals.
const FIGURE =
  /(?<![\w.,/:-])(?:[$£€] ?(?=\d)|(?=\d{1,3}(?:,\d{3})+|\d+\.\d\d(?!\d)))(\d{1,3}(?:,\d{3})+|\d+)(?:\.(\d\d?))?(?![\w%/]|[.,]\d| ?(?:k|mm?|bn|million|billion|thousand)\b)/gi;

// With a decimal comma, a figure is money only beside its currency.
const COMMA_FIGURE =
  /(?:€|\bEUR) ?(\d{1,3}(?:[. \u00a0\u202f]\d{3})+|\d+),(\d\d)(?!\d)|(?<![\w.,])(\d{1,3}(?:[. \u00a0\u202f]\d{3})+|\d+),(\d\d)\s?(?:€|EUR\b|euros?\b)/gi;

/** The sums of money in a text, in hundredths. */
export function figuresIn(text: string): number[] {
  const pointed = text.replace(
    COMMA_FIGURE,
    (_, ...parts: (string | undefined)[]) =>
      `€${(parts[0] ?? parts[2])?.replace(/\D/g, '')}.${parts[1] ?? parts[3]}`,
  );
  const found = [...pointed.matchAll(FIGURE)].map(([, whole = '', cents = '']) =>
    Number(`${whole.replaceAll(',', '')}${cents.padEnd(2, '0')}`),
  );
  return unique(found.filter((minor) => minor > 0 && Number.isSafeInteger(minor)));
}
