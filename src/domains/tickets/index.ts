import { z } from 'zod';
import { extractParts } from '../../extract/dated-parts.js';
import type { Domain } from '../domain.js';
import { backlog } from './families/backlog.js';
import { duplicates } from './families/duplicates.js';
import { releases } from './families/releases.js';
import { triage } from './families/triage.js';
import { releaseSchema, ticketChangeSchema, ticketCommentSchema, ticketSchema } from './records.js';

const eventSchema = z.discriminatedUnion('type', [ticketSchema, ticketCommentSchema, ticketChangeSchema]);

/** A tracker's tickets and releases. */
export const tickets: Domain = {
  name: 'tickets',
  version: 1,
  records: {
    ticket: { schema: ticketSchema, part: true },
    ticket_comment: { schema: ticketCommentSchema, part: true },
    ticket_change: { schema: ticketChangeSchema, part: true },
    release: { schema: releaseSchema, part: true },
  },
  kinds: { ticket: {}, releases: { shared: true } },
  extractors: [
    extractParts('ticket', 'ticket', eventSchema),
    extractParts('releases', 'release', releaseSchema),
  ],
  families: [duplicates, releases, backlog, triage],
};
