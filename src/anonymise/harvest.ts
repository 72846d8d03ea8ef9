import { unique } from '../model/collections.js';
import { textAt } from '../model/content.js';
import type { Extraction } from '../model/extraction.js';
import type { Document, ListedUser } from '../model/private/document.js';
import type { EntityType, Span } from '../model/private/span.js';
import { decode, decodeSource } from './decode/index.js';
import { formulaTexts } from './deliver/formulas.js';
import { trackerOf } from './detect/case-numbers.js';
import { tagsIn } from './detect/handles.js';
import { detect, NAME_TYPES } from './detect/index.js';
import { declaredInitials } from './detect/initials.js';
import { isMachineId } from './detect/machine-ids.js';
import { partyAt } from './detect/party.js';
import { type FieldSample, sampleFields } from './detect/party-fields.js';
import { type Reference, statedReferences } from './detect/references.js';
import { blocksOf, createScene, type Finding, type Scene, ZONE } from './detect/scene.js';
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

function distinctEntities(entities: Entity[]): Entity[] {
  return [...new Map(entities.map((entity) => [JSON.stringify(entity), entity])).values()];
}

/** The title may stand before the name, or be its first word. */
function genderAt(text: string, { start, end }: Finding): Gender | undefined {
  const before =
    text[start - 1] === ' ' && /(\p{L}+)\.? $/u.exec(text.slice(Math.max(0, start - 14), start))?.[1];
  const first = /^\p{L}+(?=\.? )/u.exec(text.slice(start, end))?.[0];
  return genderOfTitle((before || '').toLowerCase()) ?? genderOfTitle(first?.toLowerCase() ?? '');
}

/** Lists each entity once, in the order in which it is first found. */
function entitiesOf(text: string, findings: Finding[]): Entity[] {
  const entities: Entity[] = [];
  const byText = new Map<string, Entity[]>();
  for (const finding of findings) {
    const { type, start, end, vouched, modelled } = finding;
    if (type === 'SECRET' || type === 'BIRTH_DATE' || type === 'REFERENCE') continue;
    const written = text.slice(start, end);
    if (type === 'RECORD_ID' && isMachineId(written)) continue;
    const gender = type === 'PERSON' ? genderAt(text, finding) : undefined;
    const alike = byText.get(written) ?? [];
    const isSame = (other: Entity): boolean =>
      other.type === type &&
      other.vouched === vouched &&
      other.modelled === modelled &&
      other.gender === gender;
    if (alike.some(isSame)) continue;
    const entity: Entity = { type, text: written };
    if (vouched) entity.vouched = vouched;
    if (modelled) entity.modelled = modelled;
    if (gender) entity.gender = gender;
    if (alike.push(entity) === 1) byText.set(written, alike);
    entities.push(entity);
  }
  return entities;
}

function referencesOf(scene: Scene): Reference[] {
  const references = new Map<string, Reference>();
  for (const { runs, serial, prefix } of statedReferences(scene))
    references.set(`${prefix} ${serial} ${runs.join(' ')}`, { runs, serial, prefix });
  return [...references.values()];
}

function accountCodesOf(scene: Scene): string[] {
  const codes = new Set<string>();
  for (const { tokens } of scene.zones.includes(ZONE.code) ? blocksOf(scene) : [])
    for (const { key, shape, start } of tokens)
      if (shape === 'digits' && key.length > 2 && scene.zones[start] === ZONE.code) codes.add(key);
  return [...codes];
}

const WHOLE_TYPES: ReadonlySet<EntityType> = new Set(['SECRET', 'IBAN', 'BIC', 'RECORD_ID']);

/** What the recognisers find, without the names that lie inside a key or an id. */
export function findingsOf(scene: Scene): Finding[] {
  const all = detect(scene);
  // The letters of a key or an IBAN are not words, so they must not enter the lexicon.
  const opaque = new Uint8Array(scene.text.length);
  for (const { type, start, end } of all) if (WHOLE_TYPES.has(type)) opaque.fill(1, start, end);
  return all.filter(({ type, start, end }) => !NAME_TYPES.has(type) || !(opaque[start] && opaque[end - 1]));
}

export function harvestScene(scene: Scene): Harvest {
  const findings = findingsOf(scene);
  return {
    findings,
    entities: entitiesOf(scene.text, findings),
    census: takeCensus(scene, findings),
    fields: sampleFields(scene),
    references: referencesOf(scene),
    tags: unique(
      tagsIn(scene.text).flatMap(({ key, value }) =>
        /^\p{L}/u.test(value) && !isMachineId(value) ? `${key}:${value}` : [],
      ),
    ),
    initials: unique(declaredInitials(scene)),
    accountCodes: accountCodesOf(scene),
    languages: scene.languages,
  };
}

const entitiesOfParty = (person: boolean): ((name: string) => readonly Entity[]) =>
  memoised((written) => {
    const name = decode(written).text;
    const party = partyAt(name, { start: 0, end: name.length }, '', person);
    // The lexicon counts a name once for each recogniser that finds it here.
    return [...detect(createScene({ text: name })), ...(party ? [party] : [])].flatMap((one) =>
      entitiesOf(name, [one]),
    );
  }, FEW_TEXTS);

/** The entities in a name that is not in the text, such as one from a consent file or from a field with no position. */
export const entitiesOfName = entitiesOfParty(false);
/** As `entitiesOfName`, for a file's metadata, which mostly names people. */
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
  const formulas = new Set<string>();
  for (const { rows } of document.tables ?? [])
    for (const { cells } of rows) for (const { formula } of cells) if (formula) formulas.add(formula);
  const literals = unique([...formulas].flatMap(formulaTexts)).join('\n');
  const inFormulas =
    literals && createScene({ text: literals }, undefined, { zone: ZONE.cell, languages: scene.languages });
  const entities = [
    ...found.entities,
    ...(inFormulas ? entitiesOf(inFormulas.text, findingsOf(inFormulas)) : []),
    ...(document.metadataNames ?? []).flatMap((name) => entitiesOfAuthor(name)),
    ...(document.users ?? []).flatMap(entitiesOfUser),
    ...[...scene.fields.unplacedParties].flatMap((name) => entitiesOfName(name)),
  ];
  const language = scene.unlistedLanguage();
  const trackers = unique(
    document.parts?.flatMap(({ fields: { key } }) => (key ? trackerOf(textAt(document, key)) : [])) ?? [],
  );
  return {
    ...found,
    entities: distinctEntities(entities),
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
    entities: distinctEntities([...found.entities, ...entitiesOf(document.text, added)]),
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

/** A document with all that can be worked out from its file alone. */
export interface Analysed {
  document: Document;
  extraction: Extraction;
  harvest: Harvest;
}
