import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Lexicon } from '../../anonymise/index.js';
import {
  type BuildResult,
  companionsSchema,
  runBatch,
  type Settings,
  settingsSchema,
} from '../../build/build.js';
import { Output } from '../../build/output/index.js';
import { revoke } from '../../build/output/revocations.js';
import { type ExecutorFor, type Session, withSession } from '../../build/output/session.js';
import { explained } from '../../build/output/system-errors.js';
import { type OnProgress, tracked } from '../../build/progress.js';
import { cachedResults, withOutline } from '../../build/read/cache.js';
import { loadRecipe } from '../../build/recipe/index.js';
import type { Estate } from '../../build/revise/estate.js';
import { assertFolder, consentFor, consentIfInForce } from '../../build/scope/index.js';
import { groupBy } from '../../model/collections.js';
import { DeskworkError, InputError } from '../../model/errors.js';
import { queuesOf } from '../../pack/lineage.js';
import type { Revocations } from '../../pack/revocations.js';
import { documentsReenacted, forgetDeskWork } from '../../review/reenact/withdrawal.js';
import { WORKSPACE_FILE } from '../../workspace/index.js';
import { clearTraces, estateOf, keepTaught } from './forgetting.js';
import { GAP, honour } from './honour.js';
import { surveyPerson } from './survey.js';

export type Subject = { person: string } | { path: string };

export interface Purge {
  /** Documents that are gone, and books that lost lines. */
  whole: number;
  trimmed: number;
  /** A part of the name is also someone else's, or an ordinary word, and stays where it stands alone. */
  sharedName: boolean;
  revocations: Revocations;
  revocationsFile: string;
}

/** Forgets a person or some documents, then builds again without them. The forgetting holds even if that fails. */
export async function withdrawOn(
  executorFor: ExecutorFor,
  directory: string,
  subject: Subject,
  onProgress?: OnProgress,
): Promise<Purge & { rebuilt: BuildResult }> {
  const output = new Output(directory);
  const noBatch = new InputError(`${directory} holds no batch. Give the folder that was a build's --out.`);
  if (!existsSync(join(output.private, WORKSPACE_FILE))) throw noBatch;
  return withSession(output, undefined, async (session) => {
    const settings = session.workspace.state('settings', settingsSchema);
    if (!settings) throw noBatch;
    const purged = purge(session, settings, subject, onProgress);
    try {
      assertFolder(settings.folder);
      const recipe = loadRecipe(settings.pipeline);
      const consent = consentFor(settings.consent, recipe);
      return {
        ...purged,
        rebuilt: await runBatch(session, { settings, consent, recipe, executorFor, onProgress }),
      };
    } catch (cause) {
      const error = explained(cause);
      if (error instanceof DeskworkError) {
        error.message += `\nThe withdrawal is recorded and ${output.revocations} is written. A pack that it revokes has been deleted, so mend this and build again.`;
      }
      throw error;
    }
  });
}

function purge(session: Session, settings: Settings, subject: Subject, onProgress?: OnProgress): Purge {
  const { output, workspace, cache, tombstones } = session;
  // The recipe or the consent may be gone, and a withdrawal must hold all the same.
  const [recipe, consent] = [loadRecipe(), consentIfInForce(settings.consent)];
  const estate = estateOf(session, workspace.history.files());
  onProgress?.({ stage: 'Finding what to withdraw' });
  const lexicon = estate.lexicon(recipe, consent);
  const { isNew, sharedName } = addTombstone(session, estate, lexicon, subject);
  for (const { path, hash } of estate.entries) if (tombstones.matchesGlob(path)) tombstones.addContent(hash);

  const result = workspace.transaction(() => {
    const changes: Changes = new Map();
    rewriteCache(session, changes, onProgress);
    const changeOf = ({ file, position, path, format }: Estate['entries'][number]): Change | undefined =>
      format !== GAP && tombstones.coversPath(path) ? 'whole' : changes.get(file.hash)?.[position];
    // With a sensitive message gone, nothing would hold back the rest of its thread, so that goes too.
    const ids = new Set(estate.entries.filter(changeOf).map(({ id }) => id));
    const companions = workspace.state('companions', companionsSchema) ?? [];
    const orphans = companions.filter(({ sensitive }) => ids.has(sensitive));
    for (const { hash } of orphans) tombstones.addContent(hash);
    if (orphans.length > 0) rewriteCache(session, changes, onProgress);
    const changed = groupBy(estate.entries, changeOf);
    const wholly = new Set(changed.get('whole')?.map(({ id }) => id));
    const reenacted = documentsReenacted(session, estate, wholly);
    const forgotten = forgetDeskWork(session, wholly);
    if (isNew && changed.size === 0 && changes.size === 0 && !forgotten) {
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
    keepTaught(session, { earlier: lexicon, files: workspace.history.files(), recipe, consent });
    workspace.setState('sweep', true);
    // Later batches keep these queues, so that tasks which lose nothing keep their ids.
    if (existsSync(output.pack)) workspace.setState('queues', queuesOf(output.pack));
    const documents = [...[...changed.values()].flat().map(({ id }) => id), ...reenacted];
    const revocations = revoke(session, workspace.history.appearances(documents));
    return {
      whole: changed.get('whole')?.length ?? 0,
      trimmed: changed.get('trimmed')?.length ?? 0,
      revocations,
    };
  });
  clearTraces(session, 'person' in subject ? subject.person : undefined);
  return { ...result, sharedName, revocationsFile: output.revocations };
}

function addTombstone(
  { tombstones }: Session,
  estate: Estate,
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

function rewriteCache({ cache, tombstones }: Session, changes: Changes, onProgress?: OnProgress): void {
  for (const hash of tracked(cache.files(), 'Purging the cache', onProgress)) {
    const before = cachedResults(cache, hash);
    const after = honour(tombstones, before);
    const stamps = cache.stamps(hash);
    if (!stamps || after.every((result, position) => result === before[position])) continue;
    const left = new Set(after.map(({ document }) => document.path));
    for (const [position, { document }] of before.entries()) {
      const wentByItself =
        after[position]?.document.format === GAP &&
        document.parent !== undefined &&
        left.has(document.parent);
      // So a copy in a later mail stays out, however it is read by then.
      if (wentByItself && tombstones.names(document.text)) tombstones.addContent(document.hash);
    }
    // A changed document has lost a name model's findings, so the next build analyses the file again.
    cache.put(hash, { ...stamps, analysis: '' }, after.map(withOutline));
    const changeAt = ({ document }: (typeof after)[number], position: number): Change | undefined => {
      const was = before[position]?.document;
      if (document.format === GAP && was?.format !== GAP) return 'whole';
      return document.text === was?.text ? changes.get(hash)?.[position] : 'trimmed';
    };
    changes.set(hash, after.map(changeAt));
  }
}
