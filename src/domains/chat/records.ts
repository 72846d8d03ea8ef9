import { z } from 'zod';
import { datedPart, field } from '../../model/catalogue.js';

declare module '../../model/catalogue.js' {
  interface Records {
    chat_message: ChatMessageRecord;
  }
  interface DocumentKinds {
    /** One thread, or one day's messages outside threads. */
    chat: true;
  }
}

export const chatMessageSchema = z.object({
  type: z.literal('chat_message'),
  ...datedPart,
  channel: field.text.optional(),
  topic: field.text.optional(),
});
export type ChatMessageRecord = z.infer<typeof chatMessageSchema>;
