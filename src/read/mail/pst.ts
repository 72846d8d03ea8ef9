import { createHash } from 'node:crypto';
import { type PSTAttachment, PSTFile, type PSTFolder, type PSTMessage } from 'pst-extractor';
import { PSTUtil } from 'pst-extractor/dist/PSTUtil.class.js';
import { messageOf } from '../../model/errors.js';
import { asBuffer } from '../../text/bytes.js';
import { safeSegment } from '../child-names.js';
import { expandsTooFar, type Limits, nestedTooDeep, tooManyMembers } from '../limits.js';
import { rtfBlocks } from '../markup/rtf.js';
import { type Child, type ReadContext, type Reading, Unreadable } from '../reader.js';
import { composeMail, type Message } from './compose.js';
import { deletedMessage } from './deleted.js';
import { CC, party, rfc822Date, TO, withTransportHeaders } from './outlook.js';

/** Node types from [MS-PST]. Search folders have another, and only list messages that live elsewhere. */
const NODE = { folder: 2, message: 4 };

/** The property with a message's status, and its flag for one that waits to be purged. */
const [STATUS, MARKED_FOR_DELETION] = [0x0e17, 0x8];
/** Exchange keeps what was deleted for good in folders that Outlook never lists. */
const RECOVERABLE = /(^|\/)Recoverable Items\//;

interface Export {
  file: PSTFile;
  /** Counts down as attachments are taken out. */
  limits: Limits;
  seenFolders: Set<number>;
  lost: number;
}

export interface Pst {
  /** How many messages its index lists. */
  members: number;
  /** A message is named by its folder and its node number, which Outlook never changes. */
  messages: AsyncIterable<Child>;
  /** What is missing, once all messages have been taken. */
  partial(): string | undefined;
}

export async function readPst(bytes: Uint8Array, { limits, onProgress }: ReadContext): Promise<Reading> {
  const { members, messages, partial } = openPst(asBuffer(bytes), asBuffer(bytes), bytes.length, limits);
  const children: Child[] = [];
  for await (const message of messages) {
    if (children.push(message) > limits.archiveMembers) throw tooManyMembers();
    onProgress?.({ share: children.length / members, members });
  }
  return { format: 'pst', text: '', container: true, children, ...(partial() && { partial: partial() }) };
}

/** `source` is the file's bytes or its path, and `head` its first bytes. */
export function openPst(source: Buffer | string, head: Buffer, size: number, limits: Limits): Pst {
  const file = open(source);
  const state: Export = { file, limits: { ...limits }, seenFolders: new Set(), lost: 0 };
  const nodes = [...file.getChildDescriptorTree().values()].flat();
  return {
    members: nodes.filter((node) => (node.descriptorIdentifier & 0x1f) === NODE.message).length,
    messages: messagesIn(file.getRootFolder(), '', state),
    partial() {
      if (size < statedSize(head))
        return 'The file is shorter than its header says, so messages may be missing. Copy it again.';
      return state.lost > 0
        ? `${state.lost} of its messages or folders could not be read. Export it from Outlook to a new PST file.`
        : undefined;
    },
  };
}

function open(source: Buffer | string): PSTFile {
  try {
    // The library's two signatures take no union.
    return typeof source === 'string' ? new PSTFile(source) : new PSTFile(source);
  } catch (error) {
    if (!/encrypted/.test(messageOf(error))) throw error;
    throw new Unreadable(
      'The mailbox is locked with high encryption. Export it from Outlook to a new PST file.',
    );
  }
}

function statedSize(head: Buffer): number {
  const isAnsi = head.readUInt16LE(10) < 23;
  return isAnsi ? head.readUInt32LE(168) : Number(head.readBigUInt64LE(184));
}

