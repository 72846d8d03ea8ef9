import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import type { BuildOptions } from '../../src/build/context.js';
import type { Executor } from '../../src/build/executors/executor.js';
import type { FileJob } from '../../src/build/read/process-file.js';
import { filesIn } from '../../src/pack/manifest.js';
import { buildOn } from '../../src/review/batches.js';
import { scratch, write } from './folders.js';

export { scratch, write };

export const KEY_FILE = join(write(scratch(), { key: 'ab'.repeat(32) }), 'key');

export function consent(extra = '', uses = 'train, evaluate') {
  return `version: 1
source: insolvency-estate
organisation: Quillfeather Joinery Ltd
grantor: { name: Osric Thrale, capacity: administrator }
granted: 2020-01-15
uses: [${uses}]
${extra}`;
}

/** A consented folder, and a place for its output. */
export function estate(files: Record<string, string | Uint8Array>) {
  const home = scratch();
  return {
    folder: write(join(home, 'estate'), { 'consent.yaml': consent(), ...files }),
    out: join(home, 'out'),
  };
}

/** Runs jobs on the test's own thread, and keeps them. */
export function inline(jobs: FileJob[] = []): () => Executor {
  return () => ({
    slots: 1,
    run: async ({ kind, setup, input }) => {
      jobs.push(input as FileJob);
      return kind.open(setup).run(input);
    },
    close: async () => {},
  });
}

export function built(
  place: { folder: string; out: string },
  options: Partial<BuildOptions> = {},
  jobs: FileJob[] = [],
) {
  return buildOn(inline(jobs), place.folder, { out: place.out, keyFile: KEY_FILE, ...options });
}

export function mail(parts: {
  id: string;
  from?: string;
  subject: string;
  body: string;
  reply?: string;
  attached?: string;
}) {
  const { id, from = 'Tobias Wrenfield', subject, body, reply, attached } = parts;
  const head = [
    `From: ${from} <${from.toLowerCase().replace(' ', '.')}@quillfeather.test>`,
    'To: Imogen Sallowby <imogen.sallowby@quillfeather.test>',
    'Date: Mon, 4 Mar 2024 10:00:00 +0000',
    `Subject: ${subject}`,
    `Message-ID: <${id}@quillfeather.test>`,
    ...(reply ? [`In-Reply-To: <${reply}@quillfeather.test>`] : []),
    'MIME-Version: 1.0',
  ];
  if (!attached) return [...head, 'Content-Type: text/plain', '', body, ''].join('\r\n');
  const text = ['--b', 'Content-Type: text/plain', '', body];
  const file = [
    '--b',
    'Content-Type: text/plain',
    'Content-Disposition: attachment; filename="note.txt"',
    '',
    attached,
  ];
  return [...head, 'Content-Type: multipart/mixed; boundary=b', '', ...text, ...file, '--b--', ''].join(
    '\r\n',
  );
}

const SUPPLIERS = [
  ['Brackwater Timber Ltd', 'Materials'],
  ['Ondine Couriers Ltd', 'Carriage'],
  ['Halvorsen Power Ltd', 'Electricity'],
  ['Tarragon Telecom Ltd', 'Telephone'],
  ['Yarrowby Insurance Ltd', 'Insurance'],
  ['Zennor Stationers Ltd', 'Stationery'],
];

/** A year of payments with their categories: enough to book entries in both halves. */
export function spendList(extraRows: string[] = []) {
  const rows = Array.from({ length: 12 }, (_, month) =>
    SUPPLIERS.map(([supplier, category], at) => {
      const date = `2024-${String(month + 1).padStart(2, '0')}-${13 + at}`;
      return `${date},${supplier},${category},${100 + ((month * 37 + at * 211) % 800)}.${10 + month + at}`;
    }),
  );
  return `Date,Supplier,Category,Amount\n${[...rows.flat(), ...extraRows].sort().join('\n')}\n`;
}

export function documentsOf(out: string, split = 'heldout') {
  const world = new Database(join(out, 'pack', split, 'world.sqlite'), { readonly: true });
  const rows = world.prepare('SELECT id, path, text FROM documents').all();
  world.close();
  return rows as { id: string; path: string; text: string }[];
}

export function tasksOf(out: string) {
  return ['train', 'heldout'].flatMap((split) =>
    readFileSync(join(out, 'pack', split, 'tasks.jsonl'), 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  );
}

/** The files under a folder whose bytes hold the text, in any case. */
export function holding(folder: string, text: string) {
  return filesIn(folder).filter((path) =>
    readFileSync(join(folder, path), 'latin1').toLowerCase().includes(text.toLowerCase()),
  );
}
