import { fold } from '../../text/folding.js';
import { isLegalEnding } from '../../text/legal-forms.js';

const INITIALS = /(?<![\p{L}\d])(?:\p{L}\.){2,}\p{L}?(?!\p{L})/gu;

const wordSet = (words: string): ReadonlySet<string> => new Set(wordsOf(words));

const FILLERS = wordSet('the and et und messrs mr mrs ms société ste ets fa firma');

/** What banks and bookkeepers write around a name. */
const NARRATIVE_WORDS =
  wordSet(`bacs fps fpi fpo fp chaps sepa ach dd ddr so sto bgc bp chq cheque check card pos visa
  debit credit direct standing order faster payment payments pymt pmt paid pay receipt received transfer tfr trf wire
  online bill giro bank to from ref reference inv invs invoice invoices no nr cn note part balance final deposit
  account acc ac on refund remittance vir virement virt prlv prélèvement cb carte paiement règlement reglt reçu émis
  de pour fact facture fac avoir acompte solde überweisung gutschrift lastschrift dauerauftrag zahlung rechnung re rg
  rechnr von an cash paypal`);

/** Words that begin many firms' names and so name none. */
const COMMON_WORDS =
  wordSet(`office city county council general national international global first new north south
  east west central united royal british french deutsche association groupe group services service business trade
  trading sales rent insurance tax water energy interest salary wages university stadt centre center`);

/** Lower-case words without accents. Letters are split from digits, so "NORTHWIND1042" is two words. */
export function wordsOf(text: string): string[] {
  const plain = fold(text).replace(/['`]/g, '');
  const folded = plain.includes('.')
    ? plain.replace(INITIALS, (initials) => initials.replaceAll('.', ''))
    : plain;
  return folded.match(/\p{L}+|\d+/gu) ?? [];
}

/** Müller, MUELLER and Muller are one word. */
export function spelling(word: string): string {
  return /[aou]e/.test(word) ? word.replace(/([aou])e/g, '$1') : word;
}

/** The words that tell one party from another. */
export function nameWords(name: string): string[] {
  const words = withoutFillers(wordsOf(name));
  // What follows a legal form is an address or a department, as in "Acme Ltd, Accounts".
  const form = words.findIndex((word, position) => position > 0 && isLegalEnding(word));
  return (form < 0 ? words : words.slice(0, form)).filter(
    (word, position, kept) => position > 0 || kept.length === 1 || !/^(sarl|sas|sasu|eurl|sci)$/.test(word),
  );
}

export function withoutFillers(words: string[]): string[] {
  return words.filter((word) => !FILLERS.has(word));
}

export function keyOf(words: readonly string[]): string {
  return words.map(spelling).join('');
}

/** The key with the characters that OCR confuses made one. */
export function scannedKey(key: string): string {
  return key.replaceAll('rn', 'm').replace(/[1l]/g, 'i').replaceAll('0', 'o').replaceAll('5', 's');
}

/** Further names in one field: "Holdco Ltd t/a Corner Shop", "Holdco (Corner Shop)". */
export function aliasesIn(name: string): string[][] {
  const parts = name.split(/\bt\/a\b|\btrading as\b|\bd\/?b\/?a\b|\s[/–-]\s|[()\n]/i);
  return parts.length < 2
    ? []
    : parts.map(nameWords).filter((words) => keyOf(words).length >= 5 && isTelling(words));
}

/** Whether a word beside a name leaves that name whole, where another word would make it a different name. */
export function isAside(word: string | undefined): boolean {
  return (
    word === undefined ||
    word.length < 3 ||
    /\d/.test(word) ||
    NARRATIVE_WORDS.has(word) ||
    isLegalEnding(word)
  );
}

export function isTelling(words: readonly string[]): boolean {
  return words.some((word) => !/\d/.test(word) && !NARRATIVE_WORDS.has(word) && !COMMON_WORDS.has(word));
}
