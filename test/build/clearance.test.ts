import { describe, expect, it } from 'vitest';
import { clear } from '../../src/build/screen/clearance.js';
import { DOMAINS } from '../../src/domains/index.js';
import { extract } from '../../src/extract/index.js';
import { readDocuments } from '../../src/read/index.js';
import { docx, wordParagraph, workbook } from '../read/builders.js';
import { mail } from './estates.js';

async function cleared(text: string | Uint8Array, terms = {}, stated = {}) {
  const documents = await readDocuments(Buffer.from(text));
  const read = { id: 'a', document: documents[0], extraction: extract(documents, DOMAINS)[0] };
  const { source, exclusion } = clear(
    { ...read, extraction: { ...read.extraction, ...stated } },
    terms,
    read,
  );
  return { text: source.document.text, withheld: exclusion?.reason };
}

const BUSINESS = ['ROOF', 'FOOTPATHS', 'LIGHTING', 'PLANNING'].map((title) => [
  title,
  `The report on the ${title.toLowerCase()} was read and noted. It was agreed to ask for two more quotations before the autumn, and to put them on the next agenda.`,
]);
const numbered = (sections) =>
  `Minutes of the village hall committee\n\n${sections.map(([title, body], at) => `${at + 1}. ${title}\n${body}\n`).join('\n')}`;
const markdown = (sections) =>
  `# Minutes\n\n${sections.map(([title, body]) => `## ${title.toLowerCase()}\n\n${body}\n`).join('\n')}`;
const ILLNESS = ['STAFF', 'The warden is off sick.\n\nShe hopes to be walking again by June.'];

describe('a sensitive passage', () => {
  it.each([numbered, markdown])('costs its section of the minutes, and no other', async (form) => {
    const { text, withheld } = await cleared(form(BUSINESS.toSpliced(2, 0, ILLNESS)));
    expect(withheld).toBeUndefined();
    expect(text).not.toMatch(/sick|walking|staff/i);
    expect(text.match(/two more quotations/g)).toHaveLength(4);
    expect(text).toContain('[withheld]');
  });

  it.each([
    'The warden is off sick.\nRESOLVED\nTo send flowers to the stroke ward.',
    'The warden is off sick. It was agreed:\n1. Flowers go to the stroke ward\n2. Her post stays open',
  ])('takes its resolutions and lists with it: %s', async (body) => {
    const { text, withheld } = await cleared(numbered(BUSINESS.toSpliced(2, 0, ['STAFF', body])));
    expect(withheld).toBeUndefined();
    expect(text).not.toMatch(/sick|stroke|post stays/);
  });

  it('takes the line of the agenda that repeats its heading', async () => {
    const minutes = numbered([...BUSINESS, ['Flowers for the stroke ward', ILLNESS[1]]]);
    const { text, withheld } = await cleared(
      minutes.replace('\n', '\nAgenda: flowers for the stroke ward.\n'),
    );
    expect(withheld).toBeUndefined();
    expect(text).not.toContain('stroke');
  });

  it('is found under the unnumbered headings of a Word file', async () => {
    const lines = ['Minutes of the committee', ...BUSINESS.toSpliced(2, 0, ILLNESS)].flat();
    const typed = lines.flatMap((line) =>
      line.replace(/^[A-Z]+$/, (word) => word[0] + word.slice(1).toLowerCase()).split('\n\n'),
    );
    const { text, withheld } = await cleared(docx(typed.map(wordParagraph).join('')));
    expect(withheld).toBeUndefined();
    expect(text).not.toMatch(/sick|walking/);
    expect(text.match(/two more quotations/g)).toHaveLength(4);
  });

  it('costs only its paragraph if it is a dial-in PIN', async () => {
    const minutes = markdown(BUSINESS).replace(
      '\n\n',
      '\n\nHeld in the annexe.\n\nDial in with PIN: 481516\n\n',
    );
    const { text, withheld } = await cleared(minutes);
    expect(withheld).toBeUndefined();
    expect(text).toContain('annexe.\n\n[withheld]\n');
    expect(text).not.toContain('481516');
  });

  it('stays if the consent allows its category', async () => {
    const minutes = numbered([...BUSINESS, ILLNESS]);
    expect(await cleared(minutes, { allow_sensitive: ['health'] })).toEqual({ text: minutes });
  });

  it.each([
    ['a letter', [...BUSINESS, ILLNESS].map(([, body]) => body).join('\n\n')],
    ['a message', mail({ id: '1', subject: 'Minutes', body: numbered([...BUSINESS, ILLNESS]) })],
    ['a paper whose title says it', `Disciplinary hearing\n${numbered(BUSINESS)}`],
    ['a paper that is largely about it', numbered([...BUSINESS, [ILLNESS[0], ILLNESS[1].repeat(12)]])],
  ])('withholds the whole of %s', async (_, text) => {
    expect((await cleared(text)).withheld).toMatch(/^(health|hr): /);
  });
});

