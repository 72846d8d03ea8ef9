import { compareText, flatMapped, obtained, remembering, unique } from '../../model/collections.js';
import { keyedId } from '../../model/ids.js';
import type { Party } from '../../model/linkage.js';
import type { TextField } from '../../model/records.js';
import { isRow, namesOn } from '../input.js';
import type { LinkStore } from '../store/index.js';
import type { Placed } from '../store/members.js';
import { Directory, type Listing } from './directory.js';
import { aliasesIn, isTelling, keyOf, nameWords, scannedKey } from './names.js';
import { ownKeys } from './own.js';

/** The key of the organisation whose folder this is. No name folds to it. */
export const OWN = '(own)';

const SHORTEST_CUT_NAME = 12;
const RECENT_TEXTS = 5000;
const NOBODY: readonly string[] = [];

/** Two names that a reviewer says are one party's. */
export interface SameParty {
  text: string;
  into: string;
}

/** Resolves names to parties. Inside linking a party is the key of its name, and only `list` gives ids. */
export class Parties {
  private readonly byKey = new Map<string, string>();
  private readonly records: readonly Placed[];
  /** The parties of each row, at the row's number in the store. */
  private readonly byRow: (readonly string[])[];
  private readonly keys = new Map<string, string>();
  private readonly lists = new Map<string, readonly string[]>();

  constructor(store: LinkStore, organisation: readonly string[], merges: readonly SameParty[] = []) {
    this.records = store.records;
    this.byRow = store.members.map(() => NOBODY);
    const listings = this.learnPapers(organisation);
    const rows = this.records.filter(isRow);
    const directory = new Directory(
      this.merge([...listings, ...this.learnBooks(rows, listings)], merges).filter(isOther),
    );
    // The lines of an entry repeat their text, and a book repeats its accounts' names.
    const find = remembering((text) => directory.find(text), RECENT_TEXTS);
    for (const row of rows) this.byRow[row.n] = this.shared(this.readRow(row, find));
  }

  named(name: TextField | undefined): string | undefined {
    return name && this.byKey.get(this.keyOfName(name.value));
  }

  /** The parties of a whole document's record, other than the organisation. */
  counterpartiesOn(placed: Placed): readonly string[] {
    return this.others(namesOn(placed).flatMap(({ name }) => this.named(name) || []));
  }

  /** The parties that any of the rows may name, other than the organisation. */
  counterpartiesIn(rows: readonly Placed[]): readonly string[] {
    return this.others(rows.flatMap((row) => this.ofRow(row)));
  }

  /** The parties that a row may name: none, one, or lookalikes that its text cannot tell apart. */
  ofRow({ n }: Placed): readonly string[] {
    return this.byRow[n] ?? NOBODY;
  }

  /** Settles an unclear row's party from a sure link. */
  adopt(row: Placed, party: string): void {
    if (this.ofRow(row).length !== 1) this.byRow[row.n] = this.shared([party]);
  }

  list(key: Uint8Array): Iterable<Party> {
    const mentioned = new Map<string, { id: string; own: boolean; records: string[]; roles: string[] }>();
    const mention = (party: string | undefined, record: string, role: string): void => {
      if (party === undefined) return;
      const found = obtained(mentioned, party, () => ({
        id: keyedId('party', key, party),
        own: party === OWN,
        records: [],
        roles: [],
      }));
      found.records.push(record);
      found.roles.push(role);
    };
    for (const placed of this.records) {
      const [party, rival] = this.ofRow(placed);
      if (isRow(placed)) mention(rival === undefined ? party : undefined, placed.id, 'party');
      else for (const { role, name } of namesOn(placed)) mention(this.named(name), placed.id, role);
    }
    return flatMapped(
      [...mentioned.values()].sort((a, b) => compareText(a.id, b.id)),
      ({ id, own, records, roles }) => [
        { id, own, mentions: records.map((record, at) => ({ record, role: roles[at] ?? '' })) },
      ],
    );
  }

  private keyOfName(name: string): string {
    return obtained(this.keys, name, () => keyOf(nameWords(name)));
  }

  private others(parties: readonly string[]): readonly string[] {
    return this.shared(unique(parties).filter((party) => party !== OWN));
  }

