import { posix } from 'node:path';
import { decodeText } from '../../text/encodings.js';
import type { ZipEntry } from '../archive/zip.js';
import type { Illustration } from '../image/illustrations.js';
import { type Element, findAll, parseTree, textOf } from '../markup/tree.js';
import { type Child, Unreadable } from '../reader.js';
import type { PictureUse } from './ooxml-pictures.js';

export interface Relation {
  id: string;
  /** The last word of its type: `header`, `slide`. */
  type: string;
  path: string;
}

/** The parts of an Office or OpenDocument file. */
export class Package {
  private readonly parts: Map<string, ZipEntry>;

  constructor(readonly entries: ZipEntry[]) {
    this.parts = new Map(entries.map((entry) => [entry.name.toLowerCase(), entry]));
  }

  has(path: string): boolean {
    return this.parts.has(path.toLowerCase());
  }

  /** Empty where the part is missing. */
  bytes(path: string): Uint8Array {
    return this.parts.get(path.toLowerCase())?.unpack() ?? new Uint8Array();
  }

  text(path: string): string {
    return decodeText(this.bytes(path));
  }

  /** Empty where the part is missing. */
  xml(path: string): Element {
    return parseTree(this.text(path), 'xml');
  }

  requiredXml(path: string): Element {
    if (!this.has(path))
      throw new Unreadable(
        'The file is damaged: a part with its text is missing. Open it and save a new copy.',
      );
    return this.xml(path);
  }

  /** What a part points to inside the file; the file's own relations for the empty path. */
  relations(path: string): Relation[] {
    const folder = posix.dirname(path);
    return findAll(this.xml(posix.join(folder, '_rels', `${posix.basename(path)}.rels`)), 'Relationship')
      .filter(({ attributes }) => attributes.TargetMode !== 'External')
      .map(({ attributes: { Id = '', Type = '', Target = '' } }) => ({
        id: Id,
        type: posix.basename(Type),
        path: posix.resolve('/', folder, Target).slice(1),
      }));
  }

  /** The pictures that a part shows, found through its relations. */
  illustrations(part: string, uses: PictureUse[]): Illustration[] {
    const paths = new Map(uses.length > 0 ? this.relations(part).map(({ id, path }) => [id, path]) : []);
    return uses.flatMap(({ id, ...placing }) => {
      const path = paths.get(id);
      return path ? [{ name: posix.basename(path), bytes: () => this.bytes(path), ...placing }] : [];
    });
  }

  /** Leaves a part out of `children`, as one that only something hidden refers to. */
  forget(path: string): void {
    this.parts.delete(path.toLowerCase());
  }

  authors(): string[] {
    return ['docProps/core.xml', 'docProps/app.xml', 'meta.xml']
      .flatMap((path) =>
        findAll(
          this.xml(path),
          'creator',
          'lastModifiedBy',
          'initial-creator',
          'printed-by',
          'Manager',
          'Company',
        ),
      )
      .map(textOf);
  }

  /** Parts that are documents of their own. */
  children(pattern: RegExp): Child[] {
    return this.entries
      .filter((entry) => pattern.test(entry.name) && this.has(entry.name))
      .map((entry) => ({ name: posix.basename(entry.name), bytes: entry.unpack() }));
  }
}
