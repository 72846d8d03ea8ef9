import type { Content, TextRange } from '../content.js';
import type { IsoDate } from '../dates.js';
import type { Extraction } from '../extraction.js';

export type ReadStatus = 'read' | 'partial' | 'unreadable' | 'unsupported';

/** A message, a comment or a change in a document that a reader wrote out from an export. */
export interface DatedPart {
  /** The type of the record that it becomes. */
  type: string;
  at: TextRange;
  date: IsoDate;
  /** The day from which its words are known, if that is not its `date`. */
  edited?: IsoDate;
  basis?: string;
  fields: Record<string, TextRange>;
  /** Every place where it names a user. */
  people: TextRange[];
  files: TextRange[];
}

/** One person of an export's user list, or of an address book. */
export interface ListedUser {
  names: string[];
  /** User names and mail addresses. */
  handles: string[];
  /** The list says that it is a program. */
  isBot?: true;
}

/** An original, as read. It depends on the file's bytes alone, so it can be cached by their hash. */
export interface Document extends Content {
  /**
   * From a reader: empty for the file itself, and `name` or `name/name` for what it holds.
   * In a `SourceDocument`: the whole path from the estate's folder.
   */
  path: string;
  /** The `path` of the message or archive that held it. */
  parent?: string;
  /** SHA-256 of its own bytes. */
  hash: string;
  /** What the bytes turned out to be: `pdf`, `xlsx`, `eml`. */
  format: string;
  status: ReadStatus;
  /** The cause and what to do, for every status but `read`. With `read`, why there is no text. */
  reason?: string;
  /** It only holds other documents, as an archive or a mailbox does, and is never delivered itself. */
  container?: true;
  /** For threading. Never delivered. */
  messageIds?: { own?: string; earlier: string[] };
  /** Authors, X-From headers and the like. The anonymiser learns from them; they are never delivered. */
  metadataNames?: string[];
  /** The anonymiser learns from these too. */
  users?: ListedUser[];
  parts?: DatedPart[];
  /** Set on direct messages, private channels and restricted tickets: the names by which a consent can cover it. */
  privateAs?: string[];
}

/** A document in its place in an estate. */
export interface SourceDocument {
  /** Keyed and opaque, so it stays the same past the wall. */
  id: string;
  parentId?: string;
  document: Document;
  extraction: Extraction;
}
