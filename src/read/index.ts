import { createHash } from 'node:crypto';
import { sum } from '../model/collections.js';
import { DeskworkError, messageOf } from '../model/errors.js';
import type { Document } from '../model/private/document.js';
import { gzipReader, zipReader } from './archive/index.js';
import { createNamer } from './child-names.js';
import { calendarReader } from './exports/calendar.js';
import { contactsReader } from './exports/contacts.js';
import { bundleReader, jsonExportReader, savedJiraReader } from './exports/index.js';
import { imageReader } from './image/index.js';
import {
  DEFAULT_LIMITS,
  expandsTooFar,
  type Limits,
  nestedTooDeep,
  tooLarge,
  tooManyMembers,
  tooManyRows,
} from './limits.js';
import { deletedMessage, isTrashedInMaildir } from './mail/deleted.js';
import { emlReader, mboxReader, pstReader, tnefReader } from './mail/index.js';
import { htmlReader, rtfReader } from './markup/index.js';
import { checkOcr, closeOcr } from './ocr/index.js';
import { bareWorkbookReader, compoundReader, flatOfficeReader } from './office/index.js';
import { pdfReader } from './pdf/index.js';
import type { FileProgress, OnFileProgress } from './progress.js';
import {
  type Child,
  type Member,
  type Reader,
  type Reading,
  type ReadOptions,
  Unreadable,
  Unsupported,
} from './reader.js';
import { textReader } from './text/index.js';
import { unsupportedReason } from './unsupported.js';

export { checkOcr, DEFAULT_LIMITS, type ReadOptions };

/** Raise it when the same bytes would be read differently, so that cached readings are dropped. */
export const READ_VERSION = 14;

/** The first that accepts a file reads it, so exact signatures come before looser ones. */
const READERS: Reader[] = [
  bundleReader,
  zipReader,
  gzipReader,
  compoundReader,
  bareWorkbookReader,
  pstReader,
  tnefReader,
  rtfReader,
  imageReader,
  mboxReader,
  emlReader,
  pdfReader,
  flatOfficeReader,
  jsonExportReader,
  savedJiraReader,
  calendarReader,
  contactsReader,
  htmlReader,
  textReader,
];

interface Walk {
  ocr: ReadOptions['ocr'];
  /** `expandedBytes` and `archiveMembers` count down, so that nested archives share one allowance. */
  limits: Limits;
  documents: Document[];
  pathOf: ReturnType<typeof createNamer>;
  progress: FileProgress;
  onProgress?: OnFileProgress;
}

/** A reader that reports progress has read its members by the time that it hands them over. */
const OPENING_SHARE = 0.8;

type Place = Pick<Document, 'path' | 'parent'>;

/** The file first, then all that it holds. Bad input gives a status and a reason, never an exception. */
export async function readDocuments(
  bytes: Uint8Array,
  options: ReadOptions = {},
  onProgress?: OnFileProgress,
): Promise<Document[]> {
  const walk = walkOf(options, onProgress);
  await visit({ name: '', bytes }, { path: '' }, 0, 1, walk);
  return walk.documents;
}

/** The same for some members of a file that is streamed. They share the allowance of one file. */
export async function readMembers(
  members: readonly Member[],
  options: ReadOptions = {},
): Promise<Document[]> {
  const walk = walkOf(options);
  for (const member of members) {
    if ('container' in member) walk.documents.push(member.container);
    else await visit(member.child, { path: member.path, parent: member.parent }, member.depth, 1, walk);
  }
  return walk.documents;
}

function walkOf({ ocr, limits }: ReadOptions, onProgress?: OnFileProgress): Walk {
  return {
    ocr,
    limits: { ...DEFAULT_LIMITS, ...limits },
    documents: [],
    pathOf: createNamer(),
    progress: { share: 0, members: 0 },
    onProgress,
  };
}

/** Ends the OCR workers. */
export async function closeReaders(): Promise<void> {
  await closeOcr();
}

