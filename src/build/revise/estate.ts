import type { Harvest } from '../../anonymise/index.js';
import { DOMAINS } from '../../domains/index.js';
import { keyedId } from '../../model/ids.js';
import { fromJson, toJson, viewJson } from '../../model/packed.js';
import type { SourceDocument } from '../../model/private/document.js';
import type { CachedFile, Entry } from '../../model/private/entry.js';
import type { Spool } from '../../workspace/spool.js';
import { SpooledMap } from '../../workspace/spooled-map.js';
import type { KeptJobs } from '../executors/kept.js';
import type { Cache } from '../read/cache.js';
import type { TakenFile } from '../read/index.js';
import { type Misfit, type StatedFile, StatedFiles } from '../recipe/stated-files.js';
import type { Exclusion } from '../scope/files.js';
import type { Amendments } from './amendments.js';
import { applyRevisions, type ChangedParts, jsonOf } from './revisions.js';
import { type StoredDocument, sourceOf, viewOf } from './stored.js';

type Parts = StoredDocument['json'];

interface Readings {
  taken: readonly TakenFile[];
  cache: Cache;
  key: Uint8Array;
  recipe?: { files: readonly StatedFile[] };
  amendments?: Amendments;
  /** Keeps what the revisions change on disk. In a firm's books they change most papers. */
  spool?: Spool;
  kept?: KeptJobs;
}

interface Revisions {
  /** By document id, the parts that differ from the cache. */
  revised: Map<string, ChangedParts>;
  unmet: StatedFiles['unmet'];
}

export function revise(readings: Readings): { estate: Estate } {
  return { estate: new Estate(readings) };
}

/** The estate's documents as revised and corrected, loaded one at a time. Holders come before what they hold. */
export class Estate {
  readonly entries: readonly Entry[];
  /** Files that gave no document. */
  readonly skipped: readonly (Exclusion & { path: string })[];
  readonly stated: StatedFiles;
  readonly amendments?: Amendments;
  readonly #cache: Cache;
  readonly #spool?: Spool;
  readonly #revised: Map<string, ChangedParts> | SpooledMap<string, ChangedParts>;
  readonly #corrected = new Map<string, Parts>();

  constructor({ taken, cache, key, recipe, amendments, spool, kept }: Readings) {
    this.#spool = spool;
    this.#cache = cache;
    this.amendments = amendments;
    this.stated = new StatedFiles(recipe?.files ?? [], amendments?.decisions ?? []);
    this.skipped = taken.flatMap((file) => ('skipped' in file ? { path: file.path, ...file.skipped } : []));
    this.entries = taken.flatMap((file) => ('skipped' in file ? [] : entriesOf(file, cache, key)));
    const cached = ({ file, position }: Entry, part: keyof Parts): string =>
      cache.unparsed(part, file.hash, position);
    const applied = (): Revisions => {
      const revised = applyRevisions(this.entries, { cached, spool }, this.stated.around(DOMAINS.revisions));
      return { revised, unmet: this.stated.unmet };
    };
    const { revised, unmet } = kept?.runHere('revisions', this.#revisionInputs(), applied) ?? applied();
    this.stated.unmet = unmet;
    this.#revised = spool ? new SpooledMap(spool) : new Map();
    for (const entry of this.entries) {
      const changed = revised.get(entry.id);
      if (changed) this.#revised.set(entry.id, changed);
      const corrected = amendments?.correct(entry.hash, () => {
        const stored = this.stored(entry);
        return { source: sourceOf(stored), harvest: fromJson<Harvest>(stored.json.harvest) };
      });
      if (!corrected) continue;
      this.#corrected.set(entry.id, {
        document: toJson(corrected.source.document),
        extraction: toJson(corrected.source.extraction),
        harvest: toJson(corrected.harvest),
      });
    }
  }

  /** What the operator stated of files, and does not fit them. */
  misfits(): Misfit[] {
    return this.stated.misfits(this.entries.flatMap(({ path, container }) => (container ? [] : path)));
  }

  /** Its long lists stay packed. */
  source(entry: Entry): SourceDocument {
    return viewOf(this.stored(entry));
  }

  harvest(entry: Entry): Harvest {
    return viewJson(this.#part(entry, 'harvest'));
  }

  stored(entry: Entry): StoredDocument {
    const { file, position, holder, ...outline } = entry;
    const changed = this.#revised.get(entry.id);
    const part = (name: keyof Parts): string => this.#part(entry, name, changed);
    const json =
      changed || this.#corrected.has(entry.id)
        ? { harvest: part('harvest'), extraction: part('extraction'), document: part('document') }
        : this.#cache.json(file.hash, position);
    return { ...outline, holder: holder && { id: holder.id, path: holder.path }, json };
  }

  /** The document as it was read from its file, if a revision has since changed it. */
  unrevised(entry: Entry): Parts | undefined {
    return this.#revised.get(entry.id) ? this.#cache.json(entry.file.hash, entry.position) : undefined;
  }

  #part(entry: Entry, name: keyof Parts, revised = this.#revised.get(entry.id)): string {
    const changed = this.#corrected.get(entry.id)?.[name] ?? jsonOf(revised?.[name], this.#spool);
    return changed ?? this.#cache.unparsed(name, entry.file.hash, entry.position);
  }

  /** Lists all that the revisions can read, so that their stored result is reused only while none of it has changed. */
  *#revisionInputs(): Iterable<unknown> {
    yield this.stated.entries;
    for (const { id, path, hash, format, container, holder, file, position } of this.entries) {
      yield JSON.stringify([id, path, hash, format, container, holder?.path]);
      yield* Object.values(this.#cache.json(file.hash, position));
    }
  }
}

function entriesOf(file: CachedFile, cache: Cache, key: Uint8Array): Entry[] {
  const byInnerPath = new Map<string | undefined, Entry>();
  return cache.all('outline', file.hash).map((outline, position) => {
    const path = outline.path ? `${file.path}/${outline.path}` : file.path;
    const { format, status, reason, container, empty } = outline;
    // An estate may have a million entries, so each has one fixed shape and shares the texts that it can.
    const entry = {
      id: keyedId('doc', key, path),
      path,
      hash: outline.hash === file.hash ? file.hash : outline.hash,
      format,
      status,
      reason,
      container,
      empty,
      holder: byInnerPath.get(outline.parent),
      file,
      position,
    };
    byInnerPath.set(outline.path, entry);
    return entry;
  });
}
