import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { compareText } from '../../src/model/collections.js';
import { type Attachment, type Message, renderMessage } from './render/mail.js';
import type { TruthFile } from './truth.js';

export type FileFacts = Omit<TruthFile, 'path' | 'status'> & Partial<Pick<TruthFile, 'status'>>;

export interface KnownAttachment extends Attachment {
  facts: FileFacts;
}

/** An estate's files in memory, with what is true of each. */
export class Folder {
  readonly contents = new Map<string, Uint8Array>();
  private readonly facts: TruthFile[] = [];

  constructor(consent: string) {
    this.contents.set('consent.yaml', Buffer.from(consent));
  }

  add(path: string, content: Uint8Array | string, facts: FileFacts): void {
    if (this.contents.has(path)) throw new Error(`Two files are called ${path}.`);
    this.contents.set(path, Buffer.from(content));
    this.facts.push({ path, status: 'read', ...facts });
  }

  addMessage(path: string, message: Message<KnownAttachment>, withheld?: TruthFile['withheld']): void {
    this.add(path, renderMessage(message), { format: 'eml', kind: 'mail', ...(withheld && { withheld }) });
    for (const { name, facts } of message.attachments ?? []) {
      this.facts.push({
        path: `${path}/${name}`,
        parent: path,
        status: 'read',
        ...facts,
        ...(withheld && { withheld }),
      });
    }
  }

  files(): TruthFile[] {
    return this.facts.toSorted((a, b) => compareText(a.path, b.path));
  }

  async writeTo(directory: string): Promise<void> {
    for (const [path, bytes] of this.contents) {
      await mkdir(dirname(join(directory, path)), { recursive: true });
      await writeFile(join(directory, path), bytes);
    }
  }
}
