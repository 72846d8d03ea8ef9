import type { TextRange } from '../../model/content.js';
import type { EntityType } from '../../model/private/span.js';
import { fold } from '../../text/folding.js';
import { isJson } from '../decode/escapes.js';
import { FEW_TEXTS, memoised } from '../words/memo.js';
import { camelParts, wordSet } from '../words/tokens.js';
import { keyedValues } from './keyed-values.js';
import { labelledFields } from './labelled-fields.js';
import { isXml, leafElements } from './markup.js';
import { partiesIn, partyAt } from './party.js';
import { PARTY_LABEL, PERSON_LABEL } from './party-labels.js';
import { type Finding, matchesOf, type Scene } from './scene.js';

/** What a column's header or an element's name says of its values. The first that fits holds. */
const LABELS: [RegExp, EntityType | undefined][] = [
  [/birth|\bdob\b|naissance|geburts|^(?:geb|geboren|born|nee? le)\b/, 'BIRTH_DATE'],
  [/^card(?: no| number)$|kartennummer/, 'CARD'],
  [/password|passwort|mot de passe|api key|\bsecret\b/, 'SECRET'],
  [
    /mail|\b(?:date|amount|total|type|count|status|description|charges?|costs?|fees?|expenses?|ap|ar)\b/,
    undefined,
  ],
  [/phone|telefon|\b(?:tel|fax|telefax|mobile|complete number|phne nb)\b/, 'PHONE'],
  [
    /sort code|bank account|routing|kontonummer|bankleitzahl|\b(?:blz|rib|acctid|bankid|branchid|iban)\b/,
    'ACCOUNT',
  ],
  [
    /\b(?:vat|tax|ust|tva|steuer)\b.*\b(?:reg\w*|number|no|id|nr|intra\w*)\b|steuernummer|company id|id codice|codice fiscale/,
    'TAX_ID',
  ],
  [
    /\b(?:ssn|nino|nir|[rs]v nr|\w*versicherungsn\w+|securite sociale|siret|siren|passport|endpoint id)\b|(?:insurance|security|\bni|registration|company) (?:number|no)\b/,
    'ID_NUMBER',
  ],
  [
    /address|adresse|street|strasse|post ?code|postal (?:code|zone)|postleitzahl|\b(?:zip|plz|city|town|ville|ort|strt nm|twn nm|pst cd|adr line|line one|line two|building (?:number|name)|bldg nb|indirizzo|comune)\b/,
    'ADDRESS',
  ],
  [PERSON_LABEL, 'PERSON'],
  [PARTY_LABEL, 'ORG'],
];

const typeOfLabel = memoised((label) => {
  const words = fold(camelParts(label).join(' '));
  return words.length <= 40 ? LABELS.find(([pattern]) => pattern.test(words))?.[1] : undefined;
}, FEW_TEXTS);

function labelledValue(text: string, range: TextRange, type: EntityType, reason: string): Finding[] {
  if (type === 'PERSON' || type === 'ORG') return partiesIn(text, range, reason, type === 'PERSON');
  const value = text.slice(range.start, range.end);
  if (/^-?\d+[.,]\d{1,2}$/.test(value) || value.length > 200) return [];
  const fits = type === 'ADDRESS' || type === 'SECRET' ? /[\p{L}\d]/u : /\d(?:\D{0,2}\d){3}/;
  return fits.test(value) ? [{ start: range.start, end: range.end, type, reason, vouched: true }] : [];
}

/** Beside one of these, a column that is only called Name holds parties, and not products or accounts. */
const CONTACT_COLUMN = /phone|mobile|t[eé]l[eé]|^t[eé]l\b|mail|courriel|add?ress|birth/i;

/** A column in one of these roles names nobody, whatever its heading. One in any other role may. */
const IMPERSONAL_ROLES =
  wordSet(`date due amount currency category status debit credit net tax balance account
  account_name journal entry tax_code cost_centre clearing cleared_on`);

