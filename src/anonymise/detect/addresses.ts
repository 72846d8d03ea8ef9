import type { TextRange } from '../../model/content.js';
import { LEGAL_FORMS } from '../../text/legal-forms.js';
import { suitedTo } from '../../text/patterns.js';
import { isNeutral, isOrdinary } from '../words/dictionary.js';
import { isRegion, US_STATE_CODES } from '../words/gazetteer.js';
import { CONNECTORS, STREET_WORDS, TITLES, TRADE_WORDS } from '../words/grammar.js';
import { FEW_TEXTS, memoised } from '../words/memo.js';
import { isWord, tokenise, wordKeys } from '../words/tokens.js';
import { hasMark } from './marks.js';
import { partyAt } from './party.js';
import { type Finding, matchesOf, type Scene } from './scene.js';
import { neighbour, type Segment, segmentsOf } from './segments.js';

const anyCase = (words: string): string =>
  words
    .split(' ')
    .flatMap((word) => [word, word.toUpperCase()])
    .join('|');
const NAME = String.raw`\p{Lu}[\p{L}'’.-]{0,30}`;
const NUMBER = String.raw`\d{1,5}[A-Za-z]?(?: ?[-/&] ?\d{1,5}[A-Za-z]?)?`;
const SURE_STREET = anyCase(
  'Street Road Rd Avenue Ave Lane Boulevard Blvd Crescent Terrace Parkway Mews Wharf Quay',
);
const STREET = `${SURE_STREET}|${anyCase('St Ln Pkwy Drive Dr Way Close Court Ct Place Pl Square Sq Highway Hwy Freeway Plaza Circle Row Walk Gardens Grove Parade Yard Trail Hill Park Broadway')}`;
const UNIT = String.raw`(?:${anyCase('Suite Ste Unit Flat Apt Floor Room')})\.? #?[A-Z]?\d{1,5}[A-Z]?`;
const ROMANCE_STREET = `${anyCase('Rue Avenue Av Boulevard Bd Chemin Allée Impasse Quai Route Place Cours Viale Piazza Calle Avenida Rua')}|rue|avenue|av|boulevard|bd|chemin|allée|impasse|quai|route|place|cours`;
const MALAY_STREET = anyCase('Jalan Jln Lorong Lrg Persiaran Lebuh Lebuhraya Taman Tmn Bandar Kawasan');
const PARTICLE = "(?:(?:de|du|des|la|le|les|DE|DU|DES|LA) |[dlDL]['’])";
const TOWN = `${NAME}(?: (?:am |an der |sur |upon )?${NAME}){0,3}`;

const pattern = (source: string): RegExp =>
  new RegExp(String.raw`(?<![\p{L}\d]|\d[.,/:]|[$£€])(?:${source})(?![\p{L}\d]|[.,]\d\d\b)`, 'gu');

const STREETS = [
  String.raw`(?:${UNIT},? )?${NUMBER},? (?:(?:${NAME}|\d{1,3}(?:st|nd|rd|th|ST|ND|RD|TH)) ){1,4}(?:${STREET})(?:\.? [NS]\.?[EW]?(?!\p{L}))?(?:\.?,? ${UNIT})?`,
  `(?:${NAME} ){1,2}(?:${SURE_STREET}|${anyCase('Industrial Business Trading Retail').replace(/\w+/g, '$& (?:Estate|Park|ESTATE|PARK)')})`,
  String.raw`(?:${NUMBER}(?: bis| ter)?,? (?:${ROMANCE_STREET})|[Rr]ue|RUE|[Ii]mpasse)\.? ${PARTICLE}{0,2}(?:${NAME}|\d{1,2} \p{L}+|(?<=(?:[Rr]ue|avenue|boulevard) (?:\S+ ){0,2})\p{Ll}{3,})(?: ${PARTICLE}{0,2}${NAME}){0,3}`,
  String.raw`(?:\p{Lu}[\p{L}-]{1,30}(?:stra(?:ß|ss)e|str\.?|weg|platz|allee|gasse|damm|ufer|straat|laan|veien|gatan|STRASSE|STR\.)|${NAME}[ -](?:Stra(?:ß|ss)e|Str\.|Weg|Platz|Allee|Gasse|Ring|Damm)) ?${NUMBER}`,
  String.raw`(?:${MALAY_STREET})\.? ?[\p{Lu}\d][\p{L}\d/]*`,
  String.raw`(?:(?:Am|An|Im|In|Auf|Zu[mr]|Unter|Hinter|Bei|Vor) (?:de[mnr] )?(?:${NAME} )?)?${NAME} \d{1,3} ?[a-z]?(?=(?:,| [·•|–-]) (?:D-)?\d{5} \p{Lu}\p{Ll})`,
  `${NUMBER} (?:Broadway|BROADWAY)`,
  String.raw`(?:P\.? ?O\.? (?:Box|BOX)|Postfach|B\.?P\.?) ?\d{2,6}(?: \d\d){0,2}`,
].map(pattern);