describe("one person's pay in minutes", () => {
  const payments = (line: string) => [
    'PAYMENTS',
    `i) Quillon Hardware, paint      £31.20\nii) Thrale Audit, audit fee      £150.00\niii) ${line}      £612.45\n\nTOTAL      £793.65`,
  ];

  it.each(['Mrs O. Varrow, Clerk’s Salary May', 'Caretaker wages', 'O. Varrow, May salary'])(
    'cannot be read or worked out from a list: %s',
    async (line) => {
      const { text, withheld } = await cleared(numbered([...BUSINESS, payments(line)]));
      expect(withheld).toBeUndefined();
      expect(text).not.toMatch(/612\.45|150\.00|salary|wages/i);
      expect(text).toMatch(/31\.20[\s\S]*793\.65/);
    },
  );

  it('takes the total with it where it is the only payment', async () => {
    const moved =
      '(proposed by the chair, seconded by the member for the north ward and,\nafter some talk, unanimously approved) Chq No 101';
    const list = [
      'PAYMENTS',
      `i) Mrs O. Varrow, Clerk’s Salary May, ${moved}      £612.45\n\nTOTAL      £612.45`,
    ];
    const { text, withheld } = await cleared(numbered([...BUSINESS, list]));
    expect(withheld).toBeUndefined();
    expect(text).not.toContain('612.45');
  });

  it('goes from a sentence, and a total for all staff stays', async () => {
    const budget = ['BUDGET', 'Salaries and wages came to £48,200 this year.'];
    const rise = ['REVIEW', 'It was agreed to raise the salary of the\ncaretaker to £9,400 from April.'];
    const { text } = await cleared(numbered([...BUSINESS, budget, rise]));
    expect(text).toContain('£48,200');
    expect(text).not.toContain('9,400');
  });

  it.each([
    'The salary of Dorcas Pellingbrook is 1417 a month.',
    'The caretaker will be paid £14.17 an hour.',
    'Mrs Varrow earns £1,417.63 a month.',
    'The Clerk’s pay rises to £1,417.63.',
    'The Clerk’s salary of £1,417.63 was approved.\n\nCheque 104 for £1,417.63 was signed.',
    'Frau Varrow erhält eine Vergütung von 1.417,63 € im Monat.',
    'Le salaire de la secrétaire passe à 1 417,63 €.',
  ])('goes however it is put: %s', async (body) => {
    const { text, withheld } = await cleared(numbered([...BUSINESS, ['REVIEW', body]]));
    expect(withheld).toBeUndefined();
    expect(text).not.toMatch(/417|14\.17/);
  });

  it('goes from a budget of whole numbers, with a row beside it', async () => {
    const items = ['Insurance', 'Clerk salary', 'Grass cutting', 'Audit', 'Hall hire', 'Website', 'Postage'];
    const rows = [['Item', '2023', '2024'], ...items.map((item, at) => [item, 310 + at, 420 + at])];
    const { text, withheld } = await cleared(workbook('xlsx', { Budget: rows }));
    expect(withheld).toBeUndefined();
    expect(text.match(/\b42\d/g)).toEqual(['422', '423', '424', '425', '426']);
  });

  it('withholds a record with a field for it', async () => {
    const record = JSON.stringify({ monthly_salary: 1417.63, role: 'clerk' }, null, 1);
    expect((await cleared(record)).withheld).toContain('pay');
  });

  it('withholds a message', async () => {
    const body = 'We have agreed a salary of £31,000 with Mr Varrow.';
    expect((await cleared(mail({ id: '1', subject: 'Agreed', body }))).withheld).toContain('pay');
  });
});

describe("one person's pay in a book", () => {
  const lines = [
    { date: '2024-03-04', payee: 'Ondine Couriers Ltd', category: 'carriage', amount: 33.25 },
    { date: '2024-03-14', payee: 'Dorcas Pellingbrook', category: 'salary', amount: 1417.63 },
    { date: '2024-03-18', payee: 'Halvorsen Power Ltd', category: 'power', amount: 88.45 },
    { date: '2024-03-20', payee: 'Tarragon Telecom Ltd', category: 'phone', amount: 41.07 },
  ];
  const each = (form) => `${lines.map(form).join('\n')}\n`;
  const csv = `Date,Payee,Description,Amount\n${each((line) => Object.values(line).join(','))}`;
  const journal = (after = () => '') =>
    each(
      ({ date, payee, category, amount }) =>
        `${date} ${payee}\n    Expenses:${category}  £${amount}\n    Assets:Bank  £-${amount}${after(amount)}\n`,
    );
  let balance = 5000;
  const asserted = (amount) => {
    balance -= amount;
    return ` = £${balance.toFixed(2)}`;
  };

  it.each([
    ['JSON', JSON.stringify(lines, null, 1)],
    ['JSON Lines', each((line) => JSON.stringify(line))],
    [
      'YAML',
      each(
        (line) =>
          `- ${Object.entries(line)
            .map((pair) => pair.join(': '))
            .join('\n  ')}`,
      ),
    ],
    [
      'tags',
      each(
        ({ date, category, amount }) => `${date} -${amount} #${category.replace('salary', 'salary:dorcas')}`,
      ),
    ],
    ['a journal with a comment', `${journal()}; Dorcas gets 1417.63 a month\n`],
    ['a journal that asserts balances', journal(asserted)],
    ['a list that names only the post', csv.replace('Dorcas Pellingbrook', 'Clerk')],
    ...['Nómina', 'Stipendio', 'Loon', 'Overtime', 'March pay'].map((word) => [
      word,
      csv.replace('salary', word),
    ]),
    ['a file that is stated to be no book', csv, { kind: 'other', records: [], tables: [] }],
  ])('is merged with another payment in %s', async (form, book, stated?) => {
    const { text, withheld } = await cleared(book, {}, stated);
    expect(withheld).toBeUndefined();
    expect(text).not.toMatch(/1417|33\.25|dorcas|salary|=/i);
    expect(text).toMatch(/1450\.88[\s\S]*88\.45/);
    if (form === 'JSON') expect(JSON.parse(text)).toHaveLength(3);
  });

  it('is covered too where it is paid month after month', async () => {
    const { text } = await cleared(`${csv}2024-04-14,Dorcas Pellingbrook,salary,1417.63\n`);
    expect(text).not.toMatch(/2835\.26|salary/);
    expect(text).toContain('2876.33');
  });
});
