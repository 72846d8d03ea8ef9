import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { DOMAINS } from '../../../../src/domains/index.js';
import { link, toLinkInput } from '../../../../src/link/index.js';
import { recordId } from '../../../../src/model/extraction.js';
import { check } from '../../../../src/pack/check.js';
import { openWorld } from '../../../../src/pack/world/open.js';
import { KINDS_OF_WORK } from '../../../../src/review/reenact/tasks/recorded.js';
import { built, documentsOf, holding, mail } from '../../../build/estates.js';
import { ask, keyedIn, office, PERSON } from './office.js';

const IBAN = 'DE89 3704 0044 0532 0130 00';
const notes = Array.from({ length: 24 }, (_, at) => [
  `Notes/${at}.eml`,
  mail({
    id: `n${at}`,
    subject: `Note ${at}`,
    body: `Zennor Stationers Ltd is owed ${at + 1}.25.\nIBAN: ${IBAN}\nIt is paid from Cash.`,
  }),
]);
const place = office({
  ...Object.fromEntries(notes),
  'Brackwater Timber/terms.txt': 'Dated 4 March 2024. The terms are thirty days.\n',
});
const rebuild = () => built(place, { pipeline: place.pipeline });
const rewardOf = async (brief, log) => {
  const keyed = keyedIn(place.out).find(({ task }) => task.brief.startsWith(`${brief}\n`));
  return keyed && (await ask(place.out, 'desk/hand-in', { task: keyed.task.id, log })).score.reward;
};

/** Each kind of work, with every value as the desk shows it now. */
async function workAtDesk() {
  const documents = documentsOf(place.out, 'train');
  const named = (name) => documents.find(({ path }) => path.endsWith(name));
  const note = (at) => named(`/${at}.eml`).id;
  const { text } = named('/0.eml');
  const [firm, iban, address] = [/\w+ \w+ Ltd/, /DE\d\d[\d ]+\d/, /[\w.]+@[\w.]+\w/].map(
    (form) => form.exec(text)[0],
  );
  const other = /\w+ \w+ Ltd/.exec(named('van.eml').text)[0];
  const deskRef = { date: '2024-04-01', brief: 'Look.', tools: [] };
  const { rows } = await ask(place.out, 'desk/read', { deskRef, place: { document: named('spend.csv').id } });
  const row = (at) => rows.filter(({ id }) => id)[at].id;
  const call = (tool, item, values = {}) => ({ tool, arguments: { item, ...values } });
  const journal = (account, amount) => ({
    lines: [
      { account, debit: amount },
      { account: 'Cash', credit: amount },
    ],
  });
  return {
    'Post journals': [
      call('post_journal', note(0), journal('Stationery', '1.25')),
      call('post_journal', note(1), journal(firm, '2.25')),
    ],
    'Code lines to accounts': [
      call('book_line', row(0), { account: 'Cash' }),
      call('book_line', row(1), { account: 'Carriage' }),
    ],
    'Allocate payments': [2, 3].map((at) => ({
      tool: 'allocate',
      arguments: { line: row(at), invoice: note(at), amount: `${at + 1}.25` },
    })),
    'Prepare transfers': [iban, iban.replaceAll(' ', ''), iban.replaceAll(' ', '').slice(-10)].map(
      (account, at) => call('pay', note(4 + at), { payee: firm, account, amount: `${at + 5}.25` }),
    ),
    'Approve or dispute invoices': [
      call('approve', note(7)),
      call('dispute', note(8), { line: 1, reason: 'price', amount: '2.00' }),
      call('dispute', note(9), { line: 2, reason: 'quantity', amount: '3.00' }),
    ],
    'Raise invoices': [firm, other].map((customer, at) =>
      call('create_invoice', note(10 + at), {
        customer,
        lines: [{ description: 'Work', quantity: `${at + 2}`, price: `${at + 7}.50` }],
        tax: '0',
        due: '2024-05-01',
      }),
    ),
    Reconcile: [
      call('match', row(4), { row: row(10) }),
      call('match', row(5), { row: row(11) }),
      call('mark_outstanding', row(6)),
    ],
    'List open items': [12, 13].map((at) =>
      call('set_balance', note(at), { open_items: [{ invoice: note(at), amount: `${at + 1}.25` }] }),
    ),
    'File documents': [
      call('move', note(14), { folder: named('terms.txt').path.split('/')[0] }),
      call('move', note(15), { folder: 'Books' }),
    ],
    'Forward or answer mail': [
      call('forward', note(16), { to: address }),
      call('send', note(17), { to: address, attachments: [note(18)] }),
    ],
  };
}

