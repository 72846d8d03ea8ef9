import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';

const given = z.string().min(1).optional();
export const inputsSchema = z.object({
  real: given,
  estates: given,
  pii: given,
  pack: given,
  python: z.string().min(1).default('python3'),
  ocrModel: given,
  nameModel: given,
  queue: given,
  beside: given,
  estate: given,
  consent: given,
});
export type Inputs = z.infer<typeof inputsSchema>;

export interface Step {
  name: string;
  /** Run in order, until one fails. */
  commands: string[][];
  /** The step that makes what this one needs. */
  after?: string;
  /** Why it cannot run. */
  skip?: string;
  /** What it runs without. */
  note?: string;
}

export const SCRATCH = join('out', 'bench', 'scratch');

const POLICIES = ['solution', 'sloppy', 'heuristic', 'random', 'noop'];
const WEAKNESSES = ['family:apply-cash', 'exceptions', 'rule:sums', undefined];

const bench = (...args: string[]): string[] => ['npm', 'run', '-s', 'bench', '--', ...args];
const deskwork = (...args: string[]): string[] => ['npm', 'run', '-s', 'deskwork', '--', ...args];
const scratch = (name: string): string => join(SCRATCH, name);

function lacksModules(python: string, modules: string[]): string | undefined {
  const probe = 'import importlib.util as u, sys; sys.exit(not all(map(u.find_spec, sys.argv[1:])))';
  if (spawnSync(python, ['-c', probe, ...modules]).status === 0) return undefined;
  return `needs --python with ${modules.join(', ')}`;
}

/** Every benchmark, after the steps that build what they need. */
export function plan(inputs: Inputs): Step[] {
  return [
    { name: 'compile', commands: [['npm', 'run', '-s', 'build']] },
    {
      name: 'sample',
      after: 'compile',
      commands: [['node', 'dist/src/cli/main.js', 'build', 'samples/estate', '--out', scratch('sample')]],
    },
    {
      name: 'estates',
      commands: [bench('estates', inputs.estates ?? 'ESTATES')],
      skip: inputs.estates ? undefined : 'needs --estates',
    },
    {
      name: 'formulas',
      commands: [bench('formulas', ...[inputs.real ?? [], inputs.estates ?? 'ESTATES'].flat())],
      skip: inputs.estates ? undefined : 'needs --estates, and LibreOffice',
    },
    ...onLabelledText(inputs),
    ...onDocuments(inputs),
    ...onPack(inputs),
    ...ofSpeed(inputs),
    ...ofScale(inputs),
  ];
}

function onLabelledText({ pii, python, nameModel }: Inputs): Step[] {
  const [folder, skip] = [pii ?? 'PII', pii ? undefined : 'needs --pii'];
  const noPeer = lacksModules(python, ['presidio_analyzer', 'en_core_web_lg']);
  return [
    {
      name: 'privacy',
      commands: [bench('privacy', folder, ...(noPeer ? [] : ['--python', python]))],
      skip,
      note: noPeer && `its peer ${noPeer}`,
    },
    {
      name: 'name-model',
      commands: [bench('privacy', folder, '--sample', '60000', '--model', nameModel ?? 'MODEL')],
      skip: skip ?? (nameModel ? undefined : 'needs --name-model'),
    },
    { name: 'review-ranking', commands: [bench('review', 'ranking', folder)], skip },
  ];
}

function onDocuments({ real, ocrModel }: Inputs): Step[] {
  const folder = real ?? 'REAL';
  const lacks = (group: string): string | undefined => {
    if (!real) return 'needs --real';
    return existsSync(join(real, group)) ? undefined : `needs ${join(real, group)}`;
  };
  const [receipts, books, model] = ['receipts-sroie', 'books-afpy', ['--model', ocrModel ?? 'MODELS']];
  return [
    { name: 'ocr', commands: [bench('ocr', join(folder, receipts))], skip: lacks(receipts) },
    { name: 'extraction', commands: [bench('extraction', folder)], skip: lacks('.') },
    {
      name: 'pp-ocr',
      commands: [
        bench('ocr', join(folder, receipts), ...model),
        bench('extraction', folder, '--groups', receipts, '--engine', 'pp-ocr', ...model),
      ],
      skip: lacks(receipts) ?? (ocrModel ? undefined : 'needs --ocr-model'),
    },
    { name: 'links', commands: [bench('links', 'samples')] },
    { name: 'links-real', commands: [bench('links', join(folder, books))], skip: lacks(books) },
  ];
}

