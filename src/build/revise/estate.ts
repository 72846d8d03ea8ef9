import { buildLexicon, type Harvest, type Lexicon } from '../../anonymise/index.js';
import type { LexiconOptions } from '../../anonymise/lexicon/build.js';
import { DOMAINS } from '../../domains/index.js';
import { keyedId } from '../../model/ids.js';
import type { SourceDocument } from '../../model/private/document.js';
import { Amendments } from '../../review/decisions/amendments.js';
import { type Consent, organisationNames } from '../../rights/index.js';
import type { Crew, Lot } from '../crew/index.js';
import type { Cache, Outline } from '../read/cache.js';
import type { Exclusion, TakenFile } from '../read/index.js';
import type { Recipe } from '../recipe/index.js';
import { type Misfit, type StatedFile, StatedFiles } from '../recipe/stated-files.js';
import { revise } from './revisions.js';
import { type Hindsight, Sources, type StoredDocument } from './stored.js';

/** Of JSON in one job: enough to outweigh the hand-over, and little enough to share the work evenly. */
const LOT_LENGTH = 200_000;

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
  readonly stated: StatedFiles;
  readonly #cache: Cache;
  #sources?: Sources;
  #revised?: Map<string, Partial<StoredDocument['json']>>;

  constructor(
    files: readonly TakenFile[],
    cache: Cache,
    key: Uint8Array,
    readonly amendments = new Amendments(),
    stated: readonly StatedFile[] = [],
  ) {
    this.stated = new StatedFiles(stated, amendments.decisions);
    this.#cache = cache;
    for (const file of files) {
      if ('skipped' in file) this.skipped.push({ path: file.path, ...file.skipped });
      else this.#place(file, key);
    }
  }

  /** What another thread needs to open the documents of `lots`. */
  get hindsight(): Hindsight {
    return { decisions: this.amendments.decisions };
  }

  /** What the operator stated of files, and does not fit them. */
  misfits(): Misfit[] {
    this.#changes();
    return this.stated.misfits(this.entries.flatMap(({ path, container }) => (container ? [] : path)));
  }

  /** With what reviewers corrected. */
  source(entry: Entry): SourceDocument {
    return this.#opener().source(this.stored(entry));
  }

  harvest(entry: Entry): Harvest {
    const cached = JSON.parse(this.#part(entry, 'harvest'));
    return this.amendments.harvest(entry.hash, cached, () => this.#opener().asRead(this.stored(entry)));
  }

  stored({ file, position, holder, ...outline }: Entry): StoredDocument {
    const json = { ...this.#cache.json(file.hash, position), ...this.#changes().get(outline.id) };
    return { ...outline, holder: holder && { id: holder.id, path: holder.path }, json };
  }

  /** The entries in order, a job's worth at a time. */
  *lots(entries: readonly Entry[]): Iterable<Lot<StoredDocument>> {
    let [lot, length]: [StoredDocument[], number] = [[], 0];
    for (const entry of entries) {
      const stored = this.stored(entry);
      lot.push(stored);
      length += stored.json.document.length + stored.json.extraction.length;
      if (length < LOT_LENGTH) continue;
      yield { members: lot, weight: length / LOT_LENGTH };
      [lot, length] = [[], 0];
    }
    if (lot.length > 0) yield { members: lot, weight: 1 };
  }

  /** Learns from every document that was read, so a name seen only in a withheld one is still known. */
  lexicon(recipe: Recipe, consent: Consent | undefined): Lexicon {
    const harvests = this.amendments.taught(this.#harvests());
    return this.amendments.lexicon(buildLexicon(harvests, this.#lexiconOptions(recipe, consent)));
  }

  /** The same on one of the crew's threads, while the others screen. */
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

  #changes(): Map<string, Partial<StoredDocument['json']>> {
    this.#revised ??= revise(
      this.entries,
      (entry, part) => this.#cached(entry, part),
      this.stated.around(DOMAINS.revisions),
    );
    return this.#revised;
  }

  #part(entry: Entry, part: keyof StoredDocument['json']): string {
    return this.#changes().get(entry.id)?.[part] ?? this.#cached(entry, part);
  }

  #cached({ file, position }: Entry, part: keyof StoredDocument['json']): string {
    return this.#cache.unparsed(part, file.hash, position);
  }

  #opener(): Sources {
    this.#sources ??= new Sources(this.hindsight);
    return this.#sources;
  }

  *#harvests(): Iterable<{ path: string; harvest: Harvest }> {
    for (const entry of this.entries) yield { path: entry.path, harvest: this.harvest(entry) };
  }
}
