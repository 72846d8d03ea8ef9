import { compareText, groupBy, unique } from '../../model/collections.js';
import { keyedId } from '../../model/ids.js';
import type { Party } from '../../model/linkage.js';
import type { TextField } from '../../model/records.js';
import { isRow, namesOn, type Placed } from '../input.js';
import { Directory, type Listing } from './directory.js';
import { aliasesIn, isTelling, keyOf, nameWords, scannedKey } from './names.js';
import { ownKeys } from './own.js';

/** The key of the organisation whose folder this is. No name folds to it. */
export const OWN = '(own)';

const SHORTEST_CUT_NAME = 12;

/** Two names that a reviewer says are one party's. */
export interface SameParty {
  text: string;
  into: string;
}

/** Who is who. Inside linking a party is the key of its name; only `list` gives ids. */
export class Parties {
  private readonly byKey = new Map<string, string>();
  private readonly byRow = new Map<string, string[]>();

  constructor(
    private readonly records: readonly Placed[],
    organisation: readonly string[],
    merges: readonly SameParty[] = [],
  ) {
    const listings = this.learnPapers(organisation);
    const rows = records.filter(isRow);
    const directory = new Directory(
      this.merge([...listings, ...this.learnBooks(rows, listings)], merges).filter(isOther),
    );
    for (const row of rows) this.byRow.set(row.id, this.readRow(row, directory));
  }

  named(name: TextField | undefined): string | undefined {
    return name && this.byKey.get(keyOf(nameWords(name.value)));
  }

  /** The parties of a whole document's record, other than the organisation. */
  counterpartiesOn(placed: Placed): string[] {
    const named = unique(namesOn(placed).map(({ name }) => this.named(name)));
    return named.flatMap((party) => (party && party !== OWN ? [party] : []));
  }

  /** The parties that a row may name: none, one, or lookalikes that its text cannot tell apart. */
  ofRow(id: string): string[] {
    return this.byRow.get(id) ?? [];
  }

  /** Settles an unclear row's party from a sure link. */
  adopt(row: string, party: string): void {
    if (this.ofRow(row).length !== 1) this.byRow.set(row, [party]);
  }

  list(key: Uint8Array): Party[] {
    const mentions = this.records.flatMap((placed) => {
      const { id } = placed;
      const ofRow = this.ofRow(id);
      const found = isRow(placed)
        ? [{ role: 'party', party: ofRow.length === 1 ? ofRow[0] : undefined }]
        : namesOn(placed).map(({ role, name }) => ({ role, party: this.named(name) }));
      return found.map((mention) => ({ ...mention, record: id }));
    });
    return [...groupBy(mentions, ({ party }) => party)]
      .map(([party, found]) => ({
        id: keyedId('party', key, party),
        own: party === OWN,
        mentions: found.map(({ record, role }) => ({ record, role })),
      }))
      .sort((a, b) => compareText(a.id, b.id));
  }

  private learnPapers(organisation: readonly string[]): Listing[] {
    const names = unique(
      this.records.flatMap((placed) => namesOn(placed).flatMap(({ name }) => name?.value ?? [])),
    );
    const own = ownKeys(organisation, this.records);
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
    const spellings = unique(rows.flatMap(({ record }) => record.party?.value ?? [])).map(nameWords);
    const strangers: Listing[] = [];
    for (const words of spellings) {
      const key = keyOf(words);
      if (this.byKey.has(key) || !isTelling(words)) continue;
      const [party, rival] = papers.findWhole(words);
      if (rival) continue;
      this.byKey.set(key, party ?? scannedKey(key));
      if (!party) strangers.push({ words, party: scannedKey(key) });
    }
    for (const [cut, party] of cutNames(strangers)) this.byKey.set(cut, party);
    return strangers.map(({ words, party }) => ({ words, party: this.byKey.get(keyOf(words)) ?? party }));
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

  private readRow({ record, type }: Placed, directory: Directory): string[] {
    const named = this.named(record.party);
    if (named && named !== OWN) return [named];
    for (const field of [record.party, type?.row?.partyHint?.(record), record.text]) {
      const found = field ? directory.find(field.value) : [];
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
