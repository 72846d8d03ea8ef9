import { fold, foldWords } from './folding.js';
import { wordsOf } from './patterns.js';

/** The folded legal forms that show by themselves that a name is a firm's. */
export const LEGAL_FORMS: ReadonlySet<string> = new Set(
  wordsOf(`ltd limited plc llp llc lp inc incorporated corp corporation gmbh mbh ohg gbr kgaa sarl sasu eurl
  bvba sprl sdn bhd berhad pty pte pvt srl cic cie`),
);

/** These are also units, codes or words, so they prove nothing alone. */
const SHORT_FORMS = new Set(wordsOf('co sa sas sci snc ag kg ug se ev ek bv nv ab as asa oy spa aps'));

/** These count as a legal form only in what is already known to be a party's name. */
const ENDINGS = new Set(wordsOf('company eg sl scop selarl haftungsbeschrankt'));

/** The forms that are written with points or a slash, at the end of a name as it was typed. */
export const DOTTED_LEGAL_FORM = / (?:S\/B|S\.A(?:\.S|\.R\.L)?|S\.p\.A|L\.L\.[CP]|L\.P|[BN]\.V|e\. ?V|P\.C)$/;

/** The forms as a letterhead prints them, folded. Each is a pattern, in which a space stands for optional points. */
export const PRINTED_LEGAL_FORMS = String.raw`gmbh & co kg, ${[...LEGAL_FORMS].join(', ')}, sdn bhd, company, & co, & sons?,
  l l c, ag, kg, ug, e\.k, e\. v, s a r l, s a s u?, s\.?a, snc, scop, b v, n v, v o f, s r l, s p a, s\.l, lda, oy, aps,
  a/s, s/b`;

/** Whether a folded word is a legal form, or one of the short ones that may be something else. */
export function isLegalForm(word: string): boolean {
  return LEGAL_FORMS.has(word) || SHORT_FORMS.has(word);
}

/** Whether a folded word that follows a party's name can be left off when names are compared. */
export function isLegalEnding(word: string): boolean {
  return isLegalForm(word) || ENDINGS.has(word);
}

/** Whether running text has a legal form. A short one counts only with a capital, so `5 kg` has none. */
export function hasLegalForm(text: string): boolean {
  return wordsOf(text).some((word) =>
    /^\p{Lu}/u.test(word) ? isLegalForm(fold(word)) : LEGAL_FORMS.has(word),
  );
}

/** The words of a party's name, without a trailing legal form. */
export function nameWords(name: string): string[] {
  const words = foldWords(name.replaceAll('.', '')).filter((word) => word !== 'and');
  while (words.length > 1 && isLegalEnding(words.at(-1) ?? '')) words.pop();
  return words;
}
