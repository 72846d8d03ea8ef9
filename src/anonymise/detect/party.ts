import type { TextRange } from '../../model/content.js';
import { fold } from '../../text/folding.js';
import { isLegalForm, LEGAL_FORMS } from '../../text/legal-forms.js';
import { BOOKKEEPING, LEAD_INS } from '../words/business.js';
import { isBusinessWord, isNeutral, isOrdinary } from '../words/dictionary.js';
import { englishLevel } from '../words/english.js';
import { isPersonName, listing, US_STATE_CODES } from '../words/gazetteer.js';
import { CALENDAR, CONNECTORS, FUNCTION_WORDS, isGeneric, TITLES } from '../words/grammar.js';
import { memoised } from '../words/memo.js';
import { camelParts, isCapitalised, isWord, type Token, tokenise, wordSet } from '../words/tokens.js';
import { WORD_FIRMS } from '../words/word-names.js';
import type { Finding } from './scene.js';

const MAX_WORDS = 12;

function readsAsPerson(words: Token[]): boolean {
  const names = words.filter(({ key }) => !TITLES.has(key) && !CONNECTORS.has(key));
  if (names.length > 4 || names.some(({ key }) => isGeneric(key))) return false;
  if (TITLES.has(words[0]?.key ?? '')) return true;
  return (
    names.some(({ key }) => listing(key).given) &&
    !names.some(({ key }) => key.length > 1 && isNeutral(key) && !listing(key).given && !listing(key).family)
  );
}

const LEADS_TO_PARTY = wordSet('from to for by with at per an von fur bei pour par chez');

