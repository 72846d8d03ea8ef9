import { withholdingReason, withoutHiddenRecords } from '../anonymise/index.js';
import { mergePay } from '../anonymise/pay/index.js';
import { type LinkInput, toLinkInput } from '../link/index.js';
import { groupBy } from '../model/collections.js';
import type { SourceDocument } from '../model/private/document.js';
import { type Consent, documentRefusal, organisationNames, screen } from '../rights/index.js';
import type { Parked } from '../workspace/spool.js';
import type { Crew } from './crew/index.js';
import type { Entry, Estate } from './estate.js';
import type { Exclusion } from './intake.js';
import type { LinkJob } from './linking.js';
import { type OnProgress, tracked } from './progress.js';
import type { Recipe } from './recipe.js';
import { GAP, WITHDRAWN } from './withdrawal/honour.js';
import type { Tombstones } from './withdrawal/tombstones.js';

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
    for (const entry of tracked(estate.entries, 'Screening documents', options.onProgress)) {
      const exclusion = selection.#judge(entry);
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
      options: { organisation: organisationNames(consent), key, rulings: this.#estate.amendments.links },
    };
  }

  #judge(entry: Entry): Exclusion | undefined {
    const { consent, recipe, tombstones } = this.#options;
    if (entry.format === GAP || tombstones.coversPath(entry.path)) return WITHDRAWN;
    const outer = entry.holder && this.excluded.get(entry.holder);
    if (outer?.cause === 'out-of-scope') return outer;
    const { status, reason = '' } = entry;
    if (status === 'unreadable' || status === 'unsupported') return { cause: status, reason };
    const original = this.#estate.source(entry);
    const refusal = documentRefusal(consent, original);
    if (refusal) return { cause: 'out-of-scope', reason: refusal };
    if (entry.container) return { cause: 'container', reason: reason || 'It only holds other documents.' };
    if (entry.empty) return { cause: 'empty', reason: reason || 'It holds no text.' };

    const { amendments } = this.#estate;
    const merged = mergePay(original);
    const source = 'withhold' in merged ? original : merged;
    this.#linkInputs.set(entry, this.#options.crew.spool.put(amendments.linkInput(linkInputOf(source))));
    const withheld = amendments.exclusionOf(entry.hash, entry.id);
    if (withheld) return withheld;
    const sensitivity = screen(consent, source);
    if (sensitivity) return { cause: 'sensitive', reason: `${sensitivity.category}: ${sensitivity.reason}` };
    if ('withhold' in merged) return { cause: 'pay', reason: merged.withhold };
    const language = withholdingReason(this.#estate.harvest(entry), recipe);
    if (language) return { cause: 'language', reason: language };
    return recipe.withholdPartial && status === 'partial' ? { cause: 'partly-read', reason } : undefined;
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

function linkInputOf(source: SourceDocument): LinkInput {
  return toLinkInput({ ...source, extraction: withoutHiddenRecords(source.document, source.extraction) });
}
