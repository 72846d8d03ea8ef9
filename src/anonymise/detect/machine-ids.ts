import type { TextRange } from '../../model/content.js';
import { forEachMatch } from '../../text/patterns.js';
import { isNeutral, isOrdinary } from '../words/dictionary.js';
import { isPersonName } from '../words/gazetteer.js';
import { forLastDocument, memoised } from '../words/memo.js';
import { camelParts, UUID, wordSet } from '../words/tokens.js';
import { isYear } from './figures.js';
import { type Finding, matchesOf, type Scene } from './scene.js';

const UUID_LENGTH = 36;
const WHOLE_UUID = new RegExp(`^${UUID}$`);
const CANDIDATE = new RegExp(
  String.raw`(?=[A-Za-z\d]{7})(?<![\p{L}\d])(?:${UUID}|(?=[A-Za-z]{0,60}\d)[A-Za-z\d]{7,}|(?<=[a-z]_|[=/])[A-Za-z]{10,})(?![\p{L}\d])`,
  'gu',
);

const UNITS = wordSet(`
  x mm cm m km g kg mg ml cl l oz lb lbs ft in w kw kwh v a ah mah hz k kb mb gb tb px dp pt pk pc pcs gsm
  q h fy cy wk d s min am pm st nd rd th rc po no
`);
const TIMESTAMP = /^(?:19|20)\d{6}T\d{4,9}Z?$|^\d\dT\d{4,6}Z?$/;
/** A wallet's address or a transaction's hash. A shorter one is a constant or an error code. */
const LONG_HEX = /^0x[\da-f]{17,}$/i;
const COLOUR_OR_MASK = /^0x|^(?:f{2}|0{2})(?:(.)\1){3}$|^x{4}/i;

function isWordLike(letters: string): boolean {
  const key = letters.toLowerCase();
  return key.length > 2 ? isOrdinary(key, []) || isPersonName(key) : false;
}

/** Letters whose case changes as no run of words would. */
function hasRandomCase(run: string): boolean {
  const parts = camelParts(run);
  const worded = parts.filter(
    (part) => isWordLike(part) || (part.length > 1 && isNeutral(part.toLowerCase())),
  );
  return parts.length >= 5 && worded.join('').length * 2 < run.length && parts.length * 3.5 > run.length;
}

/** Whether a run of letters and digits was made by a program, and is no size, date, version or worded code. */
export function isMachineId(run: string): boolean {
  // Most values fail these cheap tests, which keeps them out of the cache of `looksLikeId`.
  return (
    run.length >= 7 && (/^(?!\d+$)[A-Za-z\d]+$/.test(run) || run.length === UUID_LENGTH) && looksLikeId(run)
  );
}

const looksLikeId = memoised((run): boolean => {
  if (WHOLE_UUID.test(run) || LONG_HEX.test(run)) return true;
  if (!/^[A-Za-z\d]{7,}$/.test(run) || TIMESTAMP.test(run) || COLOUR_OR_MASK.test(run)) return false;
  const [letters, digits] = [run.match(/[A-Za-z]+/g) ?? [], run.match(/\d+/g) ?? []];
  if (letters.length === 0) return false;
  if (digits.length === 0) return hasRandomCase(run);
  const changes = letters.length + digits.length - 1;
  const isMeasure = digits.every(({ length }) => length <= 4);
  const unexplained = letters.filter(
    (word) => !(isMeasure && UNITS.has(word.toLowerCase())) && !camelParts(word).every(isWordLike),
  );
  if (/^[\da-f]+$/.test(run)) return run.length >= 8 || (unexplained.length > 0 && changes > 1);
  if (/^[\dA-F]{16,}$/.test(run)) return changes > 1;
  // An invoice's number is quoted in many forms, which only its serial number has in common.
  if (/^[A-Za-z]/.test(run) && isYear(digits[0]?.slice(0, 4) ?? '') && run.length < 14 && changes < 4)
    return false;
  if (changes >= 3 && unexplained.length >= (changes > 4 && run === run.toUpperCase() ? 1 : 2)) return true;
  if (run === run.toUpperCase()) return changes >= 2 && unexplained.length > 0 && run.length >= 10;
  return hasRandomCase(run);
});

/** Finds hashes, UUIDs and the ids of payment services. Their shape alone decides, so each is treated the same everywhere. */
export const machineIdsIn = forLastDocument((text): TextRange[] => {
  const ids: TextRange[] = [];
  forEachMatch(
    text,
    CANDIDATE,
    ({ 0: run, index }) => isMachineId(run) && ids.push({ start: index, end: index + run.length }),
  );
  return ids;
});

/** A card's narrative gives the merchant's own id for the sale after an asterisk. */
const AFTER_MERCHANT = /[A-Z]{2} ?\* ?((?=[A-Z]{0,4}\d)[A-Z\d]{6,20})(?![\w.,])/g;

/** Short codes that only their label gives away. */
const BOOKING =
  /\b(?:REF|[Rr]ef|[Ll]ocator|LOCATOR|PNR|(?:[Cc]onfirmation|CONFIRMATION|[Bb]ooking|BOOKING|[Tt]racking|[Aa]uth(?:ori[sz]ation)?)(?: (?:[Cc]ode|CODE|[Nn]umber|NUMBER|[Nn]o|NO|[Rr]ef(?:erence)?))?)[.:#]{0,2} {1,3}((?=[A-Z\d]{0,4}\d[A-Z])[A-Z\d]{6})\b/g;
const COMMIT = /\b(?:[Cc]ommit|[Rr]evision|sha|SHA):? ((?=[a-f]{0,6}\d)(?=\d{0,6}[a-f])[\da-f]{7})\b/g;

export function* machineIds({ text }: Scene): Generator<Finding> {
  for (const { start, end } of [
    ...machineIdsIn(text),
    ...[AFTER_MERCHANT, BOOKING, COMMIT].flatMap((pattern) => matchesOf(text, pattern)),
  ])
    yield { start, end, type: 'RECORD_ID', reason: 'an id that a program made', vouched: true };
}
