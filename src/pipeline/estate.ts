import { buildLexicon, type Harvest, type Lexicon } from '../anonymise/index.js';
import type { LexiconOptions } from '../anonymise/lexicon/build.js';
import { applyLessons, gatherLessons, type Lessons } from '../extract/index.js';
import type { Extraction } from '../model/extraction.js';
import { keyedId } from '../model/ids.js';
import type { SourceDocument } from '../model/private/document.js';
import { type Consent, organisationNames } from '../rights/index.js';
import type { Cache, Outline } from './cache.js';
import type { Crew } from './crew/index.js';
import type { Exclusion, TakenFile } from './intake.js';
import type { Recipe } from './recipe.js';
import { Amendments } from './review/amendments.js';

/** A document in its place. Its words stay in the cache. */
export interface Entry extends Omit<Outline, 'parent'> {
  id: string;
  holder?: Entry;
  file: { path: string; hash: string };
  position: number;
}

/** The estate's documents, loaded one at a time. Holders come before what they hold. */
export class Estate {
  readonly entries: Entry[] = [];
  /** Files that gave no document. */
  readonly skipped: (Exclusion & { path: string })[] = [];
  readonly #cache: Cache;
  #lessons?: Lessons;

  constructor(
    files: readonly TakenFile[],
    cache: Cache,
    key: Uint8Array,
    readonly amendments = new Amendments(),
  ) {
    this.#cache = cache;
    for (const file of files) {
      if ('skipped' in file) this.skipped.push({ path: file.path, ...file.skipped });
      else this.#place(file, key);
    }
  }

  /** With what reviewers corrected. */
  source(entry: Entry): SourceDocument {
    return this.amendments.source(this.#asRead(entry));
  }

  #asRead(entry: Entry): SourceDocument {
    const cached = this.#cache.get('document', entry.file.hash, entry.position);
    const document = { ...cached, path: entry.path, parent: entry.holder?.path };
    this.#lessons ??= gatherLessons(this.#extractions());
    const extraction = applyLessons(document, this.#extraction(entry), this.#lessons);
    return { id: entry.id, parentId: entry.holder?.id, document, extraction };
  }

  harvest(entry: Entry): Harvest {
    const cached = this.#cache.get('harvest', entry.file.hash, entry.position);
    return this.amendments.harvest(entry.hash, cached, () => this.#asRead(entry));
  }

  /** Learns from every document that was read, so a name seen only in a withheld one is still known. */
  lexicon(recipe: Recipe, consent: Consent | undefined): Lexicon {
    const harvests = this.amendments.taught(this.#harvests());
    return this.amendments.lexicon(buildLexicon(harvests, this.#lexiconOptions(recipe, consent)));
  }

  /** The same on one of the crew's threads, which leaves this one free to screen. */
  lexiconBy(crew: Crew, recipe: Recipe, consent: Consent): Promise<Lexicon> {
    const harvests = Array.from(this.amendments.taught(this.#harvests()), (harvest) =>
      crew.spool.put(harvest),
    );
    const learn = crew.shift('lexicon', crew.spool.handle);
    const learnt = learn({ harvests, options: this.#lexiconOptions(recipe, consent) });
    const ruled = learnt.then((lexicon) => this.amendments.lexicon(lexicon));
    // It is awaited only after screening, which may fail first.
    ruled.catch(() => {});
    return ruled;
  }

  #lexiconOptions(recipe: Recipe, consent: Consent | undefined): LexiconOptions {
    const signers = consent ? [consent.grantor, ...(consent.contributors ?? [])] : [];
    return {
      organisation: consent ? organisationNames(consent) : [],
      alwaysReplace: [
        ...recipe.alwaysReplace,
        ...(consent?.always_replace ?? []),
        ...signers.map(({ name }) => name),
      ],
      neverReplace: [...recipe.neverReplace, ...(consent?.never_replace ?? [])],
    };
  }

  #place(file: Entry['file'], key: Uint8Array): void {
    const byInnerPath = new Map<string | undefined, Entry>();
    for (const [position, { parent, ...outline }] of this.#cache.all('outline', file.hash).entries()) {
      const path = outline.path ? `${file.path}/${outline.path}` : file.path;
      const id = keyedId('doc', key, path);
      const entry = { ...outline, id, path, holder: byInnerPath.get(parent), file, position };
      byInnerPath.set(outline.path, entry);
      this.entries.push(entry);
    }
  }

  #extraction(entry: Entry): Extraction {
    return this.#cache.get('extraction', entry.file.hash, entry.position);
  }

  /** Copies of one document are one piece of evidence. */
  *#extractions(): Iterable<Extraction> {
    const seen = new Set<string>();
    for (const entry of this.entries) {
      if (!seen.has(entry.hash)) yield this.#extraction(entry);
      seen.add(entry.hash);
    }
  }

  *#harvests(): Iterable<{ path: string; harvest: Harvest }> {
    for (const entry of this.entries) yield { path: entry.path, harvest: this.harvest(entry) };
  }
}
