import { z } from 'zod';
import { datedPart, field } from '../../model/catalogue.js';

declare module '../../model/catalogue.js' {
  interface Records {
    ticket: TicketRecord;
    ticket_comment: TicketCommentRecord;
    ticket_change: TicketChangeRecord;
    release: ReleaseRecord;
  }
  interface DocumentKinds {
    /** One ticket, with its comments and changes in order. */
    ticket: true;
    releases: true;
  }
}

/** A ticket as it was opened. Its fields are changes of their own, since each is known from its own day. */
export const ticketSchema = z.object({
  type: z.literal('ticket'),
  ...datedPart,
  key: field.text,
  title: field.text,
});
export type TicketRecord = z.infer<typeof ticketSchema>;

export const ticketCommentSchema = z.object({
  type: z.literal('ticket_comment'),
  ...datedPart,
  key: field.text,
});
export type TicketCommentRecord = z.infer<typeof ticketCommentSchema>;

/** One value that a field gained (`after`), lost (`before`), or had replaced (both). */
export const ticketChangeSchema = z.object({
  type: z.literal('ticket_change'),
  ...datedPart,
  key: field.text,
  /** Such as Status, Resolution, Assignee, Component, Fix version or Link. */
  field: field.text,
  /** For a link, words such as "duplicates". Its value is the other ticket's key. */
  relation: field.text.optional(),
  before: field.text.optional(),
  after: field.text.optional(),
  /** A `final` value has no history, so its date is that of the ticket's last change. */
  basis: z.enum(['opening', 'history', 'final']),
});
export type TicketChangeRecord = z.infer<typeof ticketChangeSchema>;

export const releaseSchema = z.object({ type: z.literal('release'), ...datedPart, version: field.text });
export type ReleaseRecord = z.infer<typeof releaseSchema>;
