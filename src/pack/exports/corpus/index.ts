import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, RightsError } from '../../../model/errors.js';
import { HALF_FILES } from '../../../runtime/half-files.js';
import { estateOf } from '../../../runtime/world/estates.js';
import type { World } from '../../../runtime/world/world.js';
import { assertUnchanged, hashesIn } from '../../manifest.js';
import { writePapers } from '../../papers/index.js';
import { counted } from '../../report/figures.js';
import { type ListedDocument, readDocumentList } from '../../world/evidence-file.js';
import { openWorld } from '../../world/open.js';
import type { ExportJob } from '../formats.js';
import { datasetCard } from './card.js';
import { writeFiles } from './files.js';
import { COLUMNS, type Row, writeRows } from './rows.js';

/** One half's documents, without its tasks or answers. */
export async function write(job: ExportJob): Promise<string> {
  const { pack, manifest, split, name, directory } = job;
  assertLicensed(job);
  const documents = readDocumentList(join(pack, split, HALF_FILES.evidence));
  if (documents.length === 0)
    throw new InputError(`The ${split} half of ${pack} has no document. Its report says why.`);
  const world = openWorld(join(pack, split, HALF_FILES.world));
  try {
    const files = await writeFiles(directory, world, documents);
    const shards = writeRows(directory, split, rowsOf(world, documents, files));
    const hashes = Object.entries(hashesIn(join(directory, 'data')));
    const estates = new Set(documents.map(({ id }) => estateOf(world, id))).size;
    const whose = estates === 1 ? "One organisation's" : `${estates} organisations'`;
    writePapers(directory, {
      name,
      estates,
      description: `${whose} pseudonymised documents: the ${split} half of the pack ${manifest.digest}.`,
      terms: manifest,
      files: Object.fromEntries(hashes.map(([path, hash]) => [`data/${path}`, hash])),
      records: shards.map((path, at) => ({
        name: `documents_${at}`,
        file: `${path}.jsonl`,
        fields: COLUMNS,
      })),
    });
  } finally {
    world.close();
  }
  const summary = counted(documents.length, `${split} document`);
  writeFileSync(join(directory, 'README.md'), datasetCard(job, summary));
  return summary;
}

function assertLicensed({ pack, manifest, split }: ExportJob): void {
  if (!manifest.uses.includes('license-corpus'))
    throw new RightsError(
      `${pack} does not allow the use "license-corpus". It needs a consent that grants it, and a new build.`,
    );
  if (!manifest.splits.includes(split))
    throw new RightsError(`${pack} has no ${split} half. Use --split ${manifest.splits.join(' or ')}.`);
  const read = [HALF_FILES.world, HALF_FILES.evidence].map((file) => `${split}/${file}`);
  assertUnchanged(
    pack,
    read.map((path) => [path, manifest.files[path] ?? '']),
  );
}

function* rowsOf(world: World, documents: ListedDocument[], files: Map<string, string>): Generator<Row> {
  const canary = world.meta('canary') ?? '';
  for (const { id, path, parent = '', format, kind, knownAt = '' } of documents) {
    const file = files.get(id) ?? '';
    yield {
      id,
      path,
      parent: files.has(parent) ? parent : '',
      format,
      kind,
      known_on: knownAt,
      file,
      text: world.textOf(id),
      canary,
      estate: estateOf(world, id) ?? '',
    };
  }
}
