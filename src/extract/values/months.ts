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

const MONTHS = new Map(NAMES.flatMap((names, index) => names.split(' ').map((name) => [name, index + 1])));

/** From 1, for a month's name or usual abbreviation in any case, with or without accents. */
export function monthNumber(name: string): number | undefined {
  return MONTHS.get(
    name
      .normalize('NFD')
      .replace(/[\p{M}.]/gu, '')
      .toLowerCase(),
  );
}
