import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { sum } from '../../src/model/collections.js';
import type { TypedPdf } from './inputs.js';
import { type Cost, timed } from './timed.js';

export interface BuildRace {
  folder: string;
  scratch: string;
  cli: string;
  python: string;
  jobs: number;
}

const CONSENT = `version: 1
source: reenacted-workflow
organisation: Example Joinery Ltd
grantor: { name: A. Example, capacity: director }
granted: 2026-01-15
uses: [train, evaluate]
`;
/** A folder of PDFs may yield no task, and is built in full all the same. */
const NO_TASKS = 5;

/** A cold build against MarkItDown and Presidio, each from its start-up to its end. */
export async function raceBuild(pdfs: TypedPdf[], race: BuildRace): Promise<void> {
  const estate = join(race.scratch, 'estate');
  for (const { path } of pdfs) {
    const copy = join(estate, relative(race.folder, path));
    mkdirSync(dirname(copy), { recursive: true });
    copyFileSync(path, copy);
  }
  writeFileSync(join(estate, 'consent.yaml'), CONSENT);

  const [jobs, out] = [String(race.jobs), join(race.scratch, 'out')];
  const ours = await timed([process.execPath, race.cli, 'build', estate, '--out', out, '--jobs', jobs], {
    accepted: [0, NO_TASKS],
  });
  const peer = await timed([race.python, fileURLToPath(new URL('peer.py', import.meta.url)), jobs], {
    input: JSON.stringify(pdfs.map(({ path }) => path)),
  });

  const pages = sum(pdfs.map((pdf) => pdf.pages.length));
  const row = ({ wall, cpu }: Cost): Record<string, number> => ({
    'wall s': Number(wall.toFixed(1)),
    'CPU s': Number(cpu.toFixed(1)),
    'CPU s a page': Number((cpu / pages).toFixed(3)),
  });
  console.log(`\nBorn-digital PDFs: ${pdfs.length} files, ${pages} pages, ${jobs} jobs each`);
  console.table({ 'Deskwork, the whole build': row(ours), 'MarkItDown and Presidio': row(peer) });
  const [wall, cpu] = [ours.wall / peer.wall, ours.cpu / peer.cpu].map((ratio) => ratio.toFixed(2));
  console.log(`Deskwork takes ${wall} of their wall time (target: 0.40) and ${cpu} of their CPU time.`);
}
