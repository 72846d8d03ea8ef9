import type { Session } from '../../build/output/session.js';
import type { Review } from '../../build/review.js';
import type { Entry } from '../../model/private/entry.js';
import { type Recording, RecordingStore } from '../../workspace/recordings.js';
import { WITHDRAWN } from '../../workspace/reviewer.js';
import { type Author, type Decision, SignoffStore } from '../../workspace/signoff.js';
import { reviewersIn } from '../decisions/sealing.js';
import { stateFolders } from './folders.js';
import { typedIn, withOriginals } from './recordings.js';
import { withWords } from './typed-text.js';

const isWithdrawn = ({ name, role }: Author, { tombstones }: Session): boolean =>
  tombstones.names(name) || tombstones.names(role);

function withdrawnRecordings(session: Session, documents: ReadonlySet<string>): Recording[] {
  const { output, workspace, tombstones } = session;
  return withOriginals(new RecordingStore(output.private), () => workspace.surrogates()).filter(
    (recording) =>
      recording.sources.some(({ document }) => documents.has(document)) ||
      isWithdrawn(recording.by, session) ||
      tombstones.names(withWords(typedIn(recording), new Map(recording.originals))),
  );
}

export const forgetExpertWork: Review['forgetExpertWork'] = (session, entries, withdrawn) => {
  const documents = documentsReenacted(session, entries, withdrawn);
  return { documents, found: forgetRecordingsAndSigners(session, withdrawn) };
};

/**
 * Briefs, later states and recordings are in no world, so no lineage leads from them to a task. These are the
 * documents that stand for the withdrawn ones in the revocation list.
 */
function documentsReenacted(
  session: Session,
  entries: readonly Entry[],
  documents: ReadonlySet<string>,
): string[] {
  const folders = stateFolders({ entries, skipped: [] }).filter(({ briefs, after }) =>
    [...briefs, ...after.map(({ entry }) => entry)].some(({ id }) => documents.has(id)),
  );
  const made = new Set(
    new RecordingStore(session.output.private).outcomes.all().flatMap(({ id, task }) => (task ? id : [])),
  );
  return [
    ...folders.flatMap(({ path, before }) => (made.has(path) ? before.map(({ entry }) => entry.id) : [])),
    ...withdrawnRecordings(session, documents).flatMap(({ sources }) =>
      sources.map(({ document }) => document),
    ),
  ];
}

/**
 * Deletes the recordings that rest on withdrawn documents, name a withdrawn person or are by one, and takes
 * that person out of the sign-offs. It must run before their surrogates are forgotten. True if it found any,
 * or if they reviewed anything else: a reviewer may be in no document.
 */
function forgetRecordingsAndSigners(session: Session, documents: ReadonlySet<string>): boolean {
  const { output, tombstones } = session;
  const [store, signoffs] = [new RecordingStore(output.private), new SignoffStore(output.private)];
  const struck = (decision: Decision): object => ({
    ...(isWithdrawn(decision.by, session) && { by: { ...decision.by, name: WITHDRAWN, role: 'reviewer' } }),
    ...('note' in decision && tombstones.names(decision.note) && { note: WITHDRAWN }),
  });

  const gone = new Set(withdrawnRecordings(session, documents).map(({ id }) => id));
  const inDecisions = signoffs.decisions.all().some((decision) => Object.keys(struck(decision)).length > 0);
  if (gone.size > 0) store.recordings.update((all) => all.filter(({ id }) => !gone.has(id)));
  if (inDecisions) signoffs.decisions.update((all) => all.map((one) => ({ ...one, ...struck(one) })));
  // They quote paths, and the next build writes them again.
  if (documents.size > 0) store.outcomes.set([]);
  return gone.size > 0 || inDecisions || reviewersIn(output.private).some((by) => isWithdrawn(by, session));
}
