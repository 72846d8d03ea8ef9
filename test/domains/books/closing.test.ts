import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { likeliest } from '../../../src/domains/books/families/reconcile/items.js';
import { readReturn } from '../../../src/domains/books/sources/filed-returns.js';
import { monthOf } from '../../../src/domains/books/sources/ledgers.js';
import { DOMAINS } from '../../../src/domains/index.js';
import { extract } from '../../../src/extract/index.js';
import { link, planSplit, toLinkInput } from '../../../src/link/index.js';
import { keyedId } from '../../../src/model/ids.js';
import { readDocuments } from '../../../src/read/index.js';
import { openEnvironment } from '../../../src/runtime/environment.js';
import { readKeyedTasks } from '../../../src/runtime/half-files.js';
import { writeHalf } from '../../support/half.js';

describe('matching a bank movement', () => {
  const on = (id, day, minor, ...words) => ({ id, date: `2025-03-${day}`, minor, words });
  const solved = (movement, others, peers = []) => likeliest(movement, others, peers).map(({ id }) => id);

  it('tells equal amounts apart by name, even one that the bank cut short', () => {
    const lines = [on('a', 10, 500, 'acorn'), on('b', 12, 500, 'bramb')];
    expect(solved(on('row', 10, 500, 'bramble'), lines)).toEqual(['b']);
    expect(solved(on('row', 10, 500, 'cedar'), lines)).toEqual(['a', 'b']);
  });

  it('leaves a row outstanding when the only equal line is another row’s', () => {
    const peers = [on('other', 27, 500, 'acorn')];
    expect(solved(on('row', 31, 500, 'bramble'), [on('a', 27, 500, 'acorn')], peers)).toEqual([]);
  });
});

describe('reading a filed return', () => {
  const boxes = 'VAT due in this period on sales £1,200.50\nTotal VAT due 1,200.50\nInput tax: 300';

  it.each(['01/04/2024 to 30/06/2024', '4/1/2024 - 6/30/2024', '1 April 2024 to 30 June 2024'])(
    'reads the period %s, and leaves totals out',
    (period) => {
      expect(readReturn(`Period ${period}\n${boxes}`)).toMatchObject({
        first: '2024-04-01',
        last: '2024-06-30',
        boxes: [
          { side: 'sales', figure: 'tax', filed: 120_050 },
          { side: 'purchases', figure: 'tax', filed: 30_000 },
        ],
      });
    },
  );

  it.each([
    ['2. Kalendervierteljahr 2024', '2024-04-01', '2024-06-30'],
    ['Zeitraum: Februar 2024', '2024-02-01', '2024-02-29'],
  ])('reads %s, with numbered fields and a base beside its tax', (period, first, last) => {
    const form = [
      'Steuerfreie Umsätze mit Vorsteuerabzug    43    5.075',
      'Steuerpflichtige Umsätze zu 19 %    81    16.423    3.120,37',
      'Vorsteuerbeträge    66    1.076,92',
    ];
    expect(readReturn([period, ...form].join('\n'))).toMatchObject({
      first,
      last,
      boxes: [
        { side: 'sales', figure: 'net', filed: 1_642_300, taxedOnly: true },
        { side: 'purchases', figure: 'tax', filed: 107_692 },
      ],
    });
  });

  it('takes nothing without a period of whole months', () => {
    expect(readReturn(`Sent 03/04/2024, due 07/05/2024\n${boxes}`)).toBeUndefined();
  });
});

it('ends a month on its own last day', () => {
  expect(['2024-02-10', '2025-12-31'].map((day) => monthOf(day).last)).toEqual(['2024-02-29', '2025-12-31']);
});

