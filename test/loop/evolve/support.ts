import { join } from 'node:path';
import { evaluate } from '../../../src/loop/eval/evaluate.js';
import { addDays } from '../../../src/model/dates.js';
import { readKeyedTasks } from '../../../src/runtime/half-files.js';
import { built, consent, estate, scratch } from '../../build/estates.js';

const KINDS = ['Materials', 'Travel', 'Postage', 'Cleaning', 'Repairs', 'Insurance', 'Software', 'Catering'];
const FIRMS = 'Acornby Bramblow Cloverin Damsonet Elderox Fennelby Gorsely Hazelmoor'.split(' ');

/** A year of a fictional firm's payments, each with its category. */
export async function builtPack(terms = '', options = {}) {
  const rows = Array.from({ length: 180 }, (_, n) => {
    const amount = `${100 + ((n * 37) % 800)}.${10 + (n % 90)}`;
    return `${addDays('2024-01-01', n * 2)},${FIRMS[n % 8]} Fictions Ltd,${KINDS[n % 8]},${amount}`;
  });
  const spend = `Date,Supplier,Category,Amount\n${rows.join('\n')}\n`;
  const place = estate({ 'consent.yaml': consent(terms), 'Books/spend.csv': spend });
  await built(place, options);
  return join(place.out, 'pack');
}

export const fresh = () => join(scratch(), 'new');

export async function evalOf(pack, options = {}) {
  const out = fresh();
  await evaluate(pack, { out, ...('model' in options ? {} : { policy: 'sloppy' }), rollouts: 2, ...options });
  return out;
}

export const trainingTasks = (pack) => readKeyedTasks(join(pack, 'train')).map(({ task }) => task);