  /** All records that name the same parties share one list of them, to save memory. */
  private shared(parties: readonly string[]): readonly string[] {
    if (parties.length === 0) return NOBODY;
    return obtained(this.lists, parties.join('\n'), () => parties.slice());
  }

  private learnPapers(organisation: readonly string[]): Listing[] {
    const names = unique(
      flatMapped(this.records, (placed) => namesOn(placed).flatMap(({ name }) => name?.value ?? [])),
    );
    const own = ownKeys(organisation, this.records, (name) => this.keyOfName(name));
    for (const key of own) this.byKey.set(key, OWN);
    const ownScans = new Set([...own].map(scannedKey));
    return names.flatMap((name) => {
      const words = nameWords(name);
      if (words.length === 0) return [];
      const scan = scannedKey(keyOf(words));
      const party = ownScans.has(scan) ? OWN : scan;
      this.byKey.set(keyOf(words), party);
      const turned: Listing[] =
        words.length === 2 ? [{ words: words.toReversed(), party, turned: true }] : [];
      return [...[words, ...aliasesIn(name)].map((variant) => ({ words: variant, party })), ...turned];
    });
  }

  /** A name in a party column is a party of the papers, a longer such name cut short, or a party of its own. */
  private learnBooks(rows: readonly Placed[], ofPapers: Listing[]): Listing[] {
    const papers = new Directory(ofPapers);
    const spellings = unique(flatMapped(rows, ({ record: { party } }) => (party ? [party.value] : []))).map(
      nameWords,
    );
    const unmatched: Listing[] = [];
    for (const words of spellings) {
      const key = keyOf(words);
      if (this.byKey.has(key) || !isTelling(words)) continue;
      const [party, rival] = papers.findWhole(words);
      if (rival) continue;
      this.byKey.set(key, party ?? scannedKey(key));
      if (!party) unmatched.push({ words, party: scannedKey(key) });
    }
    for (const [cut, party] of cutNames(unmatched)) this.byKey.set(cut, party);
    return unmatched.map(({ words, party }) => ({ words, party: this.byKey.get(keyOf(words)) ?? party }));
  }

  /** Makes one party of each pair, under every spelling that either has. */
  private merge(listings: Listing[], merges: readonly SameParty[]): Listing[] {
    const known = [...listings];
    for (const { text, into } of merges) {
      const directory = new Directory(known);
      const pair = [text, into].map(nameWords).map((words) => {
        const [found, rival] = directory.findWhole(words);
        const party = this.byKey.get(keyOf(words)) ?? (rival ? undefined : found) ?? scannedKey(keyOf(words));
        this.byKey.set(keyOf(words), party);
        return { words, party };
      });
      const parties = pair.map(({ party }) => party);
      const kept = parties.includes(OWN) ? OWN : (parties[1] ?? '');
      for (const [key, party] of this.byKey) if (parties.includes(party)) this.byKey.set(key, kept);
      known.push(...pair);
      for (const listing of known) if (parties.includes(listing.party)) listing.party = kept;
    }
    return known;
  }

  private readRow({ record, type }: Placed, find: (text: string) => string[]): string[] {
    const named = this.named(record.party);
    if (named && named !== OWN) return [named];
    for (const field of [record.party, type?.row?.partyHint?.(record), record.text]) {
      const found = field ? find(field.value) : [];
      if (found.length > 0) return found;
    }
    return named ? [named] : [];
  }
}

/** The keys of names that break off inside a word of just one longer name, each with that name's party. */
function cutNames(listings: Listing[]): [string, string][] {
  const sorted = listings
    .map((listing) => ({ ...listing, key: keyOf(listing.words) }))
    .sort((a, b) => compareText(a.key, b.key));
  return sorted.flatMap(({ key }, position): [string, string][] => {
    const [longer, rival] = sorted
      .slice(position + 1, position + 3)
      .filter((other) => other.key.startsWith(key));
    if (!longer || rival || key.length < SHORTEST_CUT_NAME) return [];
    const endsWord = longer.words.some((_, count) => keyOf(longer.words.slice(0, count)) === key);
    return endsWord ? [] : [[key, longer.party]];
  });
}

function isOther({ party }: Listing): boolean {
  return party !== OWN;
}