function onPack(inputs: Inputs): Step[] {
  const pack = inputs.pack ?? join(scratch('sample'), 'pack');
  const after = inputs.pack ? undefined : 'sample';
  const evolution = WEAKNESSES.flatMap((weakness, at) => {
    const [planted, from] = [weakness ? ['--weakness', weakness] : [], scratch(`weakness-${at}`)];
    return [
      deskwork('eval', pack, '--policy', 'sloppy', ...planted, '--rollouts', '4', '--out', from),
      deskwork('evolve', pack, '--from', from, '--out', scratch(`evolved-${at}`)),
    ];
  });
  return [
    {
      name: 'generated',
      commands: [
        deskwork('build', 'samples/estate', '--pipeline', 'generated', '--out', scratch('generated')),
      ],
    },
    { name: 'tells', after, commands: [bench('tells', pack)] },
    { name: 'generators', after, commands: [bench('generators', pack)] },
    {
      name: 'policies',
      after,
      commands: POLICIES.map((policy) =>
        deskwork('eval', pack, '--policy', policy, '--out', scratch(policy)),
      ),
    },
    { name: 'evolution', after, commands: evolution },
    {
      name: 'learning',
      after,
      commands: [bench('learning', '--pack', pack, '--plot', join('out', 'bench', 'learning.svg'))],
    },
    {
      name: 'real-model',
      after,
      commands: [['npx', 'tsx', 'test/learning/main.ts', '--pack', pack]],
      skip: spawnSync('micromamba', ['--version']).status === 0 ? undefined : 'needs micromamba on PATH',
    },
    { name: 'runtime', after, commands: [bench('runtime', '--pack', pack)] },
    { name: 'stalls', after, commands: [bench('runtime', '--pack', pack, '--stalls')] },
  ];
}

function ofSpeed({ real, python, queue }: Inputs): Step[] {
  const folder = real ?? 'samples/estate';
  const note = real ? undefined : "on the sample's files, for want of --real";
  return [
    { name: 'desk', commands: [bench('desk')] },
    { name: 'review-lists', commands: [bench('review', 'lists')] },
    {
      name: 'speed-pdfs',
      after: 'compile',
      commands: [bench('speed', folder, '--only', 'build', '--python', python)],
      skip: lacksModules(python, ['markitdown', 'presidio_anonymizer', 'en_core_web_lg']),
      note,
    },
    {
      name: 'speed-scans',
      after: 'compile',
      commands: [bench('speed', folder, '--only', 'scans')],
      skip: spawnSync('ocrmypdf', ['--version']).status === 0 ? undefined : 'needs ocrmypdf on PATH',
      note,
    },
    {
      name: 'queue',
      commands: [bench('queue', 'samples/estate', queue ?? 'URL')],
      skip: queue ? undefined : 'needs --queue, with a server and a worker running',
    },
  ];
}

function ofScale({ beside, estate, consent }: Inputs): Step[] {
  const flags = Object.entries({ beside, estate, consent }).flatMap(([name, value]) =>
    value ? [`--${name}`, value] : [],
  );
  return [
    {
      name: 'shapes',
      commands: [bench('scale', '--shapes', 'all', ...flags)],
      note: beside ? undefined : 'beside no other version, for want of --beside',
    },
    { name: 'rebuilds', commands: [bench('scale', '--rebuilds', '2000')] },
    { name: 'threads', commands: [bench('scale', '--jobs-on', '2000')] },
    { name: 'growth', commands: [bench('scale', '--small', '20000', '--large', '100000')] },
  ];
}
