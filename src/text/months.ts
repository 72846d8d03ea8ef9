import { groupBy } from '../model/collections.js';
import { fold } from './folding.js';

/**
 * Each month's folded names. The first list has English, French and German, whose names are seldom anything else.
 * The second has Spanish, Italian, Dutch, Portuguese and the Scandinavian languages, with words such as "out" and "set".
 */
const NAMES = [
  ['january jan janvier janv januar', 'janner jaenner enero ene gennaio gen januari janeiro'],
  ['february feb fevrier fevr fev februar', 'febr febrero febbraio februari fevereiro'],
  ['march mar mars marz maerz mrz', 'marzo maart mrt marco marts'],
  ['april apr avril avr', 'abril abr aprile'],
  ['may mai', 'mayo maggio mag mei maio maj'],
  ['june jun juin juni', 'junio giugno giu junho'],
  ['july jul juillet juil juli', 'juill julio luglio lug julho'],
  ['august aug aout', 'agosto ago augustus augusti'],
  ['september sep sept septembre', 'septiembre setiembre settembre set setembro'],
  ['october oct octobre oktober okt', 'octubre ottobre ott outubro out'],
  ['november nov novembre', 'noviembre novembro'],
  ['december dec decembre dezember dez', 'diciembre dic dicembre dezembro desember des'],
] as const;

/** Welsh changes a month's first letter after "o". */
const MUTATED = { fawrth: 3, fai: 5, fehefin: 6, orffennaf: 7, fedi: 9, dachwedd: 11, ragfyr: 12 };

/** Only the full names of these are known, since their abbreviations clash with each other and with ordinary words. */
const OTHER_LANGUAGES = 'bg ca cs cy el et fi ga hr id lt lv pl ro ru sk sl tr uk'.split(' ');

const keyOf = (name: string): string => fold(name).replaceAll('.', '');

function numbered(lists: readonly string[]): Map<string, number> {
  return new Map(lists.flatMap((names, index) => names.split(' ').map((name) => [name, index + 1])));
}

/** The English, French and German names and abbreviations, folded, each with its number from 1. */
export const MONTH_WORDS: ReadonlyMap<string, number> = numbered(NAMES.map(([plain]) => plain));

/** Regular expression source for any of `MONTH_WORDS`, the longest first. */
export const MONTH_PATTERN = `(?:${[...MONTH_WORDS.keys()].sort((a, b) => b.length - a.length).join('|')})`;

const COMMON = numbered(NAMES.map((lists) => lists.join(' ')));

/** The twelve names as a language writes them. With `day`, as they follow a day, which many languages inflect. */
export function monthNames(language: string, day?: 'numeric'): string[] {
  const format = new Intl.DateTimeFormat(language, { month: 'long', day, timeZone: 'UTC' });
  return NAMES.map(
    (_, month) =>
      format.formatToParts(Date.UTC(2001, month, 1)).find(({ type }) => type === 'month')?.value ?? '',
  );
}

/** The English name of a month, counted from 1. */
export function monthName(month: number): string {
  return (
    NAMES[month - 1]?.[0].replace(/^(.)(\w+).*/, (_, first: string, rest) => first.toUpperCase() + rest) ?? ''
  );
}

function namesIn(language: string): [string, number][] {
  return [monthNames(language), monthNames(language, 'numeric')].flatMap((names) =>
    names.map((name, index): [string, number] => [keyOf(name).replace(/^d(?:e |')/, ''), index + 1]),
  );
}

/** A name that means two months, as "listopada" does in Polish and in Croatian, means none. */
function unambiguous(names: [string, number][]): [string, number][] {
  const meanings = groupBy(names, ([name]) => name);
  return names.filter(
    ([name, month]) => /^\p{L}{3,}$/u.test(name) && meanings.get(name)?.every(([, other]) => other === month),
  );
}

/** It is made on first use, since loading the languages takes longer than grading a task. */
let rare: Map<string, number> | undefined;

/**
 * From 1, for a month's name or usual abbreviation in any known language and any case. Call it only where a
 * month is expected, as between a day and a year. Among other words, look in `MONTH_WORDS`.
 */
export function monthNumber(name: string): number | undefined {
  const key = keyOf(name);
  if (COMMON.has(key)) return COMMON.get(key);
  rare ??= new Map([...unambiguous(OTHER_LANGUAGES.flatMap(namesIn)), ...Object.entries(MUTATED)]);
  return rare.get(key);
}

/** The short names of other languages are also shops and people, as in "Corner Mart 12, 2021". */
export function mayOpenDate(name: string): boolean {
  return name.length > 5 || COMMON.has(keyOf(name));
}
