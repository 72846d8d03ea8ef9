import { createAnonymiser, type Hit, type Lexicon } from '../../anonymise/index.js';
import type { DeliveredDocument } from '../../model/delivered.js';
import type { DocumentNotes } from '../../review/decisions/notes.js';
import type { Parked } from '../../workspace/spool.js';
import type { Crew } from '../crew/index.js';
import type { Entry, Estate } from '../revise/estate.js';
import type { ScreeningTerms } from '../screen/clearance.js';
import { uniquePaths } from '../unique-paths.js';
import { type DeliveryFacts, type Pseudonymised, pseudonymiser } from './index.js';

export interface DeliveryOptions {
  key: Uint8Array;
  lexicon: Lexicon;
  /** The earlier batches' surrogates. New ones are added to it. */
  surrogates: Map<string, string>;
}

type Kept = Pick<Pseudonymised, 'parked' | 'path' | 'facts'>;

/** Takes documents through the wall, and keeps what comes out on disk. */
export class Delivery {
  readonly reissued: number;
  readonly #delivered = new Map<Entry, Kept>();
  readonly #estate: Estate;
  readonly #options: DeliveryOptions & { terms: ScreeningTerms };
  readonly #crew: Crew;
  readonly #unique = uniquePaths();
  #here?: ReturnType<typeof pseudonymiser>;

  constructor(
    estate: Estate,
    options: DeliveryOptions & { terms: ScreeningTerms },
    crew: Crew,
    private readonly onDelivered: (entry: Entry, notes: DocumentNotes) => void,
  ) {
    this.#estate = estate;
    this.#options = options;
    this.#crew = crew;
    // This issues every surrogate, here and once.
    this.reissued = createAnonymiser({ ...options, store: options.surrogates }).reissued;
  }

  /** Yields each entry, in order, with the known originals that still stand in it and the figures that changed. */
  async *addAll(entries: readonly Entry[]): AsyncIterable<[Entry, Hit[], changed: string[]]> {
    const run = this.#crew.shift('pseudonymise', this.#setup());
    let position = 0;
    for await (const result of this.#crew.inOrder(this.#estate.lots(entries), run)) {
      const entry = entries[position++] as Entry;
      this.#keep(entry, result);
      yield [entry, result.hits, result.changed];
    }
  }

  /** One document, on this thread. */
  add(entry: Entry): DeliveredDocument {
    this.#here ??= pseudonymiser(this.#setup());
    for (const result of this.#here.run([this.#estate.stored(entry)])) this.#keep(entry, result);
    return this.get(entry);
  }

  get(entry: Entry): DeliveredDocument {
    const { parked, path } = this.placeOf(entry);
    return { ...this.#crew.spool.get(parked), path };
  }

  /** For another thread. The parked document has its path from before equal ones were told apart. */
  placeOf(entry: Entry): { parked: Parked<DeliveredDocument>; path: string } {
    const { parked, path } = this.#find(entry);
    return { parked, path };
  }

  factsOf(entry: Entry): DeliveryFacts {
    return this.#crew.spool.get(this.#find(entry).facts);
  }

  #keep(entry: Entry, { parked, path: given, facts, notes }: Pseudonymised): void {
    const path = this.#unique(given);
    this.#delivered.set(entry, { parked, path, facts });
    this.onDelivered(entry, { ...notes, deliveredPath: path });
  }

  #find(entry: Entry): Kept {
    const found = this.#delivered.get(entry);
    if (!found) throw new Error(`${entry.id} was never delivered.`);
    return found;
  }

  #setup(): Parameters<typeof pseudonymiser>[0] {
    return { ...this.#options, hindsight: this.#estate.hindsight, spool: this.#crew.spool.handle };
  }
}

/** The originals that a first build of this estate would store. After a withdrawal, no other is kept. */
export function originalsNeeded(options: Pick<DeliveryOptions, 'key' | 'lexicon'>): Set<string> {
  const store = new Map<string, string>();
  createAnonymiser({ ...options, store });
  return new Set(store.keys());
}
