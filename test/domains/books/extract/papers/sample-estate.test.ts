import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { loadTruth } from '../../../../../samples/generator/truth.js';
import { isTrade } from '../../../../../src/domains/books/records.js';
import { DOMAINS } from '../../../../../src/domains/index.js';
import { extract } from '../../../../../src/extract/index.js';
import { groupBy } from '../../../../../src/model/collections.js';
import { readDocuments } from '../../../../../src/read/index.js';

it("reads a paper of each kind, party and format in the sample as the generator's truth has it", async () => {
  const truth = loadTruth(new URL('../../../../../samples/truth.json', import.meta.url));
  const papers = new Map(truth.papers.map((paper) => [paper.id, paper]));
  const typed = truth.files.filter(
    (file) => file.paper && !file.scan && !file.parent && file.status === 'read',
  );
  const kinds = groupBy(typed, (file) => `${file.kind} ${file.format} ${papers.get(file.paper!)?.party}`);
  expect(kinds.size).toBeGreaterThan(20);
  for (const [file] of kinds.values()) {
    const paper = papers.get(file!.paper!)!;
    const bytes = readFileSync(
      new URL(
        `../../../../../samples/estate/${file!.path.split('/').map(encodeURIComponent).join('/')}`,
        import.meta.url,
      ),
    );
    const [record] = extract(await readDocuments(bytes), DOMAINS)[0]!.records;
    if (!record || !(isTrade(record) || record.type === 'remittance'))
      throw new Error(`No paper in ${file!.path}`);
    const parties = isTrade(record) ? [record.seller, record.buyer] : [record.payee, record.payer];
    expect(
      [
        record.type,
        record.number?.value,
        record.date?.value,
        ...parties.map((party) => party?.value.toLowerCase()),
      ],
      file!.path,
    ).toEqual([paper.type, paper.number, paper.date, paper.seller.toLowerCase(), paper.buyer.toLowerCase()]);
    if (paper.type === 'delivery_note') continue;
    expect([Math.abs(record.total!.value.minor), record.total?.confirmedBy[0]], file!.path).toEqual([
      paper.total,
      'sums',
    ]);
  }
}, 60_000);
