import { extractParts } from '../../extract/dated-parts.js';
import type { Domain } from '../domain.js';
import { chatMessageSchema } from './records.js';

/** The threads of a chat's export. */
export const chat: Domain = {
  name: 'chat',
  version: 1,
  records: { chat_message: { schema: chatMessageSchema, part: true } },
  kinds: { chat: {} },
  extractors: [extractParts('chat', 'chat_message', chatMessageSchema)],
};
