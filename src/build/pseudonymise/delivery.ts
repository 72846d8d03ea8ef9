import type { DeliveredDocument } from '../../model/delivered.js';
import type { Entry } from '../../model/private/entry.js';
import type { Spool } from '../../workspace/spool.js';
import type { SpooledMap } from '../../workspace/spooled-map.js';
import type { DeliveryFacts, Replaced, Replacements } from './document.js';

/** The pseudonymised documents, which lie in the spool. A later stage may still withhold one. */
export class Delivery {
  constructor(
    private readonly spool: Spool,
    readonly documents: SpooledMap<Entry, Replaced>,
  ) {}

  get(entry: Entry): DeliveredDocument {
    const { document, path } = this.placeOf(entry);
    return { ...this.spool.view(document), path };
  }

  /** Where a job can load the document. Use this `path`, since the spooled one is from before equal paths were numbered. */
  placeOf(entry: Entry): Pick<Replaced, 'document' | 'path'> {
    const { document, path } = this.#find(entry);
    return { document, path };
  }

  factsOf(entry: Entry): DeliveryFacts {
    return this.spool.get(this.#find(entry).facts);
  }

  replacementsOf(entry: Entry): Replacements {
    return this.spool.view(this.#find(entry).replacements);
  }

  #find(entry: Entry): Replaced {
    const found = this.documents.get(entry);
    if (!found) throw new Error(`${entry.id} was never pseudonymised.`);
    return found;
  }
}