describe('a small firm’s books', () => {
  const SUPPLIERS = ['Acorn', 'Bramble', 'Cedar', 'Damson', 'Elder', 'Fennel'].map(
    (n) => `${n} Fictions Ltd`,
  );
  const NAMES = { 1200: 'Bank', 2100: 'Trade creditors', 2201: 'VAT on purchases', 7900: 'Bank charges' };

  /** In February one invoice is misposted, one is posted twice, and a payment reaches the bank in March. */
  function files() {
    const made = {};
    const [entries, banked] = [[], []];
    for (const month of ['12', '01', '02', '03']) {
      const year = month === '12' ? 2024 : 2025;
      for (const [n, party] of SUPPLIERS.entries()) {
        const [date, number] = [`${year}-${month}-1${n}`, `F-${month}${n}7`];
        const net = 100 * (n + 1) + 5 * Number(month);
        const gross = net + net / 5;
        made[`${number}.txt`] =
          `${party}\nINVOICE\nInvoice number: ${number}\nInvoice date: ${date}\nBill to: Example Works Ltd\n` +
          `Subtotal: £${net}.00\nVAT 20%: £${net / 5}.00\nTotal: £${gross}.00\n`;
        const cost = number === 'F-0207' ? 7150 : 7100 + n;
        const lines = [
          [2100, -gross, party],
          [cost, net],
          [2201, net / 5],
        ];
        entries.push([date, number, lines]);
        if (number === 'F-0217') entries.push(['2025-02-19', number, lines]);
        const late = number === 'F-0257';
        const paid = late ? '2025-02-28' : `${year}-${month}-2${n}`;
        entries.push([
          paid,
          `BK${month}${n}`,
          [
            [1200, -gross],
            [2100, gross, party],
          ],
        ]);
        banked.push([late ? '2025-03-03' : paid, party.toUpperCase(), -gross]);
      }
      entries.push([
        `${year}-${month}-27`,
        `FEE${month}`,
        [
          [1200, -9],
          [7900, 9],
        ],
      ]);
      banked.push([`${year}-${month}-27`, 'ACCOUNT FEE', -9]);
    }
    entries.push([
      '2025-03-05',
      'ADJ1',
      [
        [7100, 110],
        [7150, -110],
      ],
    ]);
    entries.push([
      '2025-03-06',
      'ADJ2',
      [
        [2100, 252, SUPPLIERS[1]],
        [7101, -210],
        [2201, -42],
      ],
    ]);
    const rows = entries.sort().flatMap(([date, reference, lines], n) =>
      lines.map(([account, amount, party = '']) => {
        const sides = amount > 0 ? `${amount}.00,` : `,${-amount}.00`;
        return [`J${n}`, date, account, NAMES[account] ?? 'Office costs', party, reference, sides].join();
      }),
    );
    made['ledger.csv'] = ['Entry,Date,Account,Account Name,Party,Reference,Debit,Credit', ...rows].join('\n');
    let balance = 20_000;
    const lines = banked.sort().map(([date, text, amount]) => {
      balance += amount;
      return `${date},${text},${-amount}.00,,${balance}.00`;
    });
    made['statement.csv'] = ['Date,Description,Paid Out,Paid In,Balance', ...lines].join('\n');
    return made;
  }

  const directory = mkdtempSync(join(tmpdir(), 'deskwork-closing-'));
  let environment: ReturnType<typeof openEnvironment>;
  const february = (family) =>
    readKeyedTasks(directory).find(({ task }) => task.family === family && task.view.before === '2025-03-01');

  beforeAll(async () => {
    const key = Buffer.alloc(32, 1);
    const sources = [];
    for (const [path, text] of Object.entries(files())) {
      const [document] = await readDocuments(Buffer.from(text));
      const [extraction] = extract([document], DOMAINS);
      sources.push({ id: keyedId('doc', key, path), document: { ...document, path }, extraction });
    }
    const inputs = sources.map(toLinkInput);
    const linkage = link(inputs, { organisation: ['Example Works Ltd'], key }, DOMAINS);
    const { plan } = planSplit(linkage.named, { key, heldOutShare: 0 });
    const documents = () =>
      sources.map(({ id, document, extraction }) => ({ id, ...document, content: document, extraction }));
    writeHalf(directory, { split: 'train', linkage, plan, documents, families: ['reconcile', 'fix-error'] });
    environment = openEnvironment(directory, DOMAINS.tools);
  });

  afterAll(() => {
    environment?.close();
    rmSync(directory, { recursive: true });
  });

  it('asks for the corrections that were later made, and pays nothing for confirming everything', () => {
    const { task, key } = february('fix-error');
    const journals = key.solution.filter(({ tool }) => tool === 'post_journal');
    expect(journals.map((call) => call.arguments.lines.map(({ account }) => account).join()).sort()).toEqual([
      '2100,2201,7101',
      '7100,7150',
    ]);
    const episode = environment.start(task.id);
    expect(JSON.stringify(episode.call('search', { query: 'ADJ1' }))).not.toContain('7150');
    for (const { id } of task.items) episode.call('confirm_entry', { item: id });
    expect(episode.score().reward).toBe(0);
  });

  it('never queues a double beside the entry that it repeats', () => {
    const references = february('fix-error').task.items.map(({ facts }) => facts.reference);
    expect(references.filter((reference) => reference === 'F-0217')).toHaveLength(1);
  });

  it('carries the late payment forward, and matches the fee only to a journal that stands', () => {
    const { task, key } = february('reconcile');
    const itemFor = (tool) => key.solution.find((call) => call.tool === tool).arguments.item;
    const carried = task.items.find(({ id }) => id === itemFor('mark_outstanding'));
    expect(carried.facts).toMatchObject({ date: '2025-02-28', 'money out': '732.00' });

    const item = itemFor('post_journal');
    const episode = environment.start(task.id);
    expect(episode.call('match', { item, row: 'journal' }).error).toMatch(/Post it first/);
    const lines = [
      { account: '7900', debit: 9 },
      { account: '1200', credit: 9 },
    ];
    const { write } = episode.call('post_journal', { item, lines }).result;
    episode.call('match', { item, row: write });
    expect(episode.score().checks.find(({ id }) => id === item).status).toBe('right');
  });
});
