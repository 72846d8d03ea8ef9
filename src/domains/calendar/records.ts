import { z } from 'zod';
import { datedPart, field } from '../../model/catalogue.js';

declare module '../../model/catalogue.js' {
  interface Records {
    event: EventRecord;
  }
  interface DocumentKinds {
    /** One month's events. */
    calendar: true;
  }
}

/** Its `date` is the day on which it begins, and `edited` the day on which it was last entered or changed. */
export const eventSchema = z.object({
  type: z.literal('event'),
  ...datedPart,
  title: field.text,
  location: field.text.optional(),
});
export type EventRecord = z.infer<typeof eventSchema>;