/** Cells under a header, or in a role, that names people, firms or their numbers. */
export function columns({ text, tables }: Scene): Finding[] {
  const found: Finding[] = [];
  for (const { table, columns: read, hasHeader, roleOf } of tables) {
    const roles = new Map<number, string>(read.map(({ column, role }) => [column, role]));
    const types = new Map<number, EntityType | undefined>();
    let isFirst = true;
    for (const row of table.rows) {
      const rowRole = !hasHeader && isFirst ? 'header' : roleOf(row);
      isFirst = false;
      if (rowRole === 'header') {
        const listsContacts = row.cells.some(({ start, end }) => CONTACT_COLUMN.test(text.slice(start, end)));
        for (const { column, start, end } of row.cells) {
          const label = text.slice(start, end);
          types.set(column, listsContacts && /^(?:name|nom)$/i.test(label) ? 'PERSON' : typeOfLabel(label));
        }
      }
      if (rowRole !== 'data') continue;
      for (const cell of row.cells) {
        const role = roles.get(cell.column) ?? 'other';
        const labelled = types.get(cell.column);
        if (!labelled && role !== 'party') continue;
        const trusted =
          !IMPERSONAL_ROLES.has(role) ||
          labelled === 'BIRTH_DATE' ||
          (labelled === 'ACCOUNT' && role === 'account' && cell.end - cell.start > 5);
        const type = (trusted ? labelled : undefined) ?? (role === 'party' ? 'ORG' : undefined);
        if (type) found.push(...labelledValue(text, cell, type, 'its column holds such values'));
      }
    }
  }
  return found;
}

/** Numbers, addresses and secrets under the keys of JSON or YAML. */
export function* keyedIdentifiers(scene: Scene): Generator<Finding> {
  const { text } = scene.content;
  const fields = isJson(text)
    ? labelledFields(scene)
    : keyedValues(text)
        .values.filter(({ key }) => /^[a-z]\S*$/.test(key))
        .map(({ start, end, key }) => ({ start, end, label: key }));
  for (const field of fields) {
    const type = typeOfKey(field.label);
    const isFlag = /^(?:true|false|null|none|yes|no)$/i.test(text.slice(field.start, field.end));
    if (type && !isFlag) yield* labelledValue(text, field, type, 'its key holds such values');
  }
}

function typeOfKey(key: string): EntityType | undefined {
  const type = typeOfLabel(key);
  return type === 'PERSON' || type === 'ORG' ? undefined : type;
}

const PARTY_CONTEXT =
  /<[\w:]*(?:Party|PartyName|Contact|Company|Customer|Supplier|Institution|Branch)>(?:\s*<[\w:]*ID\b[^>]*>[^<]*<\/[\w:]+>)*\s*<[\w:]+>$/;

/** Values of XML and OFX elements whose names say what they hold. */
export function* elements({ text, content }: Scene): Generator<Finding> {
  if (!isXml(content.text)) return;
  for (const element of leafElements(content.text)) {
    const namesParty =
      element.name === 'Name' &&
      PARTY_CONTEXT.test(content.text.slice(Math.max(0, element.start - 400), element.start));
    const type = namesParty ? 'ORG' : typeOfLabel(element.name);
    if (type) yield* labelledValue(text, element, type, `the value of a ${element.name} element`);
  }
}

const PARTY_WORD =
  '(?:advertiser|client|customer|agency|vendor|supplier|payee|payer|buyer|seller|sponsor|tenant|landlord|candidate|employer|beneficiary|merchant|account (?:name|holder|executive)|(?:bill|billed|sold|ship|remit|deliver|invoice|payable) to|kunde|lieferant|empfänger|kontoinhaber|fournisseur|titulaire|bénéficiaire)(?: name)?';
/** Most of a laid-out page is spaces, so the pattern rejects a space before it looks behind. */
const OPENS_CELL = String.raw`(?! )(?<=^|\s\s|\t)`;
const VALUE = String.raw`(\p{L}(?:[^\s:]| (?=\S)){1,80})(?=\s|$)`;
const LABELLED_PARTY = new RegExp(
  String.raw`${OPENS_CELL}${PARTY_WORD}(?: ?: {0,40}| {2,40}|\t| ?:\n *)${VALUE}`,
  'gimu',
);
/** With only a space or a line break after the label, the value must stand out by its capitals. */
const BARE_PARTY_LABEL = new RegExp(String.raw`${OPENS_CELL}${PARTY_WORD}[ \n]${VALUE}`, 'gimu');

/** The value after a label such as "Customer" on a page. */
export function* labelledParties({ text }: Scene): Generator<Finding> {
  const bare = matchesOf(text, BARE_PARTY_LABEL).filter(
    ({ value, start }) => /^\p{Lu}{2,} \P{Ll}+$/u.test(value) && /\p{Ll}/u.test(text.charAt(start - 2)),
  );
  for (const value of [...matchesOf(text, LABELLED_PARTY), ...bare]) {
    const isCapitalised = /^\p{Lu}/u.test(value.value) && !/(?: \p{Ll}{3,}){2}/u.test(value.value);
    const party = isCapitalised ? partyAt(text, value, 'labelled as a party') : undefined;
    if (party) yield party;
  }
}
