import type { Content } from '../model/content.js';
import type { Document } from '../model/private/document.js';
import type { Limits } from './limits.js';
import type { OnFileProgress } from './progress.js';

export interface ReadOptions {
  limits?: Partial<Limits>;
  ocr?: { engine: 'tesseract' | 'pp-ocr'; model?: string };
}

export interface ReadContext {
  limits: Limits;
  ocr?: ReadOptions['ocr'];
  /** For a reader that takes long over its members before it hands any over. */
  onProgress?: OnFileProgress;
}

/** An attachment, a mailbox's message or an archive's member. */
export interface Child {
  /** As the file gives it, with `/` only between folders. It is made safe and unique later. */
  name: string;
  bytes: Uint8Array;
  /** Set on a document's picture, of which only a part may be shown. */
  reader?: Pick<Reader, 'format' | 'read'>;
  /** A mailbox knows this of its messages, however odd their headers are. */
  isMessage?: true;
  /** Set where the parent has had to read it already. */
  reading?: Reading;
  /** Why it could not be taken out of its parent. */
  failure?: string;
  /** A picture that may be only decoration. It is no document unless it has text. */
  optional?: true;
}

/** What a large mailbox or archive holds, at its place in that file. It is plain data, so any worker can read it. */
export type Member =
  | { child: Child; path: string; parent: string; depth: number }
  /** A mailbox inside it, whose messages follow. */
  | { container: Document };

export interface Reading
  extends Content,
    Pick<
      Document,
      'container' | 'messageIds' | 'metadataNames' | 'reason' | 'users' | 'parts' | 'privateAs'
    > {
  format: string;
  /** What is missing from the text, why, and what to do. */
  partial?: string;
  children?: Child[];
}

/** Readers go by content and never see a file name. */
export interface Reader {
  /** Names the file in the report when `read` fails. */
  format?: string;
  accepts(bytes: Uint8Array): boolean;
  read(bytes: Uint8Array, context: ReadContext): Promise<Reading>;
}

/** A file that is broken, locked or over a limit. The message gives the cause and what to do. */
export class Unreadable extends Error {}

/** A sound file of a kind that no reader takes. */
export class Unsupported extends Unreadable {}

export function locked(kind: string): Unreadable {
  return new Unreadable(`The ${kind} is locked with a password. Open it and save a copy without one.`);
}