/** `until` is the share of the whole file that is done when this part is. */
async function visit(file: Child, place: Place, depth: number, until: number, walk: Walk): Promise<void> {
  const before = walk.progress;
  const onProgress: OnFileProgress = ({ share, members }) =>
    advance(walk, before.share + (until - before.share) * share * OPENING_SHARE, before.members + members);
  const identity = { ...place, hash: createHash('sha256').update(file.bytes).digest('hex') };
  let format = 'unknown';
  let reading: Reading;
  try {
    refuseEarly(file, depth, walk.limits);
    const reader = readerOf(file);
    format = reader.format ?? format;
    reading = isTrashedInMaildir(file.name)
      ? deletedMessage(format)
      : await reader.read(file.bytes, { limits: walk.limits, ocr: walk.ocr, onProgress });
    if (sum(reading.tables?.map(({ rows }) => rows.length) ?? []) > walk.limits.tableRows)
      throw tooManyRows(walk.limits);
    spend(reading.children ?? [], walk.limits);
  } catch (error) {
    walk.documents.push({ ...identity, format, text: '', ...failure(error) });
    return;
  }
  if (file.optional && !/\S/.test(reading.text)) return;
  const { children = [], partial = lackOfText(reading), ...content } = reading;
  const outcome = partial ? { status: 'partial' as const, reason: partial } : { status: 'read' as const };
  walk.documents.push({ ...identity, ...content, ...outcome });

  const from = walk.progress.share;
  advance(walk, from, before.members + children.length);
  for (const [at, child] of children.entries()) {
    const path = walk.pathOf(place.path, child.name);
    const share = from + ((until - from) * (at + 1)) / children.length;
    await visit(child, { path, parent: place.path }, depth + 1, share, walk);
    advance(walk, share, walk.progress.members);
  }
}

function advance(walk: Walk, share: number, members: number): void {
  walk.progress = { share, members: Math.max(members, walk.progress.members) };
  walk.onProgress?.(walk.progress);
}

function lackOfText({ text, container, reason }: Reading): string | undefined {
  if (container || reason || /\S/.test(text)) return undefined;
  return 'No text was found in it. If its words are in pictures or drawings, save it as PDF.';
}

function refuseEarly(file: Child, depth: number, limits: Limits): void {
  if (file.failure) throw new Unreadable(file.failure);
  if (depth > limits.nesting) throw nestedTooDeep(limits);
  if (file.bytes.length > limits.fileBytes) throw tooLarge(limits);
  if (file.bytes.length === 0) throw new Unreadable('The file is empty. Copy it again from its source.');
}

function readerOf({ bytes, reader, isMessage, reading }: Child): Pick<Reader, 'format' | 'read'> {
  if (reading) return { read: async () => reading };
  return reader ?? (isMessage ? emlReader : readerFor(bytes));
}

export function readerFor(bytes: Uint8Array): Reader {
  const reader = READERS.find((candidate) => candidate.accepts(bytes));
  if (!reader) throw new Unsupported(unsupportedReason(bytes));
  return reader;
}

function spend(children: Child[], limits: Limits): void {
  const size = children.reduce((total, child) => total + child.bytes.length, 0);
  if (children.length > limits.archiveMembers) throw tooManyMembers();
  if (size > limits.expandedBytes) throw expandsTooFar();
  limits.archiveMembers -= children.length;
  limits.expandedBytes -= size;
}

export function failure(error: unknown): Pick<Document, 'status' | 'reason'> {
  if (error instanceof Unsupported) return { status: 'unsupported', reason: error.message };
  if (error instanceof Unreadable || error instanceof DeskworkError)
    return { status: 'unreadable', reason: error.message };
  const cause = messageOf(error).slice(0, 120);
  if (/string longer than|invalid string length/i.test(cause)) {
    return { status: 'unreadable', reason: 'Its text is longer than 500 million characters. Split it.' };
  }
  return {
    status: 'unreadable',
    reason: `The file is damaged or cut short (${cause}). Copy it again, or open it and save a new copy.`,
  };
}
