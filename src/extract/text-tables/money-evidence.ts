import { textAt } from '../../model/content.js';
import { parseAmount } from '../../text/amounts.js';
import { fold } from '../../text/folding.js';
import { share } from '../tables/grid.js';
import { BALANCE, type Run } from './runs.js';
import type { Fit } from './shape.js';

const NEARBY_CHARACTERS = 300;
const SAMPLED_CHARACTERS = 5000;
const MONEY_WORD =
  /\b(?:cash|bank|paid|payments?|spent|expenses?|expenditures?|income|receipts?|dues|rent|fees?|donations?|refunds?|invoices?|bills?|kasse\w*|ausgaben|einnahmen|miete|beitrag|caisse|depenses|recettes|loyer|gastos|ingresos|spese)\b/;
const UNIT =
  /^(?:h|hrs?|hours?|std|heures?|mins?|ms|s|secs?|km|mi|miles?|kg|lbs?|l|kwh|°[cf]?|%|[kmg]b|days?|pcs)\W*$/i;
const MEASURES =
  /\b(?:hours|timesheet|(?:time|work|volunteer|training) log|stunden|heures|mileage|readings?|temperatures?|weights?|releases?|versions?|changelog|weather|rainfall|sensors?|results|scores|laps?|timetable|wetter|ergebnisse|fahrplan|meteo|horaires)\b/;
/** Such a title announces what things cost, and not what was paid. */
const OFFERS =
  /\b(?:prices|pricing|tariffs?|rates|fares|upcoming|events|calendar|\w*preise|termine|veranstaltungen|tarifs|precios|prezzi)\b/;
/** In a chat, the time is followed by a nickname in angle brackets, or by a name and a colon. */
const SPEAKER = /\d:\d\d(?: ?[ap]m)?[\])]?[\s-]{1,4}(?:<[^\s<>]{1,30}>|\p{L}[\p{L} .'_-]{0,30}:) \S/iu;
const LOG_MARK = /\b(?:INFO|DEBUG|WARN(?:ING)?|ERROR|TRACE)\b|\w\[\d+\]/;

/** Chat, diaries, logs, timesheets and lists of releases also have a date and a number on each line. */
export function isMoney(text: string, { lines }: Run, fits: Fit[]): boolean {
  const numbers = fits.flatMap(({ values }) => values.filter(({ kind }) => kind === 'number'));
  const amounts = numbers.flatMap((number) => parseAmount(textAt({ text }, number)) ?? []);
  const start = lines[0]?.start ?? 0;
  const above = fold(text.slice(Math.max(0, start - NEARBY_CHARACTERS), start));
  const entries = lines.filter(({ role }) => role === 'entry');
  if (share(entries, ({ text: line }) => SPEAKER.test(line) || LOG_MARK.test(line)) >= 0.8) return false;
  const title = above.trimEnd().split('\n').at(-1) ?? '';
  const isBooked = MONEY_WORD.test(above) || amounts.some(({ negative }) => negative);
  if (OFFERS.test(title) && !isBooked) return false;
  if (share(amounts, ({ currency }) => currency) >= 0.2) return true;
  const hasUnit = ({ values, words }: Fit): boolean =>
    values.some(
      ({ kind }, at) =>
        kind === 'number' && words[at + 1]?.slice(0, 1).some((word) => UNIT.test(textAt({ text }, word))),
    );
  if (share(fits, hasUnit) >= 0.5 || (MEASURES.test(above) && !MONEY_WORD.test(above))) return false;
  const priced = share(numbers, ({ money }) => money);
  if (
    lines.some(
      ({ role, text: line }) => role !== 'note' && BALANCE.test(line) && (priced > 0 || !/total/i.test(line)),
    )
  )
    return true;
  const tagged = share(lines, ({ tokens }) => tokens.some(({ kind }) => kind === 'tag')) >= 0.5;
  const spoken = MONEY_WORD.test(
    above + fold(text.slice(start, Math.min(start + SAMPLED_CHARACTERS, lines.at(-1)?.end ?? 0))),
  );
  if (priced < 0.2) return spoken && (tagged || MONEY_WORD.test(above));
  if (spoken || amounts.some(({ negative }) => negative)) return true;
  // Versions only rise, and a machine's log repeats its words.
  const sizes = amounts.map(({ readings }) => Number(readings['.'] ?? readings[',']));
  const steps = new Set(sizes.slice(1).map((size, at) => Math.sign(size - (sizes[at] ?? 0))));
  const timed = share(fits, ({ values }) =>
    values.some((value) => /:\d\d:\d\d/.test(textAt({ text }, value))),
  );
  return steps.has(1) && steps.has(-1) && timed < 0.5;
}
