import type { LinkInput } from '../../link/index.js';
import { groupBy } from '../../model/collections.js';
import { type Consent, organisationNames } from '../../rights/index.js';
import { GAP, UNCOVERED, WITHDRAWN } from '../../rights/withdrawal/honour.js';
import type { Tombstones } from '../../rights/withdrawal/tombstones.js';
import type { Parked } from '../../workspace/spool.js';
import type { Crew } from '../crew/index.js';
import type { LinkJob } from '../link/index.js';
import type { OnProgress } from '../progress.js';
import type { Exclusion } from '../read/index.js';
import type { Recipe } from '../recipe/index.js';
import type { Entry, Estate } from '../revise/estate.js';
import type { Screened } from './index.js';

export interface SelectionOptions {
  consent: Consent;
  recipe: Recipe;
  key: Uint8Array;
  tombstones: Tombstones;
  crew: Crew;
  onProgress?: OnProgress;
}

/** Which of an estate's documents may be delivered, and why the others may not. */
export class Selection {
  readonly excluded = new Map<Entry, Exclusion>();
  /** Each document that is withheld only because of a sensitive one, with that one. */
  readonly companions = new Map<Entry, Entry>();
  readonly #estate: Estate;
  readonly #options: SelectionOptions;
  readonly #linkInputs = new Map<Entry, Parked<LinkInput>>();

  private constructor(estate: Estate, options: SelectionOptions) {
    this.#estate = estate;
    this.#options = options;
  }

  static async of(estate: Estate, options: SelectionOptions): Promise<Selection> {
    const selection = new Selection(estate, options);
    const sensitive: Entry[] = [];
    const screened = await selection.#screen(estate.entries.filter((entry) => !selection.#unopened(entry)));
    for (const entry of estate.entries) {
      const outer = entry.holder && selection.excluded.get(entry.holder);
      const { exclusion, linkInput }: Screened =
        outer?.cause === 'out-of-scope' && !selection.#isWithdrawn(entry)
          ? { exclusion: outer }
          : (screened.get(entry) ?? { exclusion: selection.#unopened(entry) });
      if (linkInput) selection.#linkInputs.set(entry, linkInput);
      if (exclusion) selection.excluded.set(entry, exclusion);
      if (exclusion?.cause === 'sensitive' || exclusion?.cause === 'reviewer') sensitive.push(entry);
    }
    if (sensitive.length > 0) await selection.#withholdAround(sensitive);
    return selection;
  }

  get kept(): Entry[] {
    return this.#estate.entries.filter((entry) => !this.excluded.has(entry));
  }

  /** The nearest message that holds it and is itself delivered. An archive in between is passed over. */
  parentOf(entry: Entry): Entry | undefined {
    let { holder } = entry;
    while (holder && this.excluded.has(holder)) holder = holder.holder;
    return holder;
  }

  /** What no written half holds is not delivered. */
  excludeUnshipped(shipped: ReadonlySet<string>): void {
    const reason =
      'It joins the two sides of the split, or belongs to a half that the consent does not allow.';
    const exclusion: Exclusion = { cause: 'split', reason };
    for (const entry of this.kept) if (!shipped.has(entry.id)) this.excluded.set(entry, exclusion);
  }

  restoreUnshipped(): void {
    for (const [entry, { cause }] of this.excluded) if (cause === 'split') this.excluded.delete(entry);
  }

  /** What linking the kept documents takes. */
  linkJob(): LinkJob {
    return this.#linkJob(
      this.kept.flatMap((entry) => {
        const parked = this.#linkInputs.get(entry);
        return parked ? [{ parked, parentId: this.parentOf(entry)?.id }] : [];
      }),
    );
  }

  #linkJob(inputs: LinkJob['inputs']): LinkJob {
    const { consent, key } = this.#options;
    return {
      inputs,
      options: {
        organisation: organisationNames(consent),
        key,
        rulings: this.#estate.amendments.links,
        merges: this.#estate.amendments.merges,
      },
    };
  }

  #isWithdrawn({ format, path }: Entry): boolean {
    return format === GAP || this.#options.tombstones.coversPath(path);
  }

  /** Why it is left out before anything looks at its words. */
  #unopened(entry: Entry): Exclusion | undefined {
    if (this.#isWithdrawn(entry)) return WITHDRAWN;
    const { status, reason = '' } = entry;
    if (entry.format === UNCOVERED) return { cause: 'out-of-scope', reason };
    return status === 'unreadable' || status === 'unsupported' ? { cause: status, reason } : undefined;
  }

  async #screen(entries: readonly Entry[]): Promise<Map<Entry, Screened>> {
    const { consent, recipe, crew, onProgress } = this.#options;
    const screened = new Map<Entry, Screened>();
    const report = (): void =>
      onProgress?.({ stage: 'Screening documents', done: screened.size, total: entries.length });
    report();
    const { hindsight } = this.#estate;
    const run = crew.shift('screen', { consent, recipe, hindsight, spool: crew.spool.handle });
    for await (const result of crew.inOrder(this.#estate.lots(entries), run)) {
      screened.set(entries[screened.size] as Entry, result);
      report();
    }
    return screened;
  }

  /**
   * A sensitive document takes its copies and their threads with it, and then every attachment and copy
   * of those. It stops there, or terms attached to every message would take the whole mailbox.
   */
  async #withholdAround(sensitive: readonly Entry[]): Promise<void> {
    const { entries } = this.#estate;
    const byId = new Map(entries.map((entry) => [entry.id, entry]));
    const membersOf = (sets: string[][]): ((entry: Entry) => Entry[]) => {
      const setsById = groupBy(
        sets.flatMap((set) => set.map((id) => ({ id, set }))),
        ({ id }) => id,
      );
      return (entry) =>
        (setsById.get(entry.id) ?? []).flatMap(({ set }) => set.flatMap((id) => byId.get(id) ?? []));
    };
    const { crew } = this.#options;
    const all = Array.from(this.#linkInputs.values(), (parked) => ({ parked }));
    const linkage = await crew.shift('link', crew.spool.handle)(this.#linkJob(all));
    const copies = membersOf(linkage.duplicates.map((set) => set.documents));
    const thread = membersOf(linkage.threads);
    const heldBy = groupBy(entries, (entry) => entry.holder);
    const held = (entry: Entry): Entry[] => heldBy.get(entry) ?? [];

    const origins = new Map(sensitive.map((entry) => [entry, entry]));
    const spread = (next: (entry: Entry) => Entry[]): void => {
      // A Map visits what is added while it is walked, so each step runs until nothing is new.
      for (const [entry, origin] of origins) {
        for (const other of next(entry)) if (!origins.has(other)) origins.set(other, origin);
      }
    };
    spread((entry) => [...copies(entry), ...thread(entry), ...holdingMessage(entry)]);
    spread((entry) => [...copies(entry), ...held(entry)]);
    for (const [entry, origin] of origins) {
      if (this.excluded.has(entry)) continue;
      const reason = `It is a copy of ${origin.path}, or in one thread with it.`;
      this.excluded.set(entry, { cause: 'sensitive-thread', reason });
      this.companions.set(entry, origin);
    }
  }
}

function holdingMessage(entry: Entry): Entry[] {
  let { holder } = entry;
  while (holder?.container) holder = holder.holder;
  return holder ? [holder] : [];
}
