import { type Mailbox, type TextRange, textAt } from '../../../model/content.js';
import type { Extraction } from '../../../model/extraction.js';
import type { Document } from '../../../model/private/document.js';
import type { TextField } from '../../../model/records.js';
import type { MessageRecord } from '../records.js';

export function extractMessage(document: Document): Extraction | undefined {
  const { mail } = document;
  if (!mail) return undefined;
  const header = (at: TextRange | undefined): TextField | undefined =>
    at && at.end > at.start
      ? { kind: 'text', value: textAt(document, at), at, confirmedBy: ['structure'] }
      : undefined;
  // An address names one mailbox, while a display name varies from message to message.
  const mailbox = (box: Mailbox | undefined): TextField | undefined => header(box?.address ?? box?.name);
  const record: MessageRecord = {
    type: 'message',
    date: mail.date ? { kind: 'date', value: mail.date, confirmedBy: ['structure'] } : undefined,
    from: mailbox(mail.from),
    to: mail.to.flatMap((box) => mailbox(box) ?? []),
    cc: mail.cc.flatMap((box) => mailbox(box) ?? []),
    subject: header(mail.subject),
  };
  return { kind: 'mail', date: mail.date, records: [record], tables: [], warnings: [] };
}
