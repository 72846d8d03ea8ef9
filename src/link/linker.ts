import type { Catalogue } from '../model/catalogue.js';
import type { Link } from '../model/linkage.js';
import type { Duplicates } from './duplicates/index.js';
import type { Parties } from './parties/index.js';
import type { LinkStore } from './store/index.js';
import type { Placed } from './store/members.js';

/** How one domain's records belong together. It is given the records of all domains. */
export interface Linker {
  /** Among records whose type has `isIdentified`: sets that are one, the best reading first, and pairs that may be. */
  findCopies?(
    records: readonly Placed[],
    parties: Parties,
    store: LinkStore,
  ): { twins: Placed[][]; near: Placed[][] };
  /** Ids of documents, oldest first. Screening asks for these before anything is linked. */
  findThreads?(store: LinkStore): string[][];
  link?(context: LinkContext): FoundLinks;
}

export interface LinkContext {
  store: LinkStore;
  records: readonly Placed[];
  parties: Parties;
  duplicates: Duplicates;
}

/** Whatever is linked surely, threaded or put together becomes one case, and so stays on one side of the split. */
export interface FoundLinks {
  /** It is walked more than once. Where links are as many as rows, put them in a `StoredList`. */
  links?: Iterable<Link>;
  /** Ids of documents or records. */
  together?: Iterable<string[]>;
  /** Given the links as reviewed: the records that touch so many pieces of work that their links join no cases. */
  hubs?(links: Iterable<Link>): string[];
}

export interface Linkers extends Catalogue {
  linkers: readonly Linker[];
}
