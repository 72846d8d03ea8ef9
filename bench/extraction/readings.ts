import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import type { Document } from '../../src/model/private/document.js';
import { type ReadOptions, readDocuments } from '../../src/read/index.js';

const essentials = z.object({ path: z.string(), format: z.string(), text: z.string() });
const readingSchema = z.array(z.custom<Document>((value) => essentials.safeParse(value).success));

/** Readers get bytes alone, so a file's name can never help. OCR is slow, hence the cache. */
export async function readCached(
  bytes: Uint8Array,
  options: ReadOptions,
  cacheFile: string | undefined,
): Promise<Document[]> {
  if (cacheFile && existsSync(cacheFile))
    return readingSchema.parse(JSON.parse(readFileSync(cacheFile, 'utf8')));
  const documents = await readDocuments(bytes, options);
  if (cacheFile) {
    mkdirSync(dirname(cacheFile), { recursive: true });
    writeFileSync(cacheFile, JSON.stringify(documents));
  }
  return documents;
}