/** In a narrative such as "Monthly payment from Ann Lee (June)", the party is what follows the preposition. */
function withoutNarrative(text: string, range: TextRange): TextRange {
  const value = text.slice(range.start, range.end);
  const tokens = tokenise(value);
  const lead = tokens.findIndex(({ key, shape }) => shape === 'lower' && LEADS_TO_PARTY.has(key));
  const [opening, next] = [tokens.slice(0, Math.max(0, lead)).filter(isWord), tokens[lead + 1]];
  const isNarrative =
    opening.every(({ key }) => isOrdinary(key, ['fr', 'de'])) &&
    opening.some(({ key, shape }) => shape === 'lower' || (isBusinessWord(key) && !isGeneric(key))) &&
    (tokens[lead]?.key !== 'for' ||
      opening.some(({ key, shape }) => shape === 'lower' || BOOKKEEPING.has(key)));
  if (lead < 0 || !next || !isNarrative) return range;
  const rest = value.slice(next.start);
  const length = / [(–-] ?| (?:for|to|from|re|on) /.exec(rest)?.index ?? rest.length;
  return { start: range.start + next.start, end: range.start + next.start + length };
}

/** Bookkeepers add remarks to a party's name: "Ann Lee - Expenses", "Acme Inc. (do not use)". */
function withoutRemark(text: string, range: TextRange): TextRange {
  const value = text.slice(range.start, range.end);
  const at = / ?\(| [-–] | (?:exp|expenses?|vendor|reimbursements?)$/i.exec(value)?.index;
  const followsPerson = readsAsPerson(tokenise(value.slice(0, at)).filter(isWord));
  const isPlain = ({ key, shape }: Token): boolean =>
    (isNeutral(key) || ((shape === 'lower' || followsPerson) && isOrdinary(key, []))) &&
    !isLegalForm(key) &&
    !isPersonName(key);
  const remark = tokenise(value.slice(at)).filter(isWord);
  return at && remark.every(isPlain) ? { start: range.start, end: range.start + at } : range;
}

/**
 * The name in a place where the structure expects one. Nothing, where that place holds a label or a
 * category such as "Bank charges".
 */
export function partyAt(text: string, place: TextRange, reason: string, person = false): Finding | undefined {
  const narrowed = withoutNarrative(text, place);
  const range = withoutRemark(text, narrowed);
  const words = tokenise(
    text.slice(range.start, range.end).replace(/\S+@\S+/g, (address) => ' '.repeat(address.length)),
  ).filter(isWord);
  const hasLegalForm = words.length > 1 && words.some(({ key }) => LEGAL_FORMS.has(key));
  const telling = ({ key }: Token): boolean =>
    key.length > 1 &&
    ((!isNeutral(key) && !isGeneric(key)) ||
      (words.length === 1 && WORD_FIRMS.has(key)) ||
      (words.length > 1 && person && listing(key).given !== undefined));
  const isInitialled =
    (words.length > 2 || /^\p{L}\. ?\p{L}\.?$/u.test(text.slice(range.start, range.end))) &&
    words.every(({ key, shape }) => key.length === 1 && shape === 'upper');
  const isTradeName =
    words.length > 1 &&
    words.some(({ key }) => !isNeutral(key) && key.length > 1) &&
    words.every(({ key, shape }) => shape !== 'lower' || CONNECTORS.has(key));
  const isSentence =
    !hasLegalForm &&
    words.filter(({ key }) => key.length > 2 && FUNCTION_WORDS.has(key) && !CONNECTORS.has(key)).length > 1;
  // "Printer paper" describes something. People who capitalise one word of a name capitalise the others.
  const isDescription =
    !hasLegalForm &&
    words.some(({ key, shape }) => shape === 'lower' && key.length > 2 && !isGeneric(key)) &&
    (narrowed !== place || words[0]?.shape === 'title') &&
    words.every(({ key }) => isOrdinary(key, []) && !listing(key).given) &&
    (narrowed !== place || words.some(({ key }) => BOOKKEEPING.has(key)));
  if (
    words.length > MAX_WORDS ||
    isDescription ||
    words.every(
      ({ key, shape }) =>
        /^x+$/.test(key) || (shape === 'upper' && !person && US_STATE_CODES.has(key.toUpperCase())),
    ) ||
    isSentence ||
    !(hasLegalForm || isInitialled || isTradeName || words.some(telling))
  )
    return undefined;
  // "Office Manager, Acme Ltd" names Acme.
  const comma = text.slice(range.start, range.end).indexOf(',');
  const role = words.filter(({ end }) => end <= comma);
  const named =
    role.length < words.length - 1 && role.every(({ key }) => isNeutral(key) && !isPersonName(key))
      ? words.slice(role.length)
      : words;
  const first = named.find(
    ({ key, shape }, at) =>
      (key.length === 1 && shape === 'upper') ||
      listing(key).given ||
      LEGAL_FORMS.has(named[at + 1]?.key ?? '') ||
      /^(?:de|la|le)$/.test(key) ||
      !(key.length === 1 || LEAD_INS.has(key) || FUNCTION_WORDS.has(key)),
  );
  // A card's narrative ends with the shop's state.
  const endsInState =
    words.length > 2 &&
    !person &&
    US_STATE_CODES.has(text.slice(range.end - 3, range.end).trim()) &&
    !isLegalForm(words.at(-1)?.key ?? '');
  const last = words.at(endsInState ? -2 : -1);
  if (!first || !last || last.end <= first.start) return undefined;
  const isPerson =
    readsAsPerson(named.slice(named.indexOf(first))) ||
    (person && !words.some(({ key }) => isGeneric(key) || (isNeutral(key) && !isPersonName(key))));
  return {
    start:
      range.start +
      (first === words[0] && /^\d{1,4} ?$/.test(text.slice(range.start, range.start + first.start))
        ? 0
        : first.start),
    end: range.start + last.end,
    type: isPerson ? 'PERSON' : 'ORG',
    reason,
    vouched: true,
  };
}

/** As `partyAt`, for a field that holds parties. There even words of business are a name, such as "First National" or Bill. */
function partyIn(text: string, range: TextRange, reason: string, person: boolean): Finding | undefined {
  const party = partyAt(text, range, reason, person);
  const words = tokenise(text.slice(range.start, range.end));
  const [first, last] = [words[0], words.at(-1)];
  if (!first || !last || words.length > 4) return party;
  const parts = words.flatMap(({ start, end }) =>
    camelParts(text.slice(range.start + start, range.start + end)).map(fold),
  );
  // Business words run together, such as CreditCard, name an account and not a party.
  if (words.length === 1 && parts.length > 1 && parts.every(isNeutral) && parts.some(isEntry))
    return undefined;
  if (party || !words.every(isCapitalised) || parts.some(isEntry)) return party;
  const isPerson = parts.some((key) => isPersonName(key) || key.length === 1 || englishLevel(key) > 50);
  const isName = isPerson
    ? words.some(({ shape }) => shape === 'title')
    : !person && words.length > 1 && words.every(({ key }) => key.length > 2);
  const name = { start: range.start + first.start, end: range.start + last.end };
  return isName ? { ...name, type: isPerson ? 'PERSON' : 'ORG', reason, vouched: true } : undefined;
}

function isEntry(key: string): boolean {
  const isLabel = LEAD_INS.has(key) || CALENDAR.has(key) || FUNCTION_WORDS.has(key);
  return BOOKKEEPING.has(key) || (isLabel && !isPersonName(key));
}

const TRANSACTION = wordSet(`
  transfer tfr xfer payment pmt pymt purchase deposit withdrawal refund debit ach pos atm ppd ccd bacs sepa fee
  orig descr prlv virement lastschrift uberweisung kartenzahlung
`);

const BANK_LABELS = wordSet('id sec entry trace eed ind trn');

/** Books often hold a bank's whole narrative as the payee. Its parties stand between the bank's own words. */
function partiesInValue(text: string, person: boolean): Finding[] {
  const [range, reason] = [{ start: 0, end: text.length }, ''];
  const tokens = tokenise(text);
  const isNarrative =
    !person && tokens.some(({ key }, at) => TRANSACTION.has(key) && !isGeneric(tokens[at + 1]?.key ?? ''));
  if (!isNarrative) return [partyIn(text, range, reason, person) ?? []].flat();
  const pieces: TextRange[] = [];
  let isOpen = false;
  for (const token of tokens) {
    const { key, shape } = token;
    const isBanks =
      !isWord(token) ||
      TRANSACTION.has(key) ||
      (isEntry(key) && !CONNECTORS.has(key)) ||
      BANK_LABELS.has(key);
    const [piece, end] = [pieces.at(-1), token.end];
    const isPlain = isBanks || (shape === 'lower' && isOrdinary(key, []) && !isGeneric(key));
    if (!isPlain && isOpen && piece) piece.end = end;
    else if (!isPlain) pieces.push({ start: token.start, end });
    isOpen = !isPlain;
  }
  // One common word only says what kind of payment it was: "Host Fee".
  const isKind = (piece: string): boolean =>
    /^\p{L}\p{Ll}+$/u.test(piece) && englishLevel(fold(piece)) <= 20 && !isPersonName(fold(piece));
  return pieces.flatMap((piece) =>
    isKind(text.slice(piece.start, piece.end)) ? [] : (partyAt(text, piece, reason) ?? []),
  );
}

const partiesOfValue = memoised((value) => partiesInValue(value, false));
const peopleOfValue = memoised((value) => partiesInValue(value, true));

/** The parties in a field of parties. They follow from its value alone, which a book repeats on many rows. */
export function partiesIn(
  text: string,
  { start, end }: TextRange,
  reason: string,
  person = false,
): Finding[] {
  return (person ? peopleOfValue : partiesOfValue)(text.slice(start, end)).map((party) => ({
    start: start + party.start,
    end: start + party.end,
    type: party.type,
    reason,
    vouched: true,
  }));
}