const CAPITAL = /\p{Lu}|rue /u;

/** Every street has one of these, and most lines have none. */
const STREET_SIGN = new RegExp(
  String.raw`${STREET}|${ROMANCE_STREET}|${MALAY_STREET}|Estate|ESTATE|[Ss]tr|STR|[Ww]eg|[Pp]latz|[Aa]llee|[Gg]asse|[Dd]amm|Ring|ufer|laan|veien|gatan|Box|BOX|Postfach|B\.?P|\d{5} \p{Lu}`,
  'u',
);

const UK_POSTCODE = pattern(
  String.raw`(?:${TOWN},? )?[A-Z]{1,2}\d[A-Z\d]?(?: {1,8}\d(?!KG|ML|MM|CM|PK|PC|GB|AM|PM)[A-Z]{2}|\d[ABD-HJLNP-UW-Z]{2})|[A-Z]\d[A-Z] \d[A-Z]\d|[AC-FHKNPRTV-Y]\d\d (?=\d{0,3}[A-Z])(?=[A-Z]{0,3}\d)[AC-FHKNPRTV-Y][AC-FHKNPRTV-Y\d]{3}|(?<=^|, )[1-9]\d{3} ?(?!AM|PM|KG|ML|MM|CM|GB|MB|MW|KW|CR|DR|TO|IN|OF|ON|AT|BY|FY|US)[A-Z]{2}(?<!(?:19|20)\d\d ?..) {1,2}\p{Lu}\p{Ll}{2,30}(?=,|$)`,
);
const US_TOWN = pattern(String.raw`${TOWN},? {1,2}(?:[A-Z]{2}|\p{Lu}\p{Ll}+|D\.C\.),? {1,2}\d{5}(?:-\d{4})?`);
const NUMBERED_TOWN = pattern(
  String.raw`(?:(?:D|F|DE|FR|CH|A)[- ])?(?:\d{5}|\d{4}(?: ?[A-Z]{2})?),? ${TOWN}(?: [Cc]edex(?: \d\d?)?)?`,
);

/** Matches any street name followed by a house number, as German addresses are written. */
const HOUSE = /^\p{Lu}\p{Ll}[\p{L} .-]{3,40} \d{1,3} ?[a-z]?$/u;
/** A house number and capitalised words, up to a town and postcode on the same line. */
const UP_TO_TOWN = new RegExp(
  String.raw`(?<![\p{L}\d.,/])${NUMBER},? (?:${NAME}(?: (?:de |la |upon |on |under |the )?${NAME}){0,3}, ){1,3}(?:${NAME}[ -](?:\p{Ll}{2,5}[ -])?){0,3}$`,
  'u',
);

/** Where the rest of a line stops being the address. */
const CONTACT_LABEL =
  /(?<!\p{L})(?:t[eé]l|telephone|telefon|phone|fax|e-?mail|www|vat|gst|siret|iban)(?!\p{L})/iu;
const TRAILING_MARKS = /[^\p{L}\d)]+$/u;
const MAX_LINE = 80;
const MAX_GAP_LINES = 3;

