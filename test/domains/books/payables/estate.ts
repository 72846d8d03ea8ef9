import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { weighWitnesses } from '../../../../src/domains/books/extract/revisions/witnesses.js';
import { DOMAINS } from '../../../../src/domains/index.js';
import { extract } from '../../../../src/extract/index.js';
import { link, planSplit, toLinkInput } from '../../../../src/link/index.js';
import { keyedId } from '../../../../src/model/ids.js';
import { openWorld } from '../../../../src/pack/world/open.js';
import { readDocuments } from '../../../../src/read/index.js';
import { readKeyedTasks } from '../../../../src/runtime/half-files.js';
import { View } from '../../../../src/runtime/world/view.js';
import { writeHalf } from '../../../support/half.js';

export const COMPANY = 'Pellow Print Ltd';
const key = Buffer.alloc(32, 1);

/** The proven tasks that one family finds in some text files. */
export async function mine(family, files) {
  const sources = [];
  for (const [path, text] of Object.entries(files)) {
    const [document] = await readDocuments(Buffer.from(text));
    const [extraction] = extract([document], DOMAINS);
    sources.push({ id: keyedId('doc', key, path), document: { ...document, path }, extraction });
  }
  const estate = sources.map((source) => ({
    ...source.document,
    source,
    kind: source.extraction.kind,
    document: () => source.document,
    readings: () => source.extraction.tables,
    extraction: () => structuredClone(source.extraction),
  }));
  for (const { of, extraction } of [...weighWitnesses(estate)]) of.source.extraction = extraction;
  const inputs = sources.map(toLinkInput);
  const linkage = link(inputs, { organisation: [COMPANY], key }, DOMAINS);
  const { plan } = planSplit(linkage.named, { key, heldOutShare: 0 });
  const documents = () =>
    sources.map(({ id, document, extraction }) => ({
      id,
      path: document.path,
      format: document.format,
      content: document,
      extraction,
    }));
  const directory = mkdtempSync(join(tmpdir(), 'deskwork-payables-'));
  try {
    const { families } = writeHalf(directory, {
      split: 'train',
      linkage,
      plan,
      documents,
      families: [family],
    });
    const keyed = readKeyedTasks(directory);
    const facts = new Map(keyed.flatMap(({ task }) => task.items.map((item) => [item.id, item.facts])));
    const writes = keyed.flatMap(({ key: { solution } }) =>
      solution.map((call) => ({ ...facts.get(call.arguments.item), ...call.arguments })),
    );
    const world = openWorld(join(directory, 'world.sqlite'));
    const seen = keyed.map(({ task }) => {
      const view = new View(world, task.view);
      const texts = view
        .filesUnder('')
        .flatMap(({ id, path }) => [path, ...view.segmentsOf(id).map(({ text }) => text)]);
      return texts.join('\n');
    });
    world.close();
    return { writes, seen, dropped: families[0].dropped };
  } finally {
    rmSync(directory, { recursive: true });
  }
}
