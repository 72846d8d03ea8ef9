import { compareText, Tally } from '../../model/collections.js';
import type { ListedUser } from '../../model/private/document.js';
import { isCompactDate } from '../detect/figures.js';
import type { Reference } from '../detect/references.js';
import { pathScene, pathStems } from '../find/paths.js';
import { type Entity, entitiesOfName, type Harvest, harvestScene } from '../harvest.js';
import { isOrdinary, type Language } from '../words/dictionary.js';
import { inShape, tokenise, wordKeys } from '../words/tokens.js';
import { EstateCensus } from './census.js';
import { EstateFields } from './fields.js';
import { learnIdentifier, learnInitials, learnTags } from './identifiers.js';
import type { Lexicon } from './lexicon.js';
import { learnOwnName, learnOwnProducts } from './own-name.js';
import { addPhrase, isSkipped, type Phrase, type PhraseNode } from './phrases.js';
import { learnEntity, learnReference } from './teach.js';
import { learnUsers } from './users.js';
import { resolveVariants } from './variants.js';
import {
  firmsAmongAccounts,
  isForeignWord,
  isOverruledName,
  ordinaryTerms,
  settleNames,
} from './verdicts.js';

export interface LexiconOptions {
  /** The names of the organisation whose folder this is. */
  organisation: string[];
  alwaysReplace?: string[];
  neverReplace?: string[];
}

function addListed(root: PhraseNode, name: string, phrase: Phrase): void {
  const keys = tokenise(name).map(({ key }) => key);
  const kept = keys.filter((key) => !isSkipped(key));
  if (keys.length > 0) addPhrase(root, kept.length > 0 ? kept : keys, phrase);
}

function sortedValues<T>(map: Map<string, T>): T[] {
  return [...map].sort(([a], [b]) => compareText(a, b)).map(([, value]) => value);
}

/** The names of an estate's files and folders, and the languages in which they are read. */
export class FileNames {
  readonly stems = new Set<string>();
  readonly documentsIn = new Tally<Language>([['en', 0]]);

  add(path: string, { languages }: Harvest): void {
    for (const language of languages) this.documentsIn.add(language);
    for (const { start, end } of pathStems(path)) this.stems.add(path.slice(start, end));
  }

  get languages(): Language[] {
    return [...this.documentsIn.keys()].sort(compareText);
  }
}

export function* harvestStems(stems: Iterable<string>, languages: Language[]): Iterable<Harvest> {
  for (const stem of stems) yield harvestScene(pathScene(stem, languages));
}

