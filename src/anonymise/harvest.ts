import { unique } from '../model/collections.js';
import { textAt } from '../model/content.js';
import type { Extraction } from '../model/extraction.js';
import type { Document, ListedUser } from '../model/private/document.js';
import type { EntityType, Span } from '../model/private/span.js';
import { decode, decodeSource } from './decode/index.js';
import { formulaTexts } from './deliver/formulas.js';
import { trackerOf } from './detect/case-numbers.js';
import { fieldsOf } from './detect/fields.js';
import { tagsIn } from './detect/handles.js';
import { detect, NAME_TYPES } from './detect/index.js';
import { declaredInitials } from './detect/initials.js';
import { isMachineId } from './detect/machine-ids.js';
import { partyAt } from './detect/party.js';
import { type FieldSample, sampleFields } from './detect/party-fields.js';
import { type Reference, statedReferences } from './detect/references.js';
import { createScene, type Finding, type Scene, ZONE } from './detect/scene.js';
import { userAt } from './detect/users.js';
import { type Census, takeCensus } from './lexicon/census.js';
import type { Language } from './words/dictionary.js';
import { type Gender, genderOfTitle } from './words/grammar.js';
import { FEW_TEXTS, memoised } from './words/memo.js';

/** Raise it whenever detection changes, since harvests are cached. */
export const HARVEST_VERSION = 17;

/** An identifier as it was written, for the rest of the estate to learn. */
export interface Entity {
  type: EntityType;
  text: string;
  vouched?: true;
  modelled?: true;
  gender?: Gender;
}

/** What the first pass learns from one document. It is JSON, and it holds originals. */
export interface Harvest {
  findings: Finding[];
  entities: Entity[];
  census: Census;
  fields?: FieldSample[];
  references: Reference[];
  /** Each `key:value` whose value has words, since only the whole estate shows which keys hold people. */
  tags?: string[];
  initials?: string[];
  users?: ListedUser[];
  trackers?: string[];
  /** Codes of the chart of accounts, which stay whatever else has their digits. */
  accountCodes: string[];
  languages: Language[];
  unlistedLanguage?: string;
}

