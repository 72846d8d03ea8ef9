import { z } from 'zod';
import type { Entry } from '../../../model/checks.js';
import { defineTool } from '../../../runtime/tool.js';
import { ToolError } from '../../../runtime/tool-error.js';
import {
  amountArgument,
  itemArgument,
  minorUnits,
  optional,
  subjectOf,
  textArgument,
  visibleFile,
} from '../../../runtime/tools/arguments.js';

const FORWARDS = 'forwards';
const REPLIES = 'replies';

const personArgument = textArgument(
  "One person's mail address, or their full name if the mail gives no address.",
);
const noteArgument = optional(textArgument('A few words to go with it.', 2000));

function recipient(typed: string): string {
  if (typed.includes(';') || typed.split('@').length > 2) throw new ToolError('Name one recipient.');
  return /<([^<>]+)>$/.exec(typed)?.[1] ?? typed;
}

export const forward = defineTool({
  name: 'forward',
  description: 'Passes a message on to one colleague. It goes out when the work is handed in.',
  input: z.strictObject({ item: itemArgument, to: personArgument, note: noteArgument }),
  run: ({ item, to }, desk) =>
    desk.log.add([{ book: FORWARDS, item: subjectOf(item, desk).item, fields: { to: recipient(to) } }]),
});

export const send = defineTool({
  name: 'send',
  lists: { [REPLIES]: 'rows' },
  description: 'Answers a message with documents or a figure. It goes out when the work is handed in.',
  input: z.strictObject({
    item: itemArgument,
    to: personArgument,
    attachments: optional(
      z.array(textArgument('The id of a document.')).max(50).describe('The documents to attach.'),
    ),
    amount: optional(amountArgument('The figure that was asked for.')),
    note: noteArgument,
  }),
  run({ item: id, to, attachments = [], amount }, desk) {
    const { item } = subjectOf(id, desk);
    if (attachments.length === 0 && !amount) throw new ToolError('Give attachments or an amount.');
    const parts: Entry['fields'][] = [
      { to: recipient(to) },
      ...attachments.map((document) => ({ attachment: visibleFile(document, desk).id })),
      ...(amount ? [{ amount: minorUnits(amount) }] : []),
    ];
    return desk.log.add(parts.map((fields) => ({ book: REPLIES, item, fields })));
  },
});
