import { z } from 'zod';
import type { Lexicon } from '../../anonymise/index.js';
import { groupBy } from '../../model/collections.js';
import { InputError } from '../../model/errors.js';
import type { Entry } from '../../model/private/entry.js';
import { keepTaught } from './forgetting.js';
import { GAP, honour } from './honour.js';
import type { Store, StoredEstate } from './store.js';
import { surveyPerson } from './survey.js';

export type Subject = { person: string } | { path: string };

export interface Purge {
  /** Documents that are gone, and books that lost lines. */
  whole: number;
  trimmed: number;
  /** A part of the name is also someone else's, or an ordinary word, and stays where it stands alone. */
  sharedName: boolean;
}

type OnProgress = (progress: { stage: string; done?: number; total?: number }) => void;

/** The contents that the last batch withheld only because of the document `sensitive`. */
const companionsSchema = z.array(z.object({ hash: z.string(), sensitive: z.string() }));

/** Takes a person or some documents out of the store for good, and revokes the batches that delivered them. */
export function purge(store: Store, subject: Subject, onProgress?: OnProgress): Purge {
  const { workspace, cache, tombstones } = store;
  const estate = store.estateOf(workspace.history.files());
  onProgress?.({ stage: 'Finding what to withdraw' });
  const lexicon = estate.lexicon();
  const { isNew, sharedName } = addTombstone(store, estate, lexicon, subject);
  for (const { path, hash } of estate.entries) if (tombstones.matchesGlob(path)) tombstones.addContent(hash);

  const result = workspace.transaction(() => {
    const changes: Changes = new Map();
    rewriteCache(store, changes, onProgress);
    const changeOf = ({ file, position, path, format }: Entry): Change | undefined =>
      format !== GAP && tombstones.coversPath(path) ? 'whole' : changes.get(file.hash)?.[position];
    // With a sensitive message gone, nothing would hold back the rest of its thread, so that goes too.
    const ids = new Set(estate.entries.filter(changeOf).map(({ id }) => id));
    const companions = workspace.state('companions', companionsSchema) ?? [];
    const orphans = companions.filter(({ sensitive }) => ids.has(sensitive));
    for (const { hash } of orphans) tombstones.addContent(hash);
    if (orphans.length > 0) rewriteCache(store, changes, onProgress);
    const changed = groupBy(estate.entries, changeOf);
    const wholly = new Set(changed.get('whole')?.map(({ id }) => id));
    const expertWork = store.forgetExpertWork(estate.entries, wholly);
    if (isNew && changed.size === 0 && changes.size === 0 && !expertWork.found) {
      throw new InputError(
        'No document that a batch has read matches, so nothing was withdrawn. Check the spelling.',
      );
    }
    const roots = estate.entries.filter(({ holder }) => !holder);
    for (const [hash, copies] of groupBy(roots, ({ file }) => file.hash)) {
      const gone = copies.filter((copy) => changeOf(copy) === 'whole');
      for (const { file } of gone) workspace.history.forgetFile(file);
      // A copy that only lay in the person's folder does not take the one that is filed elsewhere.
      if (gone.length < copies.length) continue;
      tombstones.addContent(hash);
      cache.remove(hash);
    }
    tombstones.save(workspace);
    workspace.setSurrogates([...workspace.surrogates()].filter(([original]) => !tombstones.names(original)));
    keepTaught(store, lexicon, workspace.history.files());
    workspace.setState('sweep', true);
    const documents = [...[...changed.values()].flat().map(({ id }) => id), ...expertWork.documents];
    store.revoke(workspace.history.appearances(documents));
    return {
      whole: changed.get('whole')?.length ?? 0,
      trimmed: changed.get('trimmed')?.length ?? 0,
    };
  });
  store.clearTraces('person' in subject ? subject.person : undefined);
  return { ...result, sharedName };
}

function addTombstone(
  { tombstones }: Store,
  estate: StoredEstate,
  lexicon: Lexicon,
  subject: Subject,
): { isNew: boolean; sharedName: boolean } {
  if ('path' in subject) return { isNew: tombstones.addGlob(subject.path), sharedName: false };
  const { person, shared } = surveyPerson(subject.person, { estate, lexicon, digest: tombstones.digest });
  return { isNew: tombstones.addPerson(person), sharedName: shared };
}

type Change = 'whole' | 'trimmed';

/** For each file that changed, what happened to each of its documents. */
type Changes = Map<string, (Change | undefined)[]>;

function rewriteCache(store: Store, changes: Changes, onProgress?: OnProgress): void {
  const { cache, tombstones } = store;
  const files = cache.files();
  for (const [done, hash] of files.entries()) {
    onProgress?.({ stage: 'Purging the cache', done, total: files.length });
    const before = store.results(hash);
    const after = honour(store, before);
    if (after.every((result, position) => result === before[position])) continue;
    const left = new Set(after.map(({ document }) => document.path));
    for (const [position, { document }] of before.entries()) {
      const wentByItself =
        after[position]?.document.format === GAP &&
        document.parent !== undefined &&
        left.has(document.parent);
      // So a copy in a later mail stays out, however it is read by then.
      if (wentByItself && tombstones.names(document.text)) tombstones.addContent(document.hash);
    }
    // A changed document was analysed alone and without a name model. For a file of one document that is a valid
    // analysis, and is stamped as such. An empty stamp makes the next build analyse any other file again.
    store.replace(hash, after, { analysis: after.length === 1 ? store.analysis : '' });
    const changeAt = ({ document }: (typeof after)[number], position: number): Change | undefined => {
      const was = before[position]?.document;
      if (document.format === GAP && was?.format !== GAP) return 'whole';
      return document.text === was?.text ? changes.get(hash)?.[position] : 'trimmed';
    };
    changes.set(hash, after.map(changeAt));
  }
}
