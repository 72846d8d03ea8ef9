import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { parseArgs } from 'node:util';
import { sum } from '../../src/model/collections.js';
import { type Detection, detectWithDeskwork } from './deskwork.js';
import { type LabelledText, loadSets, type Share, score } from './labelled.js';
import { detectWithModel, sampleOf } from './model.js';
import { reportDamage } from './ordinary-words.js';
import { detectWithPresidio } from './presidio.js';

const LARGE_DOCUMENT = 1_000_000;
const TYPES = ['PERSON', 'ORG', 'ADDRESS'];

function percent(share: Share | undefined): string {
  return share ? `${((100 * share.count) / share.of).toFixed(1)}% of ${share.of}` : '';
}

function speed(texts: LabelledText[], { cpuSeconds }: Detection): number {
  return sum(texts.map(({ text }) => text.length)) / cpuSeconds;
}

function row(
  set: string,
  detector: string,
  texts: LabelledText[],
  detection: Detection,
  peer?: Detection,
): string {
  const { recall, replaced } = score(texts, detection.findings);
  const ratio = peer ? ` (${(speed(texts, detection) / speed(texts, peer)).toFixed(1)}×)` : '';
  const cells = [
    set,
    detector,
    ...TYPES.map((type) => percent(recall.get(type))),
    percent(replaced),
    Math.round(speed(texts, detection)) + ratio,
  ];
  return `| ${cells.join(' | ')} |`;
}

/** The set is one estate, scored in two halves by a hash of each text. Rules are written on the even half. */
function halfRows(set: string, texts: LabelledText[], { findings, cpuSeconds }: Detection): string[] {
  const parities = texts.map(({ text }) => createHash('sha256').update(text).digest().readUInt8(0) % 2);
  return ['even', 'odd'].map((half, parity) => {
    const inHalf = (_: unknown, at: number): boolean => parities[at] === parity;
    const detection = { findings: findings.filter(inHalf), cpuSeconds: cpuSeconds / 2 };
    return row(`${set}, ${half} half`, 'Deskwork', texts.filter(inHalf), detection);
  });
}

/** An equal share of every set, joined into one text, and repeated if the sets are too small. */
function largeDocument(sets: { texts: LabelledText[] }[]): LabelledText {
  const longest = Math.max(...sets.map(({ texts }) => texts.length));
  const mixed = Array.from({ length: longest }, (_, at) => sets.flatMap(({ texts }) => texts[at]?.text ?? []))
    .flat()
    .join('\n\n');
  return { text: mixed.repeat(Math.ceil(LARGE_DOCUMENT / mixed.length)).slice(0, LARGE_DOCUMENT), spans: [] };
}

function pythonWithPresidio(given: string | undefined): string | undefined {
  if (given) return given;
  const probe = 'import importlib.util as u, sys; sys.exit(not u.find_spec("presidio_analyzer"))';
  return spawnSync('python3', ['-c', probe]).status === 0 ? 'python3' : undefined;
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      python: { type: 'string' },
      model: { type: 'string' },
      sample: { type: 'string' },
      estates: { type: 'string' },
      halves: { type: 'boolean' },
    },
  });
  if (values.estates) return reportDamage(values.estates);
  const labelled = positionals[0] ? loadSets(positionals[0]) : [];
  if (labelled.length === 0 || !/^[1-9]\d*$/.test(values.sample ?? '1')) {
    console.error(
      'Usage: npm run bench -- privacy <folder of .jsonl files> [--python <a Python with Presidio>] [--model <name or folder>] [--sample <characters of each set>] [--halves]\n   or: npm run bench -- privacy --estates <folder of estates>',
    );
    process.exitCode = 2;
    return;
  }
  const sets = values.sample
    ? labelled.map(({ name, texts }) => ({ name, texts: sampleOf(texts, Number(values.sample)) }))
    : [...labelled, { name: 'one 1 MB document', texts: [largeDocument(labelled)] }];
  const estates = sets.map(({ texts }) => texts.map(({ text }) => text));

  // Neither side's loading of its lists or model is timed.
  await detectWithDeskwork(['Dear Mr Example, loading is not timed.']);
  const ours: Detection[] = [];
  for (const texts of estates) ours.push(await detectWithDeskwork(texts));
  const helped = values.model ? await detectWithModel(values.model, estates) : [];
  const python = pythonWithPresidio(values.python ?? process.env.PRESIDIO_PYTHON);
  console.error(
    python
      ? 'Running Presidio, which takes some minutes.'
      : 'Presidio was not found, so only Deskwork is measured. See docs/benchmarks.md.',
  );
  const theirs = python ? detectWithPresidio(python, estates) : [];

  console.log(`| Set | Detector | ${TYPES.join(' | ')} | Words replaced | Characters per CPU-second |`);
  console.log(`|${'---|'.repeat(TYPES.length + 4)}`);
  sets.forEach(({ name, texts }, at) => {
    const [own, withModel, peer] = [ours[at], helped[at], theirs[at]];
    if (own) console.log(row(name, 'Deskwork', texts, own, peer));
    if (own && values.halves) console.log(halfRows(name, texts, own).join('\n'));
    if (withModel) console.log(row(name, 'Deskwork with the model', texts, withModel, peer));
    if (peer) console.log(row(name, 'Presidio', texts, peer));
  });
}
