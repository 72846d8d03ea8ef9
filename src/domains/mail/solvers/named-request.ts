import { compareText, groupBy, unique } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import { contentWords, sumsNamed } from '../../../tasks/solvers/mail-words.js';
import { foldWords } from '../../../text/folding.js';
import type { Answer, Request } from './paper-request.js';

const FEWEST_WORDS = 2;
const LONGEST_LINE = 200;
const VERSION_WORDS = new Set(['final', 'draft', 'copy', 'rev', 'revised', 'version', 'updated']);
const LATEST = /\b(latest|current|newest|most recent|up to date)\b/i;

/** A file under its name, or a figure under the words of its line. */
export interface Named {
  words: string[];
  document: string;
  knownAt: IsoDate;
  /** The same for two that say the same thing. */
  content: string;
  amount?: number;
}

export function fileNameWords(path: string): string[] {
  const stem = (path.split('/').at(-1) ?? '').replace(/\.\w{2,5}$/, '');
  return contentWords(foldWords(stem)).filter((word) => !VERSION_WORDS.has(word));
}

/** The lines of a text that give one figure. */
export function statedFigures(text: string, source: Pick<Named, 'document' | 'knownAt'>): Named[] {
  return text.split(/\n|(?<=\.)\s+(?=\p{Lu})/u).flatMap((line) => {
    const [amount, another] = line.length <= LONGEST_LINE ? sumsNamed(line) : [];
    if (amount === undefined || another !== undefined) return [];
    return [{ ...source, words: contentWords(foldWords(line)), content: String(amount), amount }];
  });
}

/** Finds what a request calls by all the words of its name. Of several, it takes the newest only if asked to. */
export function nameFinder(all: readonly Named[]): (request: Request) => Answer | undefined {
  const byWord = groupBy(all, ({ words }) => (words.length >= FEWEST_WORDS ? words[0] : undefined));
  return ({ question, day }) => {
    const asked = contentWords(foldWords(question));
    const fitting = asked
      .flatMap((word) => byWord.get(word) ?? [])
      .filter(({ words, knownAt }) => knownAt <= day && words.every((word) => asked.includes(word)))
      .sort((a, b) => compareText(a.knownAt, b.knownAt));
    // A version dates from its first appearance, so an old one that is sent round again is not the newest.
    const versions = [...groupBy(fitting, ({ content }) => content).values()].flatMap((same) =>
      same.slice(0, 1),
    );
    const [newest, previous] = versions.toReversed();
    if (!newest) return undefined;
    const oneName = unique(versions.map(({ words }) => words.join())).length === 1;
    if (previous && !(oneName && LATEST.test(question) && previous.knownAt < newest.knownAt))
      return undefined;
    return { documents: [newest.document], amount: newest.amount };
  };
}