function distinct<T>(items: T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

/** The title may stand before the name, or be its first word. */
function genderAt(text: string, { start, end }: Finding): Pick<Entity, 'gender'> {
  const before = /(\p{L}+)\.? $/u.exec(text.slice(Math.max(0, start - 14), start))?.[1];
  const titles = [before, /^\p{L}+(?=\.? )/u.exec(text.slice(start, end))?.[0]];
  const [gender] = titles.flatMap((title) => genderOfTitle(title?.toLowerCase() ?? '') ?? []);
  return gender ? { gender } : {};
}

function entitiesOf(text: string, findings: Finding[]): Entity[] {
  return findings
    .filter(({ type }) => type !== 'SECRET' && type !== 'BIRTH_DATE' && type !== 'REFERENCE')
    .filter(({ type, start, end }) => type !== 'RECORD_ID' || !isMachineId(text.slice(start, end)))
    .map((finding) => {
      const { type, start, end, vouched, modelled } = finding;
      return {
        type,
        text: text.slice(start, end),
        ...(vouched && { vouched }),
        ...(modelled && { modelled }),
        ...(type === 'PERSON' && genderAt(text, finding)),
      };
    });
}

const WHOLE_TYPES: ReadonlySet<EntityType> = new Set(['SECRET', 'IBAN', 'BIC', 'RECORD_ID']);

export function harvestScene(scene: Scene): Harvest {
  const all = detect(scene);
  // The letters of a key or an IBAN are no words, and must teach none.
  const opaque = new Uint8Array(scene.text.length);
  for (const { type, start, end } of all) if (WHOLE_TYPES.has(type)) opaque.fill(1, start, end);
  const findings = all.filter(
    ({ type, start, end }) => !NAME_TYPES.has(type) || !(opaque[start] && opaque[end - 1]),
  );
  const codes = scene.tokens.filter(
    ({ shape, start }) => shape === 'digits' && scene.zones[start] === ZONE.code,
  );
  return {
    findings,
    entities: distinct(entitiesOf(scene.text, findings)),
    census: takeCensus(scene, findings),
    fields: sampleFields(scene),
    references: distinct(
      statedReferences(scene).map(({ runs, serial, prefix }) => ({ runs, serial, prefix })),
    ),
    tags: unique(
      tagsIn(scene.text).flatMap(({ key, value }) =>
        /^\p{L}/u.test(value) && !isMachineId(value) ? `${key}:${value}` : [],
      ),
    ),
    initials: unique(declaredInitials(scene)),
    accountCodes: unique(codes.map(({ key }) => key).filter((key) => key.length > 2)),
    languages: scene.languages,
  };
}

const entitiesOfParty = (person: boolean): ((name: string) => readonly Entity[]) =>
  memoised((written) => {
    const name = decode(written).text;
    const party = partyAt(name, { start: 0, end: name.length }, '', person);
    return entitiesOf(name, [...detect(createScene({ text: name })), ...(party ? [party] : [])]);
  }, FEW_TEXTS);

/** What a name teaches that stands outside the text: in a consent file or a field without a place. */
export const entitiesOfName = entitiesOfParty(false);
/** The same for metadata, which mostly names people. */
const entitiesOfAuthor = entitiesOfParty(true);

function entitiesOfUser({ names, handles, isBot }: ListedUser): Entity[] {
  const asUser = (name: string): Entity[] => entitiesOf(name, [userAt(name, { start: 0, end: name.length })]);
  const asProgram = (text: string): Entity => ({ type: 'ORG', text, vouched: true });
  return [...(isBot ? names.map(asProgram) : names.flatMap(asUser)), ...handles.flatMap(asUser)];
}

/** The first pass over one document. It does not look at the path, so it can be cached by content. */
export function harvest(written: Document, read: Extraction): Harvest {
  const { document, extraction, decoded } = decodeSource(written, read);
  const found = harvestDecoded(document, extraction);
  return { ...found, findings: found.findings.map(decoded.toWritten) };
}

function harvestDecoded(document: Document, extraction: Extraction): Harvest {
  const scene = createScene(document, extraction);
  const found = harvestScene(scene);
  const cells = document.tables?.flatMap((table) => table.rows.flatMap((row) => row.cells)) ?? [];
  const literals = unique(cells.flatMap(({ formula }) => (formula ? formulaTexts(formula) : []))).join('\n');
  const unplaced = extraction.records
    .flatMap(fieldsOf)
    .flatMap(({ field, zone }) =>
      zone === 'party' &&
      field.kind === 'text' &&
      field.value !== document.text.slice(field.at?.start, field.at?.end)
        ? [field.value]
        : [],
    );
  const entities = [
    ...found.entities,
    ...(literals
      ? harvestScene(
          createScene({ text: literals }, undefined, { zone: ZONE.cell, languages: scene.languages }),
        ).entities
      : []),
    ...(document.metadataNames ?? []).flatMap((name) => entitiesOfAuthor(name)),
    ...(document.users ?? []).flatMap(entitiesOfUser),
    ...unique(unplaced).flatMap((name) => entitiesOfName(name)),
  ];
  const language = scene.unlistedLanguage();
  const trackers = unique(
    document.parts?.flatMap(({ fields: { key } }) => (key ? trackerOf(textAt(document, key)) : [])) ?? [],
  );
  return {
    ...found,
    entities: distinct(entities),
    ...(trackers.length > 0 && { trackers }),
    ...(document.users && { users: document.users }),
    ...(language && { unlistedLanguage: language }),
  };
}

/** Adds what another detector, such as a model, found in the same text. The estate learns from it too. */
export function withSpans(found: Harvest, document: Pick<Document, 'text'>, spans: Span[]): Harvest {
  const added = spans.map((span): Finding => ({ ...span, modelled: true }));
  return {
    ...found,
    findings: [...found.findings, ...added],
    entities: distinct([...found.entities, ...entitiesOf(document.text, added)]),
  };
}

export function withholdingReason(
  found: Harvest,
  options: { acceptLanguages?: string[] },
): string | undefined {
  const language = found.unlistedLanguage;
  if (!language || options.acceptLanguages?.includes(language)) return undefined;
  return `It is written in a language without a word list (${language}), so its names cannot be told from its other words. To deliver it anyway, add "${language}" to the recipe's acceptLanguages.`;
}

/** A document with all that its bytes alone give. */
export interface Analysed {
  document: Document;
  extraction: Extraction;
  harvest: Harvest;
}