function hasUsState(value: string): boolean {
  const state = /([\p{L}.]+),? +\d{5}/u.exec(value)?.[1]?.replaceAll('.', '') ?? '';
  return (
    US_STATE_CODES.has(state) ||
    (state.length > 3 &&
      value.includes(',') &&
      (isRegion(state.toLowerCase()) || /Washington|Virginia|York|Georgia|Carolina/.test(state)))
  );
}

function isLabelWord(key: string): boolean {
  return (
    key.length > 2 &&
    isNeutral(key) &&
    !STREET_WORDS.has(key) &&
    !CONNECTORS.has(key) &&
    !/^(?:usa|bad|new|old|main|cent(?:re|er)|section)$/.test(key)
  );
}

/** The part of a segment that can be a line of an address: no label, figure, firm or sentence. */
function addressPart({ text, figures }: Scene, segment: TextRange): TextRange | undefined {
  const line = text.slice(segment.start, segment.end);
  const numbered = /^(?:lot )?no[ .]*:/i.exec(line)?.[0].length ?? 0;
  const from = numbered ? 0 : (/^[^:\d]{0,40}: */.exec(line)?.[0].length ?? 0);
  const uncut = line.slice(from, suitedTo(line, CONTACT_LABEL).exec(line)?.index);
  const value = uncut.replace(suitedTo(uncut, TRAILING_MARKS), '');
  if (
    !value ||
    value.length > MAX_LINE ||
    /[:@%]|\d\.\d\d(?!\d)|\d,\d\d(?: ?[€$£]| EUR|$)/.test(value.slice(numbered))
  )
    return undefined;
  const range = { start: segment.start + from, end: segment.start + from + value.length };
  if (/(?:19|20)\d\d|\d[/.-]\d+[/.-]\d/.test(value) && hasMark(figures, 1, range)) return undefined;
  const words = tokenise(value).filter(isWord);
  const isProse = words.some(
    ({ key, shape }) => shape === 'lower' && key.length > 2 && !CONNECTORS.has(key) && !STREET_WORDS.has(key),
  );
  const isLabel = words.filter(({ key }) => isLabelWord(key)).length * 2 > words.length;
  return isProse || isLabel || words.some(({ key }) => LEGAL_FORMS.has(key)) ? undefined : range;
}

const PERSON_CALLED_STREET = /^(?:Mrs?|Ms|Miss)\.? \S+$/;

interface Anchor extends TextRange {
  isStreet: boolean;
}

const NO_PLACES: Record<'streets' | 'towns' | 'numbered', ReturnType<typeof matchesOf>> = {
  streets: [],
  towns: [],
  numbered: [],
};

const searchPlaces = memoised((line): typeof NO_PLACES => {
  if (!suitedTo(line, CAPITAL).test(line)) return NO_PLACES;
  const streets = suitedTo(line, STREET_SIGN).test(line)
    ? STREETS.flatMap((street) => matchesOf(line, street)).filter(
        ({ value }) => !PERSON_CALLED_STREET.test(value),
      )
    : [];
  // A town stands apart from its number, and a postcode without a town has a letter after a digit.
  const mayHoldTown = /\d[A-Z]/.test(line) || (/\d{4}/.test(line) && line.includes(' '));
  const towns = mayHoldTown
    ? [...matchesOf(line, UK_POSTCODE), ...matchesOf(line, US_TOWN).filter(({ value }) => hasUsState(value))]
    : [];
  const numbered = mayHoldTown ? matchesOf(line, NUMBERED_TOWN) : [];
  return streets.length + towns.length + numbered.length > 0 ? { streets, towns, numbered } : NO_PLACES;
}, FEW_TEXTS);

/** Finds the streets and towns in one line, without its neighbours. A line that is only a date or an amount is not searched. */
function placesIn(line: string): typeof NO_PLACES {
  return line.length >= 6 && /[^\d.,/:-]/.test(line) ? searchPlaces(line) : NO_PLACES;
}

