import { compareText, groupBy, unique } from '../model/collections.js';
import { type Mailbox, textAt } from '../model/content.js';
import { daysBetween } from '../model/dates.js';
import type { Document } from '../model/private/document.js';
import { DisjointSets } from './disjoint-sets.js';
import type { LinkInput } from './input.js';

export interface Envelope {
  /** In lower case, without "Re:" and its kin. */
  subject: string;
  answers: boolean;
  sender?: string;
  participants: string[];
}

type Message = LinkInput & { envelope: Envelope };

const ANSWER_PREFIX =
  /^(?:\s*(?:\[[^\]]{1,20}\]\s*)?(?:re|fwd?|aw|wg|tr|réf?|antw|sv|rv)\s*(?:\[\d+\]\s*)?:)+/;
const SILENT_DAYS = 60;
const LOOK_BACK = 50;
const TELLING_SUBJECT_WORDS = 4;

export function envelopeOf(document: Document): Envelope | undefined {
  const { mail } = document;
  if (!mail) return undefined;
  const nameOf = (mailbox?: Mailbox): string | undefined => {
    const range = mailbox?.address ?? mailbox?.name;
    return range && textAt(document, range).toLowerCase();
  };
  const subject = mail.subject ? textAt(document, mail.subject).toLowerCase() : '';
  return {
    subject: subject.replace(ANSWER_PREFIX, '').replace(/\s+/g, ' ').trim(),
    answers: ANSWER_PREFIX.test(subject),
    sender: nameOf(mail.from),
    participants: unique([mail.from, ...mail.to, ...mail.cc].flatMap((mailbox) => nameOf(mailbox) ?? [])),
  };
}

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
