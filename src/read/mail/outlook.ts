import { decompressRTF } from '@kenjiuno/decompressrtf';
import PostalMime from 'postal-mime';
import type { Block } from '../markup/flow.js';
import { rtfBlocks } from '../markup/rtf.js';
import type { Message, Party } from './compose.js';
import { namesInHeaders } from './header-names.js';

export const [TO, CC] = [1, 2];

/** Exchange's own addresses (`/O=…/CN=…`) are directory paths, so only an internet address is kept. */
export function party(name: string | undefined, ...addresses: (string | undefined)[]): Party {
  return { name, address: addresses.find((address) => address?.includes('@') && !address.startsWith('/')) };
}

export function compressedRtfBlocks(compressed: Uint8Array): Block[] {
  return rtfBlocks(Uint8Array.from(decompressRTF(Array.from(compressed)))).blocks;
}

export function rfc822Date(instant: Date | null | undefined): string | undefined {
  return instant && instant.getUTCFullYear() > 1970
    ? instant.toUTCString().replace('GMT', '+0000')
    : undefined;
}

/** Outlook keeps times in UTC. The headers of received mail have the sender's own day, and the thread. */
export async function withTransportHeaders(message: Message, block = ''): Promise<Message> {
  const fields = block.replace(/^Microsoft Mail Internet Headers.*\r?\n/, '').trim();
  if (fields === '') return message;
  const {
    headers,
    from,
    messageId,
    references = '',
    inReplyTo = '',
  } = await PostalMime.parse(`${fields.split(/\r?\n\r?\n/)[0]}\n\n`);
  return {
    ...message,
    from: { name: message.from?.name || from?.name, address: message.from?.address || from?.address },
    date: headers.find(({ key }) => key === 'date')?.value ?? message.date,
    messageId: message.messageId || messageId,
    references: `${references} ${inReplyTo} ${message.references ?? ''}`,
    otherNames: [...message.otherNames, ...namesInHeaders(headers)],
  };
}
