import { unique } from '../model/collections.js';
import { type Mailbox, textAt } from '../model/content.js';
import type { Document } from '../model/private/document.js';

/** Who wrote a message to whom, and under what subject. */
export interface Envelope {
  /** In lower case, without "Re:" and its kin. */
  subject: string;
  answers: boolean;
  sender?: string;
  participants: string[];
}

const ANSWER_PREFIX =
  /^(?:\s*(?:\[[^\]]{1,20}\]\s*)?(?:re|fwd?|aw|wg|tr|réf?|antw|sv|rv)\s*(?:\[\d+\]\s*)?:)+/;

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
