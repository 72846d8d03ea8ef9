import type { Domain } from '../domain.js';
import { extractMessage } from './extract/message.js';
import { answerRequest } from './families/answer-request.js';
import { routeInbox } from './families/route-inbox.js';
import { traceThread } from './families/trace-thread.js';
import { fillGaps } from './jobs/fill-gaps.js';
import { findThreads } from './links/threads.js';
import { type MessageRecord, messageSchema } from './records.js';
import { TOOLS } from './tools/index.js';

/** Correspondence: messages and their threads. */
export const mail: Domain = {
  name: 'mail',
  version: 1,
  records: {
    message: {
      schema: messageSchema,
      noFigures: true,
      series: ({ from }: MessageRecord) => from?.value.toLowerCase(),
    },
  },
  kinds: { mail: {} },
  extractors: [extractMessage],
  linkers: [{ findThreads }],
  families: [answerRequest, routeInbox, traceThread, fillGaps],
  tools: TOOLS,
};
