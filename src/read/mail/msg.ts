import msgreader, { type FieldsData } from '@kenjiuno/msgreader';
import { decodeText } from '../../text/encodings.js';
import { safeSegment } from '../child-names.js';
import type { Child, Reading } from '../reader.js';
import { composeMail, type Message, type Party } from './compose.js';
import { compressedRtfBlocks, party, rfc822Date, withTransportHeaders } from './outlook.js';

// The class is the default export of a CommonJS module, which loaders unwrap once or not at all.
const MsgReader = msgreader.default ?? (msgreader as unknown as typeof msgreader.default);
type MsgFile = InstanceType<typeof MsgReader>;

const [IN_REPLY_TO, REFERENCES] = ['1042', '1039'];

export async function readMsg(bytes: Uint8Array): Promise<Reading> {
  const { file, fields } = open(bytes);
  const recipients = (type: string): Party[] =>
    (fields.recipients ?? [])
      .filter(({ recipType = 'to' }) => recipType === type)
      .map((one) => party(one.name, one.smtpAddress, one.email));
  const sent = fields.clientSubmitTime ?? fields.messageDeliveryTime;
  const html =
    fields.bodyHtml ?? (fields.html && decodeText(fields.html, encodingOf(fields.internetCodepage)));
  const message: Message = {
    from: party(
      fields.senderName,
      fields.senderSmtpAddress,
      fields.senderEmail,
      fields.sentRepresentingSmtpAddress,
    ),
    to: recipients('to'),
    cc: recipients('cc'),
    date: sent ? rfc822Date(new Date(sent)) : undefined,
    subject: fields.subject,
    plain: fields.body,
    html,
    rich: !html && fields.compressedRtf ? compressedRtfBlocks(fields.compressedRtf) : undefined,
    messageId: fields.messageId,
    references: fields.rawProps
      ?.filter(({ propertyTag = '' }) => [IN_REPLY_TO, REFERENCES].includes(propertyTag.slice(0, 4)))
      .map(({ value }) => value)
      .join(' '),
    otherNames: [fields.lastModifierName, ...recipients('bcc').map(({ name }) => name)],
    attachments: (fields.attachments ?? []).map((attachment, at) => child(file, attachment, at)),
  };
  return composeMail('msg', await withTransportHeaders(message, fields.headers));
}

/** The code page of 8-bit strings is itself a property, so a message in another one is parsed twice. */
function open(bytes: Uint8Array, ansiEncoding = 'cp1252'): { file: MsgFile; fields: FieldsData } {
  const file = new MsgReader(new Uint8Array(bytes).buffer);
  file.parserConfig = { ansiEncoding, includeRawProps: true };
  const fields = file.getFileData();
  if (fields.error) throw new Error(fields.error);
  const stated = encodingOf(fields.messageCodepage) ?? encodingOf(fields.internetCodepage) ?? ansiEncoding;
  return stated === ansiEncoding ? { file, fields } : open(bytes, stated);
}

function encodingOf(codePage = 0): string | undefined {
  return [874, 932, 936, 949, 950].includes(codePage) || (codePage >= 1250 && codePage <= 1258)
    ? `cp${codePage}`
    : undefined;
}

function child(file: MsgFile, attachment: FieldsData, at: number): Child {
  const given =
    safeSegment(attachment.fileName ?? attachment.fileNameShort ?? attachment.name ?? '') ||
    `attachment-${at + 1}`;
  const name = attachment.innerMsgContent && !/\.msg$/i.test(given) ? `${given}.msg` : given;
  try {
    return { name, bytes: file.getAttachment(attachment).content };
  } catch {
    return {
      name,
      bytes: new Uint8Array(),
      failure: 'The attachment is only a link, or is damaged. Save it from Outlook as a file.',
    };
  }
}
