import { foldWords } from '../../text/folding.js';

/** Words that carry no fact, so that a rewording may drop or add them. */
export const FREE_WORDS: readonly string[] = (
  'a an the this that these those it its they them there here i me my we us our you your ' +
  'is are am be been being has have having do does will would could can should shall s d ve ll re ' +
  'and so then as of in at on for with to which what now also just please kindly thanks thank hello hi ' +
  'need needs want like ask asking help hand look go ahead get take care deal see sort ' +
  'job task work request hold holds contain contains waiting today date day'
).split(' ');

/** Each of these changes what the next words mean, so they keep their count and their order. */
const BINDING = new Set(
  (
    'no not never nobody nothing none t without only except unless if or but each every all any both ' +
    'before after since until from by between more less most least than over under above below ' +
    'highest lowest earliest latest first last plus minus ' +
    'one two three four five six seven eight nine ten eleven twelve half twice'
  ).split(' '),
);

// Quoted text; anything with a digit, an underscore or an at sign; a currency or percent sign; any other word.
const TOKEN = /"[^"\n]*"|[-−+]?[\p{L}\p{N}_@]+(?:[-./:,][\p{L}\p{N}_@]+)*|[-−+]?[\p{S}%]/gu;

const FREE = new Set(FREE_WORDS);

/** Why `reworded` does not state the facts of `original`, or nothing if it does. */
export function factFault(original: string, reworded: string): string | undefined {
  const names = new Set(namesIn(original));
  const [before, after] = [literalsIn(original, names), literalsIn(reworded, names)];
  const [old, fresh] = [stemsIn(original), stemsIn(reworded)];
  const hasNewName = namesIn(reworded).some((name) => !names.has(name));
  if (lacks(after, before) || lacks(fresh, old)) return 'it lost a fact';
  if (lacks(before, after) || lacks(old, fresh) || hasNewName) return 'it added a fact';
  const inOrder = (a: string[], b: string[]): boolean => a.join('\n') === b.join('\n');
  return inOrder(before, after) && inOrder(old, fresh) ? undefined : 'it changed the order of the facts';
}

function lacks(words: readonly string[], wanted: readonly string[]): boolean {
  const times = (all: readonly string[], word: string): number => all.filter((one) => one === word).length;
  return wanted.some((word) => times(words, word) < times(wanted, word));
}

/** Words with a capital that do not open a sentence. */
function namesIn(text: string): string[] {
  return [...text.matchAll(TOKEN)]
    .filter(({ 0: word, index }) => /^\p{Lu}./u.test(word) && !/(^|[.!?:\n])\s*$/.test(text.slice(0, index)))
    .map(([word]) => word);
}

/** What must stay exactly as it is written. */
function literalsIn(text: string, names: ReadonlySet<string>): string[] {
  return (text.match(TOKEN) ?? []).flatMap((token) => {
    if (/[^\p{L}-]/u.test(token) || names.has(token)) return token;
    return BINDING.has(token.toLowerCase()) ? token.toLowerCase() : [];
  });
}

/** The other words that mean something, in any inflection. A repeat counts, since it may be a term of its own. */
function stemsIn(text: string): string[] {
  const words = foldWords(text).filter((word) => !FREE.has(word));
  return words.map((word) => word.replace(/(?<=\p{L}{3})(ing|ed|es|e|s)$/u, ''));
}
