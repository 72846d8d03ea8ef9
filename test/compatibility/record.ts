import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { evaluate, evolve } from '../../src/index.js';
import { addDays } from '../../src/model/dates.js';
import { filesIn } from '../../src/pack/manifest.js';
import { withdrawOn } from '../../src/review/batches.js';
import { built, documentsOf, inline, mail } from '../build/estates.js';
import { ask, MODEL, office } from '../review/workbench/desk/office.js';

const delivery = (_, at) =>
  `${addDays('2024-01-01', Math.floor(at / 2.5))},Ondine Couriers Ltd,Carriage,${20 + ((at * 37) % 900)}.${10 + (at % 89)}`;

/** Stores one of everything that a user can keep, as this release writes it. A fixture is never written twice. */
export async function recordFixture(file) {
  if (existsSync(file)) throw new Error(`${file} is what an earlier release wrote. Choose another name.`);
  const place = office(
    {
      // With so many rows the halves are divided, and the generated tasks show only a period of this book.
      'Books/deliveries.csv': [
        'Date,Supplier,Category,Amount',
        ...Array.from({ length: 900 }, delivery),
      ].join('\n'),
      'Mail/keys.eml': mail({ id: '3', subject: 'keys', body: 'please ask hunter about the van.' }),
      'Mail/gone.eml': mail({
        id: '4',
        from: 'Lysander Crowmarsh',
        subject: 'Leaving',
        body: 'The kiln is mended.',
      }),
    },
    'generate: { tool-graph: 2 }\nwindowDocuments: 100',
  );
  const { out, pipeline } = place;
  const home = dirname(out);
  await built(place, { pipeline });

  await ask(out, 'reviewer', MODEL);
  await ask(out, 'decisions', { kind: 'name', type: 'PERSON', anyCase: true, text: 'hunter' });
  const family = 'signoff/families/book-entry';
  for (let time = 0; time < 5; time++)
    await ask(out, `${family}/verdict`, { attempt: (await ask(out, `${family}/attempt`)).id, right: true });
  await ask(out, `${family}/signature`, {});
  const pay = (name, amount) => {
    const { id, text } = documentsOf(out).find(({ path }) => path.endsWith(name));
    return { tool: 'pay', arguments: { item: id, payee: /(\w+ \w+ Ltd) must/.exec(text)[1], amount } };
  };
  await ask(out, 'reenact/recordings', {
    desk: { date: '2024-04-01', brief: 'Pay what the two mails ask for.', tools: ['pay'] },
    log: [pay('timber.eml', '120.50'), pay('van.eml', '44.10')],
    ignored: [],
  });
  await withdrawOn(inline(), out, { person: 'Lysander Crowmarsh' });

  await evaluate(join(out, 'pack'), { out: join(home, 'eval'), policy: 'sloppy', rollouts: 2 });
  await evolve(join(out, 'pack'), { from: join(home, 'eval'), out: join(home, 'evolved') });
  const files = filesIn(home).map((path) => [path, readFileSync(join(home, path))]);
  writeFileSync(file, zipSync(Object.fromEntries(files), { level: 9, mtime: '2020-01-01' }));
}