/** Pools the harvests, in any order. `ofStems` are the harvests of file and folder names, if the caller has them already. */
export function buildLexicon(
  estate: Iterable<{ path: string; harvest: Harvest }>,
  options: LexiconOptions,
  ofStems?: Iterable<Harvest>,
): Lexicon {
  const entities = new Map<string, { entity: Entity; language: Language; count: number }>();
  const references = new Map<string, Reference>();
  const [tags, initials] = [new Set<string>(), new Set<string>()];
  const [accountCodes, fileNames] = [new Set<string>(), new FileNames()];
  const trackers = new Set<string>();
  const users = new Map<string, ListedUser>();
  const [census, fields] = [new EstateCensus(), new EstateFields()];
  const { stems, documentsIn } = fileNames;
  const poolEntity = (entity: Entity, language: Language): void => {
    const id = `${entity.vouched ? 0 : entity.modelled ? 1 : 2} ${entity.type} ${language} ${entity.text} ${entity.gender ?? ''}`;
    entities.set(id, { entity, language, count: (entities.get(id)?.count ?? 0) + 1 });
  };
  const pool = (harvest: Harvest, language: Language): void => {
    for (const entity of harvest.entities) poolEntity(entity, language);
    for (const reference of harvest.references) references.set(JSON.stringify(reference), reference);
    for (const tag of harvest.tags ?? []) tags.add(tag);
    for (const letters of harvest.initials ?? []) initials.add(letters);
    for (const user of harvest.users ?? []) users.set(JSON.stringify(user), user);
    for (const tracker of harvest.trackers ?? []) trackers.add(tracker);
    census.add(harvest.census);
    fields.add(harvest.fields ?? []);
    for (const code of harvest.accountCodes) accountCodes.add(code);
  };
  for (const { path, harvest } of estate) {
    pool(harvest, harvest.languages[0] ?? 'en');
    fileNames.add(path, harvest);
  }

  const lexicon: Lexicon = {
    languages: fileNames.languages,
    words: new Map(),
    ordinary: new Set(),
    partyFields: new Set(),
    variants: new Map(),
    phrases: {},
    followers: new Map(),
    numbers: new Map(),
    emails: new Set(),
    identifiers: {
      known: new Map(),
      plainHandles: new Set(),
      initials: new Map(),
      userTags: new Set(),
      trackers,
    },
    references: { cores: new Set(), prefixes: new Set(), dated: new Set(), joined: new Map() },
    accountCodes,
    never: {},
  };
  for (const harvest of ofStems ?? harvestStems(stems, lexicon.languages)) pool(harvest, 'en');
  for (const stem of stems) {
    // A file that is named by a long number is quoted by it.
    if (/^\d{7,}$/.test(stem) && !isCompactDate(stem) && !accountCodes.has(stem))
      references.set(stem, { runs: [stem], serial: 0, prefix: '' });
  }
  for (const [field, values] of fields.ofParties()) {
    lexicon.partyFields.add(field);
    for (const value of values) for (const entity of entitiesOfName(value)) poolEntity(entity, 'en');
  }
  for (const name of [...options.organisation, ...(options.alwaysReplace ?? [])]) {
    const found = entitiesOfName(name);
    const type = options.organisation.includes(name) ? 'ORG' : (found.at(-1)?.type ?? 'NAME');
    for (const entity of [...found, { type, text: name, vouched: true as const }]) poolEntity(entity, 'en');
    addListed(lexicon.phrases, name, { type: type === 'PERSON' ? type : 'ORG', anyCase: true, listed: true });
  }
  for (const name of options.neverReplace ?? [])
    addListed(lexicon.never, name, { type: 'NAME', anyCase: true });

  const weights = new Tally();
  const most = Math.max(...documentsIn.values());
  const mainLanguages = lexicon.languages.filter((language) => 2 * documentsIn.of(language) >= most);
  const firms = firmsAmongAccounts(census);
  for (const key of firms) poolEntity({ type: 'ORG', text: inShape(key, 'title'), vouched: true }, 'en');
  const proposals = sortedValues(entities)
    .filter(({ entity }) => !isForeignWord(entity.text, entity, mainLanguages))
    .sort((a, b) => b.count - a.count);
  lexicon.ordinary = ordinaryTerms(census, proposals, lexicon.languages);
  for (const { entity, language, count } of proposals) {
    if (isOverruledName(entity.text, entity, lexicon.ordinary)) continue;
    learnEntity(lexicon, entity, language);
    learnIdentifier(lexicon, entity, language);
    for (const key of wordKeys(entity.text)) weights.add(key, count);
  }
  for (const name of options.organisation) learnOwnName(lexicon, name, census.words.keys());
  learnTags(lexicon, tags);
  learnInitials(lexicon, initials, proposals, census);
  for (const reference of sortedValues(references)) learnReference(lexicon.references, reference);
  const strangeWords = [...census.words.keys()].filter((key) => key.length > 3 && !isOrdinary(key, []));
  resolveVariants(lexicon, strangeWords, weights);
  settleNames(lexicon, census, proposals);
  const links = proposals.flatMap(({ entity }) => (entity.type === 'URL' ? entity.text : []));
  for (const name of options.organisation) learnOwnProducts(lexicon, name, links, census);
  for (const known of firms.flatMap((key) => lexicon.words.get(key) ?? [])) known.party = 'account';
  learnUsers(lexicon, [...users.values()]);
  return lexicon;
}
