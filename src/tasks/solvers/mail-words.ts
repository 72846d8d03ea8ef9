import { unique } from '../../model/collections.js';
import { findAmounts, sumsIn } from '../../text/amounts.js';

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

/** The sums of money that a message names, in hundredths, each once. */
export function sumsNamed(text: string): number[] {
  // In a sentence, a figure with a decimal comma is money only beside its currency.
  const amounts = findAmounts(text).filter(({ currency, readings }) => currency ?? readings['.']);
  return unique(sumsIn(text, amounts).filter((minor) => minor > 0));
}
