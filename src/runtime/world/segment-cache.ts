import { largest } from '../../model/collections.js';
import type { Segment } from '../../model/world.js';

/** So much text is held parsed beside the longest document, which a job on that document reads again and again. */
const MOST_LENGTH = 2_000_000;

interface Held {
  byPosition: Map<unknown, Segment>;
  length: number;
  /** All of its segments, once they have been asked for. */
  whole?: Segment[];
}

/** A world's parsed segments. Parsing is most of a read, so those of the documents that were read last are kept. */
export class SegmentCache {
  /** The document that was read last comes last. */
  readonly #documents = new Map<string, Held>();
  readonly #byId = new Map<string, Segment>();
  #length = 0;
  #longest = 0;
  #latest?: Held;

  byId(id: string): Segment | undefined {
    return this.#byId.get(id);
  }

  /** What is held of a document that is being read now. */
  of(document: string): Held {
    const held = this.#documents.get(document) ?? { byPosition: new Map(), length: 0 };
    if (held === this.#latest) return held;
    this.#latest = held;
    this.#documents.delete(document);
    this.#documents.set(document, held);
    return held;
  }

  add(held: Held, position: unknown, segment: Segment): Segment {
    held.byPosition.set(position, segment);
    held.length += segment.text.length;
    this.#byId.set(segment.id, segment);
    this.#length += segment.text.length;
    this.#longest = Math.max(this.#longest, held.length);
    if (this.#length > MOST_LENGTH + this.#longest) this.#dropOldest(held);
    return segment;
  }

  /** It frees more than it must, so that it need not run again for the next segment. */
  #dropOldest(kept: Held): void {
    for (const [document, held] of this.#documents) {
      if (held === kept || this.#length <= 0.8 * MOST_LENGTH + this.#longest) break;
      for (const { id } of held.byPosition.values()) this.#byId.delete(id);
      this.#length -= held.length;
      this.#documents.delete(document);
    }
    this.#longest = largest(Array.from(this.#documents.values(), ({ length }) => length));
  }
}
