import { messageOf } from '../model/errors.js';
import { latin1 } from '../text/bytes.js';
import { entriesOf, gunzipped, gzipReader, member, zipReader } from './archive/index.js';
import { type ByteSource, CHUNK_BYTES, chunksOf, collect, type Measure, measure } from './archive/streams.js';
import { openZip } from './archive/zip.js';
import { createNamer } from './child-names.js';
import { findBundles } from './exports/bundles.js';
import { LARGE_FILE, type Limits, tooLarge } from './limits.js';
import { mboxReader, pstReader } from './mail/index.js';
import { streamMbox } from './mail/mbox.js';
import { isPackage } from './office/index.js';
import type { Child, Member } from './reader.js';

export type StreamedFormat = 'mbox' | 'pst' | 'zip' | 'gzip';

/** A mailbox that was saved as UTF-16, or with CR alone, has to be converted whole. */
function isPlainMbox(head: Buffer): boolean {
  const start = latin1(head, 0, 2000);
  return mboxReader.accepts(head) && start.includes('\n') && !start.slice(0, 4).includes('\0');
}

/** The format of a file whose members can be taken out one at a time. An Office file is read whole. */
export function streamedFormat(source: ByteSource, limits: Limits): StreamedFormat | undefined {
  const head = source.subarray(0, CHUNK_BYTES);
  if (pstReader.accepts(head)) return 'pst';
  if (gzipReader.accepts(head)) return 'gzip';
  if (!zipReader.accepts(head)) return isPlainMbox(head) ? 'mbox' : undefined;
  try {
    return isPackage(openZip(source, limits)) ? undefined : 'zip';
  } catch {
    // Streaming it gives the same error, and reports it.
    return 'zip';
  }
}

/** Takes the members out of a large mailbox or archive, in the order and under the names that a small one gives. */
export class LargeFile {
  /** What is missing, once all members have been taken. */
  partial?: string;
  /** How many members there are, as far as is known. */
  expected = 0;
  readonly #pathOf = createNamer();

  constructor(
    private readonly source: ByteSource,
    private readonly path: string,
    private readonly limits: Limits,
  ) {}

  async *members(format: StreamedFormat): AsyncIterable<Member> {
    const { source, limits } = this;
    if (format === 'mbox') yield* this.#placed(streamMbox(chunksOf(source), limits));
    else if (format === 'gzip') yield* this.#unpacked('content', () => gunzipped(source));
    else if (format === 'zip') yield* this.#zipMembers();
    else {
      const { openPst } = await import('./mail/pst.js');
      const pst = openPst(this.path, source.subarray(0, CHUNK_BYTES), source.length, limits);
      this.expected = pst.members;
      yield* this.#placed(pst.messages);
      this.partial = pst.partial();
    }
  }

  async *#placed(children: AsyncIterable<Child> | Child[], parent = ''): AsyncIterable<Member> {
    for await (const child of children)
      yield { child, path: this.#pathOf(parent, child.name), parent, depth: parent ? 2 : 1 };
  }

  async *#zipMembers(): AsyncIterable<Member> {
    const entries = entriesOf(this.source, this.limits);
    this.expected = entries.length;
    const files = entries.map((entry) => ({
      entry,
      path: entry.name,
      read: (length?: number) => member(entry, this.limits).bytes.subarray(0, length),
    }));
    const bundles = findBundles(files);
    const joined = new Set(bundles.flatMap((bundle) => bundle.files));
    for (const { entry } of files.filter((file) => !joined.has(file))) {
      if (entry.locked || entry.size <= LARGE_FILE) yield* this.#placed([member(entry, this.limits)]);
      else {
        const measured = await measure(entry.stream(), entry.size).catch((error: unknown) =>
          messageOf(error),
        );
        if (typeof measured === 'string') yield* this.#placed([failed(entry.name, measured)]);
        else yield* this.#unpacked(entry.name, entry.stream, measured);
      }
    }
    for (const { path, files, join } of bundles)
      yield* this.#placed([{ name: path, bytes: join(files.map(({ read }) => read())) }]);
  }

  /** A mailbox inside an archive is streamed too. Its hash comes before its messages, so it is unpacked twice. */
  async *#unpacked(name: string, open: () => AsyncIterable<Buffer>, known?: Measure): AsyncIterable<Member> {
    const { limits } = this;
    const { size, hash, head } = known ?? (await measure(open(), limits.expandedBytes));
    if (isPlainMbox(head)) {
      const path = this.#pathOf('', name);
      yield {
        container: { path, parent: '', hash, format: 'mbox', text: '', container: true, status: 'read' },
      };
      yield* this.#placed(streamMbox(open(), limits), path);
    } else if (size > limits.fileBytes) yield* this.#placed([failed(name, tooLarge(limits).message)]);
    else yield* this.#placed([{ name, bytes: await collect(open(), size) }]);
  }
}

const failed = (name: string, failure: string): Child => ({ name, bytes: new Uint8Array(), failure });