function anchorsOf({ text, figures }: Scene, segment: Segment, afterStreet: boolean): Anchor[] {
  const line = text.slice(segment.start, segment.end);
  const { streets, towns: sure, numbered } = placesIn(line);
  const towns = [
    ...sure,
    ...numbered.filter(({ value, start, end }) => {
      const words = wordKeys(value).filter((key) => key.length > 2 || afterStreet);
      if (figures[segment.start + start] || words.length === 0 || isLabelWord(words[0] ?? '')) return false;
      if (streets.some((street) => street.end <= start && start - street.end < 40)) return true;
      if (afterStreet) return !/^(?:19|20)\d\d\D/.test(value);
      const standsAlone = start === 0 && end >= line.length - 1 && /\d{5}/.test(value);
      const above = neighbour(segment, 'above');
      const isUnderHouse = above !== undefined && HOUSE.test(text.slice(above.start, above.end));
      return standsAlone && (isUnderHouse || words.every((key) => !isOrdinary(key, []) || key === 'cedex'));
    }),
  ];
  return [...streets, ...towns].map((match) => ({
    start:
      segment.start +
      match.start -
      (towns.includes(match)
        ? (UP_TO_TOWN.exec(line.slice(Math.max(0, match.start - 100), match.start))?.[0].length ?? 0)
        : 0),
    end: segment.start + match.end,
    isStreet: streets.includes(match),
  }));
}

function addressAt(range: TextRange, reason: string): Finding {
  return { start: range.start, end: range.end, type: 'ADDRESS', reason };
}

const HOUSE_FIRST = /^(?:(?:Flat|Unit|Apt\.?|Suite) \w+,? )?\d{1,5}[A-Za-z]?(?:[-/]\d{1,4})?,? \p{Lu}/u;
const MAX_BLOCK_LINES = 4;

