import { groupBy, unique } from '../../../model/collections.js';
import { contentWords } from '../../../tasks/solvers/mail-words.js';
import { foldWords } from '../../../text/folding.js';
import type { Note } from '../sources/chain.js';
import type { Correspondent } from '../sources/people.js';

export const FEWEST_PRECEDENTS = 3;

/** A message that was passed on, and to whom. */
export interface Routed {
  message: Note;
  to: Correspondent[];
}

export type Routing<R> = { to: Correspondent; basis: R[] } | 'no precedent' | 'rivals';

/**
 * Learns one desk's habits from its forwards, oldest first. A sender, a firm or a word of the subject points
 * to a colleague if all its mail went to them, or all since one handover. Every such cue must agree.
 */
export function learnRouting<R extends Routed>(precedents: readonly R[]): (message: Note) => Routing<R> {
  const byCue = groupBy(
    precedents.flatMap((routed) => cuesOf(routed.message).map((cue) => ({ cue, routed }))),
    ({ cue }) => cue,
  );
  return (message) => {
    const habits = cuesOf(message).flatMap(
      (cue) => habitOf((byCue.get(cue) ?? []).map(({ routed }) => routed)) ?? [],
    );
    const [strongest] = habits.sort((a, b) => b.basis.length - a.basis.length);
    if (!strongest) return 'no precedent';
    return habits.every(({ to }) => to.key === strongest.to.key) ? strongest : 'rivals';
  };
}

function cuesOf({ from, subject }: Note): string[] {
  const firm = from?.address?.split('@')[1];
  return unique([
    `sender ${from?.address ?? from?.key}`,
    ...(firm ? [`firm ${firm}`] : []),
    ...contentWords(foldWords(subject)),
  ]);
}

function habitOf<R extends Routed>(history: readonly R[]): { to: Correspondent; basis: R[] } | undefined {
  const habits = (history.at(-1)?.to ?? []).flatMap((to) => {
    const since = history.findLastIndex((routed) => !reaches(routed, to)) + 1;
    const [before, basis] = [history.slice(0, since), history.slice(since)];
    const handedOver =
      before.length >= FEWEST_PRECEDENTS &&
      before[0]?.to.some((former) => before.every((routed) => reaches(routed, former)));
    return basis.length >= FEWEST_PRECEDENTS && (since === 0 || handedOver) ? [{ to, basis }] : [];
  });
  return habits.sort((a, b) => b.basis.length - a.basis.length)[0];
}

export function reaches({ to }: Pick<Routed, 'to'>, person: Correspondent): boolean {
  return to.some(({ key }) => key === person.key);
}