/** Goes by the file's node index, as the library loses rows from the contents tables of large folders. */
async function* messagesIn(folder: PSTFolder, path: string, state: Export): AsyncIterable<Child> {
  const id = folder.descriptorNodeId.toNumber();
  if (state.seenFolders.has(id)) return;
  state.seenFolders.add(id);
  const nodes = state.file.getChildDescriptorTree().get(id) ?? [];
  let found = 0;
  for (const node of nodes) {
    const type = node.descriptorIdentifier & 0x1f;
    if (type !== NODE.folder && type !== NODE.message) continue;
    if (type === NODE.message) found += 1;
    try {
      const item = PSTUtil.detectAndLoadPSTObject(state.file, node);
      if (type === NODE.folder) yield* messagesIn(item, `${path}${safeSegment(item.displayName)}/`, state);
      else yield await messageChild(`${path}${node.descriptorIdentifier}.msg`, item, 1, state);
    } catch (error) {
      // Damage costs one item, and a limit ends the whole file.
      if (error instanceof Unreadable) throw error;
      state.lost += 1;
    }
  }
  state.lost += Math.max(0, folder.contentCount - found);
}

async function messageChild(name: string, item: PSTMessage, depth: number, state: Export): Promise<Child> {
  if (depth > state.limits.nesting)
    return { name, bytes: new Uint8Array(), failure: nestedTooDeep(state.limits).message };
  const status: number = Reflect.get(item, 'getIntItem').call(item, STATUS);
  if (status & MARKED_FOR_DELETION || RECOVERABLE.test(name))
    return { name, bytes: Buffer.from(name), reading: deletedMessage('msg') };
  const recipients = Array.from({ length: item.numberOfRecipients }, (_, at) => item.getRecipient(at)).filter(
    (one) => one !== null,
  );
  const parties = (type: number) =>
    recipients
      .filter((one) => one.recipientType === type)
      .map((one) => party(one.displayName, one.smtpAddress, one.emailAddress));
  const attachments: Child[] = [];
  for (let at = 0; at < item.numberOfAttachments; at++) {
    const attachment = item.getAttachment(at);
    // The library opens an enclosed message only if the attachment has a node, and never gives it one.
    Reflect.set(attachment, 'descriptorIndexNode', Reflect.get(item, 'descriptorIndexNode'));
    attachments.push(await attachmentChild(attachment, at, depth, state));
  }
  const html = item.bodyHTML;
  const rtf = html ? '' : item.bodyRTF;
  const message: Message = {
    from: party(item.senderName, item.senderEmailAddress, item.sentRepresentingEmailAddress),
    to: parties(TO),
    cc: parties(CC),
    date: rfc822Date(item.clientSubmitTime ?? item.messageDeliveryTime),
    subject: item.subject,
    plain: item.body,
    html,
    rich: rtf ? rtfBlocks(Buffer.from(rtf, 'latin1')).blocks : undefined,
    messageId: item.internetMessageId,
    references: item.inReplyToId,
    otherNames: [item.sentRepresentingName, ...item.displayBCC.split(';')],
    attachments,
  };
  const reading = composeMail('msg', await withTransportHeaders(message, item.transportMessageHeaders));
  // A stored message has no bytes of its own, so what it says and holds stands in for them.
  const digests = attachments.map(({ bytes }) => createHash('sha256').update(bytes).digest('hex'));
  return {
    name,
    reading,
    bytes: Buffer.from(JSON.stringify([reading.messageIds, reading.text, digests])),
  };
}

async function attachmentChild(
  attachment: PSTAttachment,
  at: number,
  depth: number,
  state: Export,
): Promise<Child> {
  const name =
    safeSegment(attachment.longFilename || attachment.filename || attachment.displayName) ||
    `attachment-${at + 1}`;
  const enclosed = attachment.embeddedPSTMessage;
  if (enclosed) return messageChild(`${name.replace(/\.msg$/i, '')}.msg`, enclosed, depth + 1, state);
  const stream = attachment.fileInputStream;
  const size = stream?.length.toNumber() ?? 0;
  state.limits.expandedBytes -= size;
  if (state.limits.expandedBytes < 0) throw expandsTooFar();
  const bytes = Buffer.alloc(size);
  stream?.readCompletely(bytes);
  return { name, bytes };
}
