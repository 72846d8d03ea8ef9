import { Unreadable } from './reader.js';

export interface Limits {
  /** The size of one file, attachment or archive member. */
  fileBytes: number;
  /** Pages of one PDF or image. */
  pages: number;
  /** Rows of one document's tables together. */
  tableRows: number;
  /** Pixels of one image or rendered page. */
  pixels: number;
  /** All that one file unpacks to, at every depth together. */
  expandedBytes: number;
  /** Members, messages and attachments of one file, at every depth together. */
  archiveMembers: number;
  /** How many archives and messages may lie inside one another. */
  nesting: number;
  /** Enforced by whoever runs the readers, by ending the worker. */
  secondsPerFile: number;
}

const MEGABYTE = 1024 * 1024;

export const DEFAULT_LIMITS: Limits = {
  fileBytes: 2000 * MEGABYTE,
  pages: 5000,
  tableRows: 500_000,
  pixels: 200_000_000,
  expandedBytes: 2000 * MEGABYTE,
  archiveMembers: 200_000,
  nesting: 12,
  secondsPerFile: 1800,
};

/** A mailbox or archive of over this size is read as a stream. */
export const LARGE_FILE = 8 * MEGABYTE;
const BYTES_PER_ALLOWANCE = 100 * MEGABYTE;

/** A streamed file may unpack to more, and hold more members, the larger it is. A limit that a recipe sets holds as it is. */
export function streamLimits(size: number, chosen: Partial<Limits> = {}): Limits {
  const times = Math.ceil(size / BYTES_PER_ALLOWANCE);
  const { expandedBytes, archiveMembers } = DEFAULT_LIMITS;
  return {
    ...DEFAULT_LIMITS,
    expandedBytes: times * expandedBytes,
    archiveMembers: times * archiveMembers,
    ...chosen,
  };
}

function sizeInWords(bytes: number): string {
  return bytes >= MEGABYTE ? `${Math.round(bytes / MEGABYTE)} MB` : `${bytes} bytes`;
}

export function tooLarge(limits: Limits): Unreadable {
  return new Unreadable(
    `It is larger than the limit of ${sizeInWords(limits.fileBytes)}. Split it, or raise the fileBytes limit.`,
  );
}

export function expandsTooFar(): Unreadable {
  return new Unreadable(
    'It unpacks to more than is allowed for one file. Unpack or split it, or raise the expandedBytes limit.',
  );
}

export function tooManyMembers(): Unreadable {
  return new Unreadable(
    'It holds more members than are allowed for one file. Unpack or split it, or raise the archiveMembers limit.',
  );
}

export function tooManyRows({ tableRows }: Limits): Unreadable {
  return new Unreadable(
    `It has more than ${tableRows.toLocaleString('en-US')} rows. Split it by period, or raise the tableRows limit.`,
  );
}

export function nestedTooDeep(limits: Limits): Unreadable {
  return new Unreadable(
    `It lies inside more than ${limits.nesting} archives or messages. Unpack it, or raise the nesting limit.`,
  );
}
