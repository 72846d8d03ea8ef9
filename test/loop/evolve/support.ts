import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { evaluate } from '../../../src/loop/eval/evaluate.js';
import { addDays } from '../../../src/model/dates.js';
import { readManifest, writeManifest } from '../../../src/pack/manifest.js';
import { readKeyedTasks } from '../../../src/runtime/half-files.js';
import { built, consent, estate, scratch, write } from '../../build/estates.js';

const KINDS = ['Materials', 'Travel', 'Postage', 'Cleaning', 'Repairs', 'Insurance', 'Software', 'Catering'];
const FIRMS = 'Acornby Bramblow Cloverin Damsonet Elderox Fennelby Gorsely Hazelmoor'.split(' ');

/** A year of a fictional firm's payments, each with its category. */
export async function builtPack(terms = '', recipe = '') {
  const rows = Array.from({ length: 180 }, (_, n) => {
    const amount = `${100 + ((n * 37) % 800)}.${10 + (n % 90)}`;
    return `${addDays('2024-01-01', n * 2)},${FIRMS[n % 8]} Fictions Ltd,${KINDS[n % 8]},${amount}`;
  });
  const spend = `Date,Supplier,Category,Amount\n${rows.join('\n')}\n`;
  const place = estate({ 'consent.yaml': consent(terms), 'Books/spend.csv': spend });
  const pipeline = join(write(scratch(), { 'recipe.yaml': `version: 1\n${recipe}\n` }), 'recipe.yaml');
  await built(place, { pipeline });
  return join(place.out, 'pack');
}

export const fresh = () => join(scratch(), 'new');

export async function evalOf(pack, options = {}) {
  const out = fresh();
  await evaluate(pack, { out, ...('model' in options ? {} : { policy: 'sloppy' }), rollouts: 2, ...options });
  return out;
}

export const KEY = Buffer.alloc(32, 7);

/** A copy of a pack, changed and, with `fields`, signed again. */
export function altered(pack, change, fields?) {
  const copy = fresh();
  cpSync(pack, copy, { recursive: true });
  change(copy);
  const { rights_id, uses, recipients, splits } = readManifest(pack);
  if (fields) writeManifest(copy, { rights_id, uses, recipients, splits, ...fields }, KEY);
  return copy;
}

export const trainingTasks = (pack) => readKeyedTasks(join(pack, 'train')).map(({ task }) => task);
