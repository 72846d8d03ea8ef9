import { DisjointSets } from '../../../link/disjoint-sets.js';
import type { Envelope } from '../../../link/envelope.js';
import type { LinkInput } from '../../../link/input.js';
import { compareText, groupBy } from '../../../model/collections.js';
import { daysBetween } from '../../../model/dates.js';

type Message = LinkInput & { envelope: Envelope };

const SILENT_DAYS = 60;
const LOOK_BACK = 50;
const TELLING_SUBJECT_WORDS = 4;

/** Every message is in one thread, oldest first. */
export function findThreads(inputs: readonly LinkInput[]): string[][] {
  const messages = inputs.filter((input): input is Message => input.envelope !== undefined).sort(byAge);
  const threads = new DisjointSets<string>();
  const known = new Set(messages.map((message) => message.messageIds?.own));
  for (const { id, hash, messageIds } of messages) {
    const mailIds = [messageIds?.own ?? [], messageIds?.earlier ?? []].flat();
    threads.join([id, `bytes ${hash}`, ...mailIds.map((mailId) => `mail ${mailId}`)]);
  }
  for (const sameSubject of groupBy(messages, ({ envelope }) => envelope.subject || undefined).values()) {
    sameSubject.forEach((message, position) => {
      if (!message.envelope.answers || message.messageIds?.earlier.some((id) => known.has(id))) return;
      const before = sameSubject.slice(Math.max(0, position - LOOK_BACK), position);
      const answered = before.findLast((earlier) => mayAnswer(message, earlier));
      if (answered) threads.join([answered.id, message.id]);
    });
  }
  return threads.groups(messages.map(({ id }) => id));
}

function mayAnswer(message: Message, earlier: Message): boolean {
  if (message.date && earlier.date && daysBetween(earlier.date, message.date) > SILENT_DAYS) return false;
  const { participants, sender, subject } = message.envelope;
  const present = new Set(earlier.envelope.participants);
  const shared = participants.filter((person) => present.has(person));
  // The mailbox's owner is on every message, so one shared person proves little under "Re: Invoice".
  const forwarded = sender !== undefined && sender !== earlier.envelope.sender && present.has(sender);
  return forwarded || shared.length >= (subject.split(' ').length >= TELLING_SUBJECT_WORDS ? 1 : 2);
}

function byAge(a: Message, b: Message): number {
  return (
    compareText(a.date ?? '', b.date ?? '') ||
    (a.messageIds?.earlier.length ?? 0) - (b.messageIds?.earlier.length ?? 0) ||
    Number(a.envelope.answers) - Number(b.envelope.answers) ||
    compareText(a.path, b.path)
  );
}
