import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyLessons, gatherLessons } from '../../src/domains/books/extract/revisions/sellers.js';
import { DOMAINS } from '../../src/domains/index.js';
import { extract } from '../../src/extract/index.js';
import { derivedId, sha256 } from '../../src/model/ids.js';
import type { Document, SourceDocument } from '../../src/model/private/document.js';
import { closeReaders, READ_VERSION, readDocuments } from '../../src/read/index.js';

/** Reads and extracts a folder as a build does. `cache` keeps the readings, so that OCR runs once. */
export async function readEstate(folder: string, cache?: string): Promise<SourceDocument[]> {
  const sources: SourceDocument[] = [];
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
    if (name === 'consent.yaml' || !statSync(join(folder, name)).isFile()) continue;
    const documents = await read(readFileSync(join(folder, name)), cache);
    const pathOf = (inner: string): string => [name.replaceAll('\\', '/'), inner].filter(Boolean).join('/');
    extract(documents, DOMAINS).forEach((extraction, position) => {
      const document = documents[position] as Document;
      const path = pathOf(document.path);
      const parentId = document.parent === undefined ? undefined : derivedId('doc', pathOf(document.parent));
      sources.push({ id: derivedId('doc', path), parentId, document: { ...document, path }, extraction });
    });
  }
  await closeReaders();
  const lessons = gatherLessons(sources.map(({ extraction }) => extraction));
  return sources.map((source) => ({
    ...source,
    extraction: applyLessons(source.document, source.extraction, lessons),
  }));
}

async function read(bytes: Buffer, cache?: string): Promise<Document[]> {
  if (!cache) return readDocuments(bytes);
  const file = join(cache, `${sha256(bytes)}-${READ_VERSION}.json`);
  if (existsSync(file)) return JSON.parse(readFileSync(file, 'utf8'));
  const documents = await readDocuments(bytes);
  mkdirSync(cache, { recursive: true });
  writeFileSync(file, JSON.stringify(documents));
  return documents;
}
