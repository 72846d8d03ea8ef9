import { unique } from '../../../model/collections.js';
import { earliest } from '../../../model/dates.js';
import type { Note } from '../sources/chain.js';
import type { Correspondent } from '../sources/people.js';

/** Mail programs spell one person in many ways, so a shared word is enough to raise a doubt. */
function mayBe(a: Correspondent, b: Correspondent): boolean {
  const words = ({ key, name = '' }: Correspondent): string[] =>
    `${key.split('@')[0]} ${name.toLowerCase()}`.match(/\p{L}{3,}/gu) ?? [];
  return a.key === b.key || words(a).some((word) => words(b).includes(word));
}

/**
 * Who first wrote back to the asker, from the headers of the messages with the question's subject. What a message
 * quotes only puts those of one day in order. Gives nothing if that leaves it open.
 */
export function firstReply<N extends Note>(
  question: N,
  sameSubject: readonly N[],
  quotedBy: (note: N) => readonly N[],
): N | 'none' | undefined {
  const { from: asker, day = '' } = question;
  if (!asker) return undefined;
  const recipients = ({ to, cc }: Note): Correspondent[] => [...to, ...cc];
  const back = sameSubject.filter(
    (note) =>
      note.from?.key !== asker.key &&
      (note.day ?? day) >= day &&
      (note.to.length === 0 || recipients(note).some((person) => mayBe(person, asker))),
  );
  if (back.length === 0) return 'none';
  const soonest = earliest(back.map((note) => note.day ?? day));
  const sameDay = back.filter((note) => (note.day ?? day) === soonest);
  const first = sameDay.filter((note) => !quotedBy(note).some((earlier) => sameDay.includes(earlier)));
  const wasAsked = ({ from }: Note): boolean => recipients(question).some(({ key }) => key === from?.key);
  return unique(first.map(({ from }) => from?.key)).length === 1 ? first.find(wasAsked) : undefined;
}