/** A few capitalised words that are no label, firm or titled person. */
function isBlockLine({ text, figures }: Scene, { start, end }: Segment): boolean {
  const line = text.slice(start, end);
  const words = tokenise(line).filter(isWord);
  return (
    /^[\p{L}\d][\p{L}\d ,.'’/-]{2,40}$/u.test(line) &&
    !hasMark(figures, 1, { start, end }) &&
    words.every(
      ({ key, shape }) => (shape !== 'lower' || key.length < 4) && !LEGAL_FORMS.has(key) && !TITLES.has(key),
    ) &&
    words.some(({ key }) => key.length > 2 && !isLabelWord(key))
  );
}

/** The lines above a town and postcode hold a street, whatever it is called. The block's first line is the addressee. */
function linesUpToStreet(scene: Scene, town: Segment): Segment[] {
  const lines: Segment[] = [];
  let line = neighbour(town, 'above');
  for (
    ;
    line && lines.length <= MAX_BLOCK_LINES && isBlockLine(scene, line);
    line = neighbour(line, 'above')
  ) {
    const text = scene.text.slice(line.start, line.end).replace(/,$/, '');
    if (HOUSE_FIRST.test(text) || HOUSE.test(text)) return [...lines, line];
    if (wordKeys(text).some((key) => TRADE_WORDS.has(key) && !STREET_WORDS.has(key)) && lines.length > 0)
      return lines;
    lines.push(line);
  }
  const owner = line && wordKeys(scene.text.slice(line.start, line.end));
  return owner?.some((key) => LEGAL_FORMS.has(key) || TITLES.has(key)) ? lines : lines.slice(0, -1);
}

/** Finds the rest of an address in the lines above it, and then its addressee. */
function* linesAbove(scene: Scene, top: Segment, hasStreet: boolean): Generator<Finding> {
  const street = hasStreet ? [] : linesUpToStreet(scene, top);
  for (const line of street) yield addressAt(line, 'stands between a name and a postcode');
  let segment = neighbour(street.at(-1) ?? top, 'above');
  for (let step = 0; segment && step < MAX_GAP_LINES; step++, segment = neighbour(segment, 'above')) {
    const line = scene.text.slice(segment.start, segment.end);
    const part = addressPart(scene, segment);
    if (/^\(|\d{5}/.test(line) && !(part && /^(?:lot|unit|no|level|suite)\b/i.test(line))) continue;
    if (part && (/\d/.test(line) || STREET_WORDS.has(wordKeys(line).at(-1) ?? ''))) {
      if (!/\p{L}/u.test(line) || wordKeys(line).some(isLabelWord)) return;
      yield addressAt(part, 'a line of an address block');
      continue;
    }
    if (line.length > MAX_LINE || /[:@]|(?<![\p{L}'’])\p{Ll}{4}/u.test(line)) return;
    const party = partyAt(scene.text, segment, 'stands above an address');
    if (party) yield party;
    return;
  }
}

/** The lines under an address that name a town, a county or a country. */
function* linesBelow(scene: Scene, last: Segment, open: boolean): Generator<Finding> {
  let segment = neighbour(last, 'below');
  for (let step = 0; segment && step < 2; step++, segment = neighbour(segment, 'below')) {
    const part = addressPart(scene, segment);
    const line = scene.text.slice(segment.start, part?.end ?? segment.start);
    const words = wordKeys(line);
    const isPlace = words.some(
      (key) => key.length > 2 && (isRegion(key) || !isOrdinary(key, scene.languages)),
    );
    const isLabel = words.some(isLabelWord);
    if (!part || part.start !== segment.start || isLabel || words.length > 5) return;
    if (!isPlace && !(open && step === 0 && words.length > 0)) return;
    yield addressAt(part, 'a line of an address block');
  }
}

/** Streets and postcodes wherever they stand, and the whole block where they stand on lines of their own. */
export function* addresses(scene: Scene): Generator<Finding> {
  const anchored = new Map<Segment, Anchor[]>();
  const showsPlace = (line: string): boolean => placesIn(line) !== NO_PLACES;
  for (const segment of segmentsOf(scene, showsPlace)) {
    if (!showsPlace(scene.text.slice(segment.start, segment.end))) continue;
    const between: Segment[] = [];
    let above = neighbour(segment, 'above');
    while (above && !anchored.has(above) && between.length < MAX_GAP_LINES && addressPart(scene, above)) {
      between.push(above);
      above = neighbour(above, 'above');
    }
    const continues = above !== undefined && anchored.get(above)?.at(-1)?.isStreet === true;
    const anchors = anchorsOf(scene, segment, continues).sort((a, b) => a.start - b.start);
    if (anchors.length === 0) continue;
    anchored.set(segment, anchors);
    for (const [at, anchor] of anchors.entries()) {
      const next = anchors[at + 1];
      const bridged =
        next &&
        /^[,\s-]*(?:\p{Lu}[\p{L}'. -]{1,30},? ?){0,3}$/u.test(
          scene.text.slice(anchor.end, Math.min(next.start, anchor.end + 60)),
        );
      yield addressAt(
        { start: anchor.start, end: bridged ? Math.max(anchor.end, next.end) : anchor.end },
        anchor.isStreet ? 'a street' : 'a postcode',
      );
    }
    if (continues)
      for (const line of between)
        yield addressAt(addressPart(scene, line) ?? line, 'a line of an address block');
    const whole = segment.inTable ? undefined : addressPart(scene, segment);
    if (!whole || !anchors.some((anchor) => anchor.start < whole.end && whole.start < anchor.end)) continue;
    const lead = scene.text.slice(whole.start, anchors[0]?.start);
    // A name before the street keeps its own type, and so its own surrogate.
    const startsWithName = !continues && !/\d/.test(lead) && /\S \S.*[,·•|–-] $/.test(lead);
    yield addressAt(
      startsWithName ? { start: whole.start + lead.length, end: whole.end } : whole,
      'a line of an address block',
    );
    const owner =
      startsWithName &&
      partyAt(scene.text, { start: whole.start, end: whole.start + lead.length }, 'stands before an address');
    if (owner) yield owner;
    if (!continues && !(above && between.length === 0 && anchored.has(above)))
      yield* linesAbove(
        scene,
        segment,
        anchors.some(({ isStreet }) => isStreet) ||
          HOUSE_FIRST.test(scene.text.slice(whole.start, whole.end)),
      );
    yield* linesBelow(
      scene,
      segment,
      anchors.every((anchor) => anchor.isStreet) && /\d/.test(scene.text.slice(whole.start, whole.end)),
    );
  }
}
