import { DOMAINS } from '../../../../../src/domains/index.js';
import { extract } from '../../../../../src/extract/index.js';
import { readDocuments } from '../../../../../src/read/index.js';

/** Each file's extraction, by path, after one revision of them all. */
export async function revised(files: Record<string, string>, revision) {
  const estate = await Promise.all(
    Object.entries(files).map(async ([path, text]) => {
      const [document] = await readDocuments(Buffer.from(text));
      const [extraction] = extract([document!], DOMAINS);
      const parts = {
        document: () => document,
        readings: () => extraction.tables,
        extraction: () => structuredClone(extraction),
      };
      return { path, hash: path, format: document!.format, kind: extraction!.kind, ...parts };
    }),
  );
  const changes = [...revision(estate)].map(({ of, extraction }) => [of.path, extraction]);
  return Object.fromEntries([...estate.map((one) => [one.path, one.extraction()]), ...changes]);
}
