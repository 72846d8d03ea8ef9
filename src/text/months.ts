import { groupBy } from '../model/collections.js';

// English, French, German, Spanish, Italian, Dutch, Portuguese and the Scandinavian languages, without accents.
const NAMES = [
  'january jan janvier janv januar janner jaenner enero ene gennaio gen januari janeiro',
  'february feb febr fevrier fevr fev februar febrero febbraio februari fevereiro',
  'march mar mars marz maerz mrz marzo maart mrt marco marts',
  'april apr avril avr abril abr aprile',
  'may mai mayo maggio mag mei maio maj',
  'june jun juin juni junio giugno giu junho',
  'july jul juillet juil juill juli julio luglio lug julho',
  'august aug aout agosto ago augustus augusti',
  'september sep sept septembre septiembre setiembre settembre set setembro',
  'october oct octobre oktober okt octubre ottobre ott outubro out',
  'november nov novembre noviembre novembro',
  'december dec decembre dezember dez diciembre dic dicembre dezembro desember des',
];

/** Welsh changes a month's first letter after "o". */
const MUTATED = { fawrth: 3, fai: 5, fehefin: 6, orffennaf: 7, fedi: 9, dachwedd: 11, ragfyr: 12 };

/** Only the full names of these are known, since their abbreviations clash with each other and with ordinary words. */
const OTHER_LANGUAGES = 'bg ca cs cy el et fi ga hr id lt lv pl ro ru sk sl tr uk'.split(' ');

const folded = (name: string): string =>
  name
    .normalize('NFD')
    .replace(/[\p{M}.]/gu, '')
    .toLowerCase();

/** Both as a month stands alone and as it follows a day, which many languages inflect. */
function namesIn(language: string): [string, number][] {
  const formats = [undefined, 'numeric' as const].map(
    (day) => new Intl.DateTimeFormat(language, { month: 'long', day, timeZone: 'UTC' }),
  );
  return NAMES.flatMap((_, month) =>
    formats.map((format): [string, number] => {
      const name = format.formatToParts(Date.UTC(2001, month, 1)).find(({ type }) => type === 'month');
      return [folded(name?.value ?? '').replace(/^d(?:e |’)/, ''), month + 1];
    }),
  );
}

/** A name that means two months, as "listopada" does in Polish and in Croatian, means none. */
function unambiguous(names: [string, number][]): [string, number][] {
  const meanings = groupBy(names, ([name]) => name);
  return names.filter(
    ([name, month]) => /^\p{L}{3,}$/u.test(name) && meanings.get(name)?.every(([, other]) => other === month),
  );
}

const COMMON = new Map(NAMES.flatMap((names, index) => names.split(' ').map((name) => [name, index + 1])));

const MONTHS = new Map([
  ...unambiguous(OTHER_LANGUAGES.flatMap(namesIn)),
  ...Object.entries(MUTATED),
  ...COMMON,
]);

/** From 1, for a month's name or usual abbreviation in any case, with or without accents. */
export function monthNumber(name: string): number | undefined {
  return MONTHS.get(folded(name));
}

/** The short names of other languages are also shops and people, as in "Corner Mart 12, 2021". */
export function mayOpenDate(name: string): boolean {
  return name.length > 5 || COMMON.has(folded(name));
}
