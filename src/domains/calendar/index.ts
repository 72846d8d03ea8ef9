import { extractParts } from '../../extract/dated-parts.js';
import type { Domain } from '../domain.js';
import { eventSchema } from './records.js';

/** The events of calendars and invitations. */
export const calendar: Domain = {
  name: 'calendar',
  version: 1,
  records: { event: { schema: eventSchema, part: true } },
  kinds: { calendar: { shared: true } },
  extractors: [extractParts('calendar', 'event', eventSchema)],
};
