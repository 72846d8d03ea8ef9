import { describe, expect, it } from 'vitest';
import { extract } from '../../src/extract/index.js';
import { clear } from '../../src/pipeline/clearance.js';
import { readDocuments } from '../../src/read/index.js';
import { mail } from './estates.js';

async function cleared(text: string, terms = {}) {
  const documents = await readDocuments(Buffer.from(text));
  const { source, exclusion } = clear(
    { id: 'a', document: documents[0], extraction: extract(documents)[0] },
    terms,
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

  it('withholds a message', async () => {
    const body = 'We have agreed a salary of £31,000 with Mr Varrow.';
    expect((await cleared(mail({ id: '1', subject: 'Agreed', body }))).withheld).toContain('pay');
  });
});
