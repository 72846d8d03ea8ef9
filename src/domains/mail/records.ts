import { z } from 'zod';
import { field } from '../../model/catalogue.js';

declare module '../../model/catalogue.js' {
  interface Records {
    message: MessageRecord;
  }
  interface DocumentKinds {
    mail: true;
  }
}

export const messageSchema = z.object({
  type: z.literal('message'),
  date: field.date.optional(),
  from: field.text.optional(),
  to: z.array(field.text),
  cc: z.array(field.text),
  subject: field.text.optional(),
});
export type MessageRecord = z.infer<typeof messageSchema>;
