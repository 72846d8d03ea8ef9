import { DisjointSets } from '../../../link/disjoint-sets.js';
import type { Envelope } from '../../../link/envelope.js';
import { KeyIndex } from '../../../link/store/database.js';
import type { LinkStore } from '../../../link/store/index.js';
import type { LinkDocument } from '../../../link/store/members.js';
import { compareText, groupBy } from '../../../model/collections.js';
import { daysBetween } from '../../../model/dates.js';

const envelopeOf = ({ details }: LinkDocument): Envelope => details.envelope as Envelope;

const SILENT_DAYS = 60;
const LOOK_BACK = 50;
const TELLING_SUBJECT_WORDS = 4;

/** Every message is in one thread, oldest first. */
export function findThreads({ documents, members, database }: LinkStore): string[][] {
  const messages = byAge(documents.filter(({ isMessage }) => isMessage));
  const threads = new DisjointSets<{ n: number }>(members.length);
  const index = new KeyIndex(database);
  for (const message of messages) {
    const { hash, messageIds: { own, earlier = [] } = {} } = message.details;
    const mailIds = own === undefined ? earlier : [own, ...earlier];
    for (const key of [`bytes ${hash}`, ...mailIds.map((mailId) => `mail ${mailId}`)]) {
      const [n] = index.last(key, 1);
      if (n === undefined) index.add(key, message.n);
      else threads.join([{ n }, message]);
    }
    if (own !== undefined) index.add(`own ${own}`, message.n);
  }
  const isKnown = (mailId: string): boolean => index.last(`own ${mailId}`, 1).length > 0;
  for (const sameSubject of groupBy(messages, (one) => envelopeOf(one).subject || undefined).values()) {
    sameSubject.forEach((message, position) => {
      if (position === 0 || !envelopeOf(message).answers || message.details.messageIds?.earlier.some(isKnown))
        return;
      const before = sameSubject.slice(Math.max(0, position - LOOK_BACK), position);
      const answered = before.findLast((earlier) => mayAnswer(message, earlier));
      if (answered) threads.join([answered, message]);
    });
  }
  return Array.from(threads.groups(messages), (thread) => thread.map(({ id }) => id));
}

function mayAnswer(message: LinkDocument, earlier: LinkDocument): boolean {
  if (message.date && earlier.date && daysBetween(earlier.date, message.date) > SILENT_DAYS) return false;
  const { participants, sender, subject } = envelopeOf(message);
  const present = new Set(envelopeOf(earlier).participants);
  const shared = participants.filter((person) => present.has(person));
  // The mailbox's owner is on every message, so one shared person proves little under "Re: Invoice".
  const forwarded = sender !== undefined && sender !== envelopeOf(earlier).sender && present.has(sender);
  return forwarded || shared.length >= (subject.split(' ').length >= TELLING_SUBJECT_WORDS ? 1 : 2);
}

/** The messages come by path, and keep that order where nothing else tells them apart. */
function byAge(messages: LinkDocument[]): LinkDocument[] {
  const aged = messages.map((message) => ({
    message,
    depth: (message.details.messageIds?.earlier.length ?? 0) * 2 + Number(envelopeOf(message).answers),
  }));
  aged.sort((a, b) => compareText(a.message.date ?? '', b.message.date ?? '') || a.depth - b.depth);
  return aged.map(({ message }) => message);
}
