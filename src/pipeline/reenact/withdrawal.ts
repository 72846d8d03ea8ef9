import { type Recording, RecordingStore } from '../../workspace/recordings.js';
import { type Author, type Decision, SignoffStore } from '../../workspace/signoff.js';
import type { Session } from '../session.js';
import { typedIn, withOriginals } from './recordings.js';
import { withWords } from './typed-text.js';

const WITHDRAWN = 'Withdrawn';

/**
 * Deletes the recordings that rest on withdrawn documents, name a withdrawn person or are by one, and takes
 * that person out of the sign-offs. It must run before their surrogates are forgotten. True if it found any.
 */
export function forgetDeskWork(
  { output, workspace, tombstones }: Session,
  documents: ReadonlySet<string>,
): boolean {
  const [store, signoffs] = [new RecordingStore(output.private), new SignoffStore(output.private)];
  const isWithdrawn = ({ name, role }: Author): boolean => tombstones.names(name) || tombstones.names(role);
  const goes = (recording: Recording): boolean =>
    recording.sources.some(({ document }) => documents.has(document)) ||
    isWithdrawn(recording.by) ||
    tombstones.names(withWords(typedIn(recording), new Map(recording.originals)));
  const struck = (decision: Decision): object => ({
    ...(isWithdrawn(decision.by) && { by: { ...decision.by, name: WITHDRAWN, role: 'reviewer' } }),
    ...('note' in decision && tombstones.names(decision.note) && { note: WITHDRAWN }),
  });

  const inRecordings = withOriginals(store, () => workspace.surrogates()).some(goes);
  const inDecisions = signoffs.decisions.all().some((decision) => Object.keys(struck(decision)).length > 0);
  if (inRecordings) store.recordings.update((all) => all.filter((recording) => !goes(recording)));
  if (inDecisions) signoffs.decisions.update((all) => all.map((one) => ({ ...one, ...struck(one) })));
  // They quote paths, and the next build writes them again.
  if (documents.size > 0) store.outcomes.set([]);
  return inRecordings || inDecisions;
}
