import { fold } from '../../text/folding.js';
import { allMatches } from '../../text/patterns.js';
import { isNeutral } from '../words/dictionary.js';
import { isPersonName, listing } from '../words/gazetteer.js';
import { wordKeys } from '../words/tokens.js';
import { isYear } from './figures.js';
import { type Finding, matchesOf, type Scene } from './scene.js';

const WORD = String.raw`\p{Lu}[\p{L}'’.-]{0,40}`;
const WORDS = `${WORD}(?: (?:(?:de|la|le|upon|on|under|the|der|den|dem) )?${WORD}){0,4}`;
const HOUSE = String.raw`\d{1,5}[A-Za-z]?(?:[-/]\d{1,5})?`;
/** After a house, a street and a town, a postcode may be mistyped or misread: 0 for O, or 5 for S. */
const LOOSE_POSTCODE = String.raw`[A-Z]{1,2}\d[A-Z\d]? ?[\dOIS][A-Z\d]{2}|\d{5}(?:-\d{4})?`;
const FRENCH_STREET = String.raw`rue|avenue|av\.|boulevard|bd\.?|chemin|allée|impasse|quai|route|place`;

const BUILDING = 'Cottage|Farm|House|Lodge|Barn|Mill|Hall|Manor|Forge|View|End|Green|Common|Croft|Fold|Rise';

const LINES = [
  // OCR widens a space, and the halves of a postcode then read as two columns.
  String.raw`[A-Z]{1,2}\d[A-Z\d]?[ \t]{2,8}\d(?!ML|PK|GB)[ABD-HJLNP-UW-Z]{2}`,
  String.raw`${HOUSE}(?: bis| ter)?,? (?:rue|avenue|boulevard|impasse|allée|quai|chemin) (?:(?:de|du|des|la|le|les) |[dl]['’]){1,2}[\p{L}-]{3,30}`,
  String.raw`\d{3,5} (?:[NSEW]\.|[NSE]) (?!AMERICA|America)\p{Lu}\p{L}{3,30}(?= \p{Lu}[\p{L} ]{2,30},? [A-Z]{2}\b)`,
  String.raw`(?:B|F|CH)-\d{4,5}(?= +\p{Lu}\p{L}{2})`,
  `(?:(?:Flat|Unit|Apt\\.?|Suite) ${HOUSE},? )?${HOUSE},? (?:${WORDS}, ){1,3}${WORDS},? (?:${LOOSE_POSTCODE})`,
  String.raw`${HOUSE}(?: bis| ter)?,? (?:${FRENCH_STREET})(?: [\p{L}'’-]{1,30}){1,6}(?=,?\s{1,3}\d{5} \p{L})`,
  `(?:${WORD} ){1,2}(?:${BUILDING})(?:, ${WORDS}){1,3},? (?:${LOOSE_POSTCODE})`,
  `(?:[Ll]ieu[- ]dit|ZAC|Z[AI](?= d[eu'’])) (?:(?:de|du|des|la|le|les) |[dl]['’]){0,2}${WORDS}`,
].map(
  (source) => new RegExp(String.raw`(?<![\p{L}\d]|\d[.,/:]|[$£€])(?:${source})(?![\p{L}\d]|[.,]\d)`, 'gu'),
);

const BEFORE_A_TOWN = new RegExp(
  String.raw`(?<![\p{L}\d.,/:$£€-])(?<!\d )${HOUSE},? (${WORD}(?: ${WORD}){1,3})(?:, ?|,? *\n *)(\p{Lu}\p{L}{2,30})(?![\p{L}\d])`,
  'gu',
);

/** A number and a few capitalised words are a street if a known town comes next. */
function* streetsBeforeTowns({ text, figures }: Scene): Generator<Finding> {
  for (const { 0: address, 1: street = '', 2: town = '', index } of allMatches(text, BEFORE_A_TOWN)) {
    const isTown = listing(fold(town)).place && !isPersonName(fold(town)) && !isNeutral(fold(town));
    if (isTown && !figures[index] && !isYear(address.slice(0, 4)) && !wordKeys(street).every(isNeutral))
      yield {
        start: index,
        end: index + address.indexOf(street) + street.length,
        type: 'ADDRESS',
        reason: 'a street before a town',
      };
  }
}

/** Addresses that only the order of their parts gives away, whatever the street is called. */
export function* addressLines(scene: Scene): Generator<Finding> {
  const { text } = scene;
  // Every pattern here needs a space or a tab.
  if (!/[ \t]/.test(text)) return;
  yield* streetsBeforeTowns(scene);
  for (const pattern of LINES) {
    for (const { start, end } of matchesOf(text, pattern))
      yield { start, end, type: 'ADDRESS', reason: 'has the parts of an address, in order' };
  }
}
