import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sha256 } from '../../src/model/ids.js';
import { readManifest } from '../../src/pack/manifest.js';
import { build } from '../../src/review/batches.js';
import { IndexWriter } from '../../src/review/decisions/index-writer.js';
import type { DocumentNotes } from '../../src/review/decisions/notes.js';
import { slotOf } from '../../src/review/decisions/slots.js';
import { startWorkbench } from '../../src/review/workbench/server/index.js';
import { DraftIndex, publishDraftIndex } from '../../src/workspace/review-index.js';
import { ReviewStore } from '../../src/workspace/review-store.js';

const CONSENT = `version: 1
source: insolvency-estate
organisation: Example Joinery Ltd
grantor: { name: A. Example, capacity: administrator }
granted: 2020-01-15
uses: [train, evaluate]
`;
const TERMS_PER_DOCUMENT = 12;
const DECISIONS = 3000;
const RUNS = 5;

const wordOf = (number: number): string =>
  `Z${[...String(number)].map((digit) => ['ka', 'lo', 'mi', 'nu', 'pe', 'ra', 'so', 'ti', 'vu', 'we'][Number(digit)]).join('')}`;

/** About 2,000 characters, with some terms that many documents share and some that few do. */
function notesFor(position: number, id: string): DocumentNotes {
  let original = '';
  const places = Array.from({ length: TERMS_PER_DOCUMENT }, (_, at) => {
    const number = (position * 7919 + at * 104_729) % 3 ** (at + 1);
    const start = original.length;
    original += `${wordOf(number)} ${'asks that the goods are sent before the end of the month. '.repeat(3)}\n`;
    return { start, end: start + wordOf(number).length, score: 1 + (number % 90) };
  });
  const question = {
    slot: `values:${sha256(id)}:0`,
    document: id,
    risk: position % 90,
    why: 'Synthetic',
    title: id,
  };
  return {
    ...{
      kind: 'invoice',
      original,
      delivered: original,
      deliveredPath: `${id}.txt`,
      payMerged: false,
      poorlyRead: 0,
      pages: [],
    },
    privacy: {
      suspects: places
        .filter((_, at) => at % 2 === 0)
        .map((place) => ({ ...place, risk: place.score, why: 'synthetic', type: 'NAME' })),
      replacements: places
        .filter((_, at) => at % 2 === 1)
        .map((place) => ({
          ...place,
          doubt: place.score,
          reason: 'synthetic',
          type: 'NAME',
          surrogate: 'Other',
        })),
      removed: [],
      pathSuspects: [],
    },
    questions: [
      { ...question, detail: { hash: sha256(id), record: 0, type: 'invoice', currency: 'EUR', fields: [] } },
    ],
  };
}

/** A real batch of no documents, with a made-up index and decisions in place of its own. */
async function filled(home: string, documents: number): Promise<string> {
  const [folder, out] = [join(home, 'estate'), join(home, 'out')];
  mkdirSync(folder);
  writeFileSync(join(folder, 'consent.yaml'), CONSENT);
  await build(folder, { out, jobs: 1 });
  const index = new DraftIndex(join(out, 'private'));
  const writer = new IndexWriter(index, new Uint8Array(32), () => false);
  const started = process.cpuUsage();
  for (let position = 0; position < documents; position++) {
    const id = `doc_${position.toString(16)}`;
    const [path, hash] = [`Folder ${position % 200}/${id}.txt`, sha256(id)];
    const entry = {
      id,
      path,
      hash,
      format: 'text',
      status: 'read' as const,
      empty: false,
      file: { path, hash },
      position: 0,
    };
    writer.add(entry, notesFor(position, id));
  }
  index.finish({ digest: readManifest(join(out, 'pack')).digest, folder, applied: [] });
  publishDraftIndex(join(out, 'private'));
  const megabytes = Math.round(statSync(join(out, 'private', 'review-index.sqlite')).size / 2 ** 20);
  console.log(
    `${documents} documents indexed in ${(cpuMs(started) / 1000).toFixed(1)} CPU-seconds, ${megabytes} MB; ${DECISIONS} decisions.\n`,
  );
  const store = new ReviewStore(join(out, 'private'));
  store.transaction(() => {
    for (let number = 0; number < DECISIONS; number++) {
      const decision = { kind: 'harmless' as const, text: wordOf(number) };
      store.add(slotOf(decision), decision, { name: 'Benchmark', role: 'script', kind: 'model' });
    }
  });
  store.close();
  return out;
}

function cpuMs(since: NodeJS.CpuUsage): number {
  const { user, system } = process.cpuUsage(since);
  return (user + system) / 1000;
}

/** The CPU time of each list, through the server, as the median of a few requests. */
export async function measureLists(documents: number): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), 'deskwork-bench-'));
  try {
    const server = await startWorkbench(await filled(home, documents));
    const { origin, searchParams } = new URL(server.url);
    const requests = [
      'status',
      'overview/open',
      'privacy/terms?queue=standing',
      'privacy/terms?queue=replaced&search=kalo',
      'privacy/terms/1',
      'privacy/documents',
      `privacy/documents?offset=${documents - 50}`,
      'privacy/documents/doc_1',
      'privacy/sample',
      'extraction?queue=values',
      'decisions',
      'privacy/documents?search=nowhere',
    ];
    console.log('| Request | CPU ms |\n|---|--:|');
    for (const request of requests) {
      const times: number[] = [];
      for (let run = 0; run < RUNS; run++) {
        const started = process.cpuUsage();
        const response = await fetch(`${origin}/api/${request}`, {
          headers: { Authorization: `Bearer ${searchParams.get('token')}` },
        });
        const body = await response.text();
        if (!response.ok) throw new Error(`${request}: ${body}`);
        times.push(cpuMs(started));
      }
      console.log(`| ${request} | ${Math.round(times.sort((a, b) => a - b)[RUNS >> 1] ?? 0)} |`);
    }
    await server.close();
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
