import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import picomatch from 'picomatch';
import { z } from 'zod';
import type { TextRange } from '../../model/content.js';
import type { Workspace } from '../../workspace/index.js';
import { type Digest, mentionsOf, type Person, personSchema } from './person.js';

const storedSchema = z.object({
  people: z.array(personSchema),
  /** Keyed digests of documents' hashes, which a renamed copy shares. */
  contents: z.array(z.string()),
  /** Encrypted, since a pattern can hold a name and must be read again to match new files. */
  globs: z.array(z.string()),
});

const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const MOST_DIGESTS = 500_000;

/** What has been withdrawn, in a form that recognises it without holding it. */
export class Tombstones {
  readonly #key: Uint8Array;
  readonly #people: Person[];
  readonly #contents: Set<string>;
  readonly #globs = new Map<string, (path: string) => boolean>();
  readonly #digests = new Map<string, string>();

  constructor(workspace: Workspace, key: Uint8Array) {
    const stored = workspace.state('tombstones', storedSchema);
    this.#key = key;
    this.#people = stored?.people ?? [];
    this.#contents = new Set(stored?.contents);
    for (const sealed of stored?.globs ?? []) this.addGlob(this.#unseal(sealed));
  }

  readonly digest: Digest = (word) => {
    if (this.#digests.size >= MOST_DIGESTS) this.#digests.clear();
    const digest = this.#digests.get(word) ?? this.#derive(`word\0${word}`).toString('hex', 0, 12);
    this.#digests.set(word, digest);
    return digest;
  };

  get isEmpty(): boolean {
    return this.#people.length + this.#contents.size + this.#globs.size === 0;
  }

  /** False if it was there already. */
  addPerson(person: Person): boolean {
    const names = ({ first, last, firstInitial, handles }: Person): string =>
      JSON.stringify([first, last, firstInitial, last.length > 0 ? [] : handles]);
    const known = this.#people.some((other) => names(other) === names(person));
    if (!known) this.#people.push(person);
    return !known;
  }

  /** False if it was there already. A pattern also stands for the path that it spells, brackets and all. */
  addGlob(glob: string): boolean {
    const known = this.#globs.has(glob);
    const pattern = comparable(glob).replace(/^\.\/|\/+$/g, '');
    const escaped = pattern.replace(/[()!+@|]/g, '\\$&');
    const matches = picomatch([escaped, `${escaped}/**`], { dot: true, windows: false });
    this.#globs.set(glob, (path) => `${path}/`.startsWith(`${pattern}/`) || matches(path));
    return !known;
  }

  addContent(hash: string): void {
    this.#contents.add(this.digest(hash));
  }

  mentions(text: string): TextRange[] {
    return this.#people.length === 0 ? [] : mentionsOf(text, this.#people, this.digest);
  }

  names(text: string): boolean {
    return this.mentions(text).length > 0;
  }

  matchesGlob(path: string): boolean {
    return [...this.#globs.values()].some((matches) => matches(comparable(path)));
  }

  coversPath(path: string): boolean {
    return this.matchesGlob(path) || this.names(path);
  }

  coversContent(hash: string): boolean {
    return this.#contents.size > 0 && this.#contents.has(this.digest(hash));
  }

  save(workspace: Workspace): void {
    const globs = [...this.#globs.keys()].map((glob) => this.#seal(glob));
    workspace.setState('tombstones', { people: this.#people, contents: [...this.#contents], globs });
  }

  #derive(purpose: string): Buffer {
    return createHmac('sha256', this.#key).update(`tombstone\0${purpose}`).digest();
  }

  #seal(text: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv('aes-256-gcm', this.#derive('seal'), nonce);
    return Buffer.concat([nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()]).toString('hex');
  }

  #unseal(sealed: string): string {
    const bytes = Buffer.from(sealed, 'hex');
    const decipher = createDecipheriv('aes-256-gcm', this.#derive('seal'), bytes.subarray(0, NONCE_BYTES));
    decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
    return Buffer.concat([
      decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)),
      decipher.final(),
    ]).toString();
  }
}

function comparable(path: string): string {
  return path.normalize('NFC').toLowerCase().replaceAll('\\', '/');
}