/** These values follow from nothing on the desk, so the brief gives them, and an amount of each paper or row. */
function dictated(log) {
  const world = openWorld(join(place.out, 'pack/train/world.sqlite'));
  const words = log.flatMap(({ arguments: { item: _, ...values } }) =>
    [...JSON.stringify(values).matchAll(/[:[]"([^"]+)"/g)].map(([, value]) => {
      const named = world.segment(value)?.text ?? world.textOf(value);
      return named ? /\d+\.\d\d/.exec(named)[0] : value;
    }),
  );
  world.close();
  return `Use ${words.join('; ')}.`;
}

beforeAll(async () => {
  await rebuild();
  await ask(place.out, 'reviewer', PERSON);
});

it('replays every kind of re-enactment after a rebuild, with the values as the desk showed them', async () => {
  const work = await workAtDesk();
  for (const { title: brief, tools } of KINDS_OF_WORK) {
    const desk = { date: '2024-04-01', brief: `${brief}\n${dictated(work[brief])}`, tools };
    const called = await ask(place.out, 'desk/call', {
      deskRef: desk,
      log: work[brief].slice(1),
      call: work[brief][0],
    });
    expect([brief, called.reply.error, called.standing.length]).toEqual([
      brief,
      undefined,
      work[brief].length,
    ]);
    const saved = await ask(place.out, 'reenact/recordings', { desk, log: work[brief], ignored: [] });
    expect([brief, saved.error]).toEqual([brief, undefined]);
  }
  await rebuild();
  const { recordings } = await ask(place.out, 'reenact');
  expect(recordings.flatMap(({ outcome }) => outcome.reason ?? [])).toEqual([]);
  for (const [brief, log] of Object.entries(work))
    expect([brief, await rewardOf(brief, log), await rewardOf(brief, [])]).toEqual([brief, 1, 0]);
  const approved = work['Approve or dispute invoices'].map(({ arguments: { item } }) => ({
    tool: 'approve',
    arguments: { item },
  }));
  expect(await rewardOf('Approve or dispute invoices', approved)).toBe(0);
  expect(holding(join(place.out, 'pack'), '0532013000')).toEqual([]);
  expect(check(join(place.out, 'pack')).failures).toEqual([]);
});

it('follows a merge of a name that it uses', async () => {
  await ask(place.out, 'decisions', {
    kind: 'merge',
    text: 'Zennor Stationers Ltd',
    into: 'Halvorsen Power Ltd',
    type: 'ORG',
  });
  await rebuild();
  const work = await workAtDesk();
  expect(work['Prepare transfers'][0].arguments.payee).toMatch(/ Power Ltd$/);
  for (const [brief, log] of Object.entries(work))
    expect([brief, await rewardOf(brief, log)]).toEqual([brief, 1]);
});

it('makes one party of merged names, also in narratives', () => {
  const text = (value) => ({ kind: 'text', value, confirmedBy: [] });
  const invoice = (seller) => ({ type: 'invoice', seller: text(seller), lines: [], taxes: [] });
  const line = (narrative) => ({
    type: 'bank_line',
    text: text(narrative),
    at: { start: 0, end: 0 },
    date: { kind: 'date', value: '2024-03-04', confirmedBy: [] },
    amount: { kind: 'money', value: { minor: -100, currency: 'GBP' }, confirmedBy: [] },
  });
  const records = [
    ...['Dravonix Supplies Ltd', 'Kestrelby Timber Ltd', 'KESTRELBY TIMBER LIMITED'].map(invoice),
    ...['BACS KESTRELBY TIMBER', 'FP DRAVONIX SUPPLIES REF 12', 'BACS KESTRELBY TIMBER FRAMES'].map(line),
    invoice('Kestrelby Timber Frames Ltd'),
  ];
  const extraction = { kind: 'other', records, tables: [], warnings: [] };
  const input = toLinkInput({
    id: 'doc_0',
    document: { path: 'a.txt', hash: '', format: 'text', text: '' },
    extraction,
  });
  const merges = [{ text: 'Kestrelby Timber Ltd', into: 'Dravonix Supplies Ltd' }];
  const { parties } = link(
    [input],
    { organisation: ['Plain Oak'], key: new Uint8Array(32), merges },
    DOMAINS,
  );
  const positionOf = ({ record }) => records.findIndex((_, at) => recordId('doc_0', at) === record);
  expect(parties.map(({ mentions }) => mentions.map(positionOf).join('')).sort()).toEqual(['01234', '56']);
});
