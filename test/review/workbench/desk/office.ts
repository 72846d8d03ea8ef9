import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createApp } from '../../../../src/review/workbench/server/app.js';
import { Workbench } from '../../../../src/review/workbench/server/workbench.js';
import { readKeyedTasks } from '../../../../src/runtime/half-files.js';
import { estate, mail, spendList, write } from '../../../build/estates.js';

export const PERSON = { name: 'Winifred Oakhollow', role: 'bookkeeper', kind: 'person' } as const;
export const MODEL = { name: 'Test script', role: 'tester', kind: 'model' } as const;

/** A small estate that yields one family, with a recipe for it. */
export function office(files = {}, recipe = '') {
  const place = estate({
    'Books/spend.csv': spendList(),
    'Mail/timber.eml': mail({
      id: '1',
      subject: 'Timber',
      body: 'Brackwater Timber Ltd must be paid 120.50.',
    }),
    'Mail/van.eml': mail({
      id: '2',
      from: 'Dorcas Pellingbrook',
      subject: 'Van',
      body: 'Ondine Couriers Ltd must be paid 44.10.',
    }),
    ...files,
  });
  const home = write(join(place.folder, '..'), {
    'recipe.yaml': `version: 1\nfamilies: [book-entry]\n${recipe}`,
  });
  return { ...place, pipeline: join(home, 'recipe.yaml') };
}

export const reportOf = (out) => JSON.parse(readFileSync(join(out, 'pack/report.json'), 'utf8'));

export const keyedIn = (out) =>
  ['train', 'heldout'].flatMap((split) =>
    readKeyedTasks(join(out, 'pack', split)).map((keyed) => ({ ...keyed, split })),
  );

/** A request to a workbench that is started for it alone, so whatever a later one sees was on disk. */
export async function ask(out, path, body?, method = body ? 'POST' : 'GET') {
  const workbench = new Workbench(out);
  try {
    const response = await createApp(workbench, { token: 'token', script: '' }).request(
      `http://127.0.0.1/api/${path}`,
      {
        method,
        headers: { Host: '127.0.0.1', Authorization: 'Bearer token', 'Content-Type': 'application/json' },
        body: body && JSON.stringify(body),
      },
    );
    return await response.json();
  } finally {
    await workbench.close();
  }
}
