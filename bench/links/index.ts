import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { loadTruth } from '../../samples/generator/truth.js';
import { DOMAINS } from '../../src/domains/index.js';
import { link, planSplit, toLinkInput } from '../../src/link/index.js';
import { groupBy } from '../../src/model/collections.js';
import type { SourceDocument } from '../../src/model/private/document.js';
import { printComparisons } from './comparison.js';
import { readEstate } from './estate.js';
import { compareWithLabels } from './labelled.js';
import { compareWithSample } from './sample.js';

const USAGE = `Usage: npm run bench -- links <folder> [--cache DIR] [--without KIND]... [--verbose]
The folder holds estate/ and truth.json, as samples does, or docs/ and truth/links.jsonl.`;

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      cache: { type: 'string' },
      without: { type: 'string', multiple: true },
      verbose: { type: 'boolean' },
    },
  });
  const [folder = ''] = positionals;
  const [generated, labelled] = [join(folder, 'truth.json'), join(folder, 'truth', 'links.jsonl')];
  if (!folder || !(existsSync(generated) || existsSync(labelled))) {
    console.error(USAGE);
    process.exitCode = 2;
    return;
  }
  const truth = existsSync(generated) ? loadTruth(generated) : undefined;
  const isKept = ({ extraction }: SourceDocument): boolean => !values.without?.includes(extraction.kind);
  const sources = (await readEstate(join(folder, truth ? 'estate' : 'docs'), values.cache)).filter(isKept);

  const key = new Uint8Array(32);
  const inputs = sources.map(toLinkInput);
  const linkage = link(inputs, { organisation: truth ? [truth.organisation] : [], key }, DOMAINS);
  const { plan } = planSplit(linkage.named, { key, heldOutShare: 0.2 });
  printComparisons(
    truth ? compareWithSample(truth, sources, linkage) : compareWithLabels(labelled, sources, linkage),
    values.verbose ?? false,
  );
  const tally = (labels: string[]): string =>
    [...groupBy(labels, (label) => label)].map(([label, all]) => `${all.length} ${label}`).join(', ');
  const largest = linkage.cases.reduce(
    (most, { documents, records }) => Math.max(most, documents.length + records.length),
    0,
  );
  console.log(
    `\nPays: ${tally(linkage.links.filter(({ type }) => type === 'pays').map(({ basis, sure }) => (sure ? `by ${basis}` : 'unsure')))}`,
  );
  console.log(
    `Cases: ${tally(Object.values(plan.sides))}; cut ${plan.cut}; the largest has ${largest} members`,
  );
}
