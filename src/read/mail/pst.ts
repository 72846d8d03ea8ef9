import { createHash } from 'node:crypto';
import { type PSTAttachment, PSTFile, type PSTFolder, type PSTMessage } from 'pst-extractor';
import { messageOf } from '../../model/errors.js';
import { asBuffer } from '../bytes.js';
import { safeSegment } from '../child-names.js';
import { expandsTooFar, type Limits, nestedTooDeep, tooManyMembers } from '../limits.js';
import { rtfBlocks } from '../markup/rtf.js';
import { type Child, type Reading, Unreadable } from '../reader.js';
import { composeMail, type Message } from './compose.js';
import { CC, party, rfc822Date, TO, withTransportHeaders } from './outlook.js';

const SEARCH_FOLDER = 3;

interface Export {
  /** Counts down as attachments are taken out. */
  limits: Limits;
  messages: Child[];
  seenFolders: Set<number>;
  lost: number;
}

/** A message is named by its folder and its node number, which Outlook never changes. */
export async function readPst(bytes: Uint8Array, limits: Limits): Promise<Reading> {
  const state: Export = { limits: { ...limits }, messages: [], seenFolders: new Set(), lost: 0 };
  await readFolder(open(bytes).getRootFolder(), '', state);
  const partial = isCutShort(asBuffer(bytes))
    ? 'The file is shorter than its header says, so messages may be missing. Copy it again.'
    : state.lost > 0 &&
      `${state.lost} of its messages or folders are damaged. Repair it with Outlook's Inbox Repair Tool.`;
  return { format: 'pst', text: '', container: true, children: state.messages, ...(partial && { partial }) };
}

function open(bytes: Uint8Array): PSTFile {
  try {
    return new PSTFile(asBuffer(bytes));
  } catch (error) {
    if (!/encrypted/.test(messageOf(error))) throw error;
    throw new Unreadable(
      'The mailbox is locked with high encryption. Export it from Outlook to a new PST file.',
    );
  }
}

function isCutShort(file: Buffer): boolean {
  const isAnsi = file.readUInt16LE(10) < 23;
  return file.length < (isAnsi ? file.readUInt32LE(168) : Number(file.readBigUInt64LE(184)));
}

async function readFolder(folder: PSTFolder, path: string, state: Export): Promise<void> {
  const id = folder.descriptorNodeId.toNumber();
  // Search folders only list messages that live elsewhere.
  if ((id & 0x1f) === SEARCH_FOLDER || state.seenFolders.has(id)) return;
  state.seenFolders.add(id);
  if (state.messages.length + folder.contentCount > state.limits.archiveMembers) throw tooManyMembers();
  const before = state.messages.length;
  for (let at = 0; at < folder.contentCount; at++) {
    await unlessDamaged(async () => {
      const item = itemAt(folder, at);
      const name = `${path}${item?.descriptorNodeId.toNumber()}.msg`;
      // After a damaged item the library moves on to the next, which then comes twice.
      if (item && name !== state.messages.at(-1)?.name)
        state.messages.push(await messageChild(name, item, 1, state));
    });
  }
  state.lost += folder.contentCount - (state.messages.length - before);
  const listed = await unlessDamaged(async () => {
    for (const inner of folder.hasSubfolders ? folder.getSubFolders() : []) {
      await readFolder(inner, `${path}${safeSegment(inner.displayName)}/`, state);
    }
  });
  if (!listed) state.lost += 1;
}

/** The library reports a damaged item on standard output, where it would break a command's results. */
function itemAt(folder: PSTFolder, at: number): PSTMessage | null {
  const { log } = console;
  console.log = () => {};
  try {
    folder.moveChildCursorTo(at);
    return folder.getNextChild();
  } finally {
    console.log = log;
  }
}

/** Damage costs one item; a limit ends the whole file. */
async function unlessDamaged(step: () => Promise<void>): Promise<boolean> {
  try {
    await step();
    return true;
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    return false;
  }
}

async function messageChild(name: string, item: PSTMessage, depth: number, state: Export): Promise<Child> {
  if (depth > state.limits.nesting)
    return { name, bytes: new Uint8Array(), failure: nestedTooDeep(state.limits).message };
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
    reader: { read: async () => reading },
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
