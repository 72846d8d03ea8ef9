import { describe, expect, it } from 'vitest';
import { damageTo } from '../../bench/privacy/ordinary-words.js';
import { isPersonName } from '../../src/anonymise/words/gazetteer.js';
import { anonymise, read } from './estate.js';

async function deliver(files: Record<string, string>, organisation: string[] = []): Promise<string[]> {
  const sources = await Promise.all(Object.entries(files).map(([path, text]) => read(path, text)));
  return anonymise(sources, { organisation }).delivered.map(
    ({ path, content }) => `${path}\n${content.text}`,
  );
}

describe('a term is judged from all its uses', () => {
  const mail = 'We still need the Walnut veneer and some Birch Plywood for the job.';
  it('so goods read the same on the invoice and in the mail', async () => {
    const invoice = 'Order\nWalnut veneer 0.6 mm     12   40.00\nBirch Plywood 18mm   2   90.00\n';
    expect(await deliver({ 'a.txt': invoice, 'b.txt': mail })).toEqual([
      `a.txt\n${invoice}`,
      `b.txt\n${mail}`,
    ]);
  });
  it('and without another use, the same words may be a name', () => {
    expect(anonymise([mail]).texts[0]).not.toMatch(/Birch/);
  });
  it('so a capital does not make a name of a common word', () => {
    const texts = ['the snacks came, and more snacks are due', 'We paid for Snacks again.'];
    expect(anonymise(texts).texts).toEqual(texts);
  });
  it('but a word that speaks is a name', () => {
    const { texts } = anonymise(['the lantern broke, so get a lantern', 'Then we asked Lantern about it.']);
    expect(texts[1]).not.toContain('Lantern');
  });
  it('and a name that is only ever typed in lower case is still one', () => {
    const { texts } = anonymise(Array.from({ length: 6 }, (_, day) => `paid oluwatemi on day ${day}`));
    expect(texts.join()).not.toContain('oluwatemi');
  });
  it('and a surname that is a word goes wherever it has a capital', () => {
    expect(anonymise(['Mr Peter Scurries spoke.', 'Scurries be appointed.']).texts[1]).not.toContain(
      'Scurries',
    );
  });
});

it('takes only the party from a narrative in a column of parties', async () => {
  const [text] = await deliver({
    'a.csv':
      'Date,Payee,Amount\n2021-01-05,Monthly contribution from Tessa Vorlesh (Bronze),5.00\n2021-01-06,Host Fee to Quiet Harbour,-1.00\n2021-01-07,ZORVEX TRANSFER PPD,9.00\n',
  });
  expect(text).toMatch(/Monthly contribution from \w+ \w+ \(Bronze\)[\s\S]*Host Fee to [\s\S]* TRANSFER PPD/);
  expect(text).not.toMatch(/Tessa|Vorlesh|Quiet|Harbour|ZORVEX/);
});

it.each([
  ['a.json', '{"updateAuthor":{"colorName":"green"},"maxResults":5,"paymentType":"CREDITCARD"}'],
  ['a.journal', '2021/01/02 Tools\n    Expenses:Purchases:DrillPress  $5.00\n    Liabilities:CreditCard\n'],
  ['a.txt', 'We wrote to the Ministry of Health about it.\nMark as paid\nT-Shirt Size XL'],
  [
    'a.txt',
    'Die Rechnung ist nicht bezahlt, bitte prüfen Sie das.\nZimmer 2 Personen  9,00\nGartenpflege  3,00',
  ],
])('leaves the words of %s: %j', async (path, text) => {
  expect(await deliver({ [path]: text })).toEqual([`${path}\n${text}`]);
});

it("never gives an unknown word a person's name", () => {
  const words = ['Zorvex', 'Quibbix', 'Flarnet', 'Dwimzo', 'Plovexa', 'Snurgle'];
  const { texts } = anonymise(words.map((word) => `It runs on ${word} now.`));
  const standIns = texts.map((text) => text.split(' ')[3]!);
  expect(standIns.filter((word) => words.includes(word) || isPersonName(word.toLowerCase()))).toEqual([]);
});

it.each([
  ['a.json', '[{"payee":"Bright Morning"},{"last_name":"Sun"}]', /Bright|Morning|Sun/],
  ['a.json', '[{"who":"Harriet Vorlesh"},{"who":"Tobias Quenby"},{"who":"Still Morning"}]', /Still|Morning/],
  ['a.yaml', 'vendor: Silver Spoon\nclaimant:\n  name: River Stone\n', /Silver|Spoon|River|Stone/],
  ['a.xml', '<?xml version="1.0"?>\n<gifts><donor name="Red Barn"/></gifts>', /Red|Barn/],
  [
    'a.md',
    '## Attendees\n\n- Chase Winter (chair)\n\nApologies: Art Long and Kit\n',
    /Chase|Winter|Art|Long|Kit/,
  ],
  [
    'a.journal',
    '2021-01-02 Dues\n    revenues:sponsors:Quiet Harbour  -5 USD\n    assets:bank\n',
    /Quiet|Harbour/,
  ],
  [
    'a.csv',
    'Date,Payee,Amount\n2021-01-05,First National,5.00\n2021-01-06,Bank Charges,1.00\n',
    /First|National/,
  ],
  ['a.txt', '- Hope: we should ask QZ&E (Daisy)\nThe P&L is due.', /Hope|QZ|Daisy/],
  ['a.json', '{"author":{"displayName":"Ozgun Price"},"user":{"display_name":"EA"}}', /Price|EA/],
  ['a.json', '[{"real_name":"Tobias Lane"},{"vendor":"DataOnline"}]', /Lane|DataOnline/],
  ['a.txt', 'Signed by B.Price, and we bank with First National now.', /Price|First|National/],
  [
    'a.txt',
    '[10:01] ann: ask mark green\n[10:02] hope: rose said no\n[10:03] ann: ok',
    /mark|green|hope|rose/,
  ],
  ['a.txt', 'Sent to: Vorlesh, Ann; Shivers, Dawn; peter little <pl@vorlesh.com>', /Shivers|Dawn|little/],
])('finds the names of ordinary words in %s: %j', async (path, text, names) => {
  expect((await deliver({ [path]: text }))[0]).not.toMatch(names);
});

it("replaces a field's party elsewhere as a phrase, and leaves its single words", async () => {
  const [, note] = await deliver({
    'a.json': '{"payee":"Green Door"}',
    'b.txt': 'paid green door for a green van',
  });
  expect(note).toMatch(/^b.txt\npaid (?!green)\w+ (?!door)\w+ for a green van$/);
});

it("finds the short forms of the owner's name", async () => {
  const forms =
    'NRWC met. See nrwc-board, north-river, NorthRiver, northriverwood, nrwcadmin and N.R.W.C. too.';
  const [text] = await deliver({ 'nrwc/north_river.txt': `${forms} We went north by the river.` }, [
    'North River Woodworkers Club',
  ]);
  expect(text).toMatch(/We went north by the river\.$/);
  expect(text!.replace(/We went.*/, '')).not.toMatch(/nrwc|north|river|N\.R\.W/i);
});

it('measures the damage to common words in any case', () => {
  const text = `${'the lamp is lit. '.repeat(5)}Lamp Vorlesh`;
  const damage = damageTo([{ text, changes: [{ start: text.indexOf('Lamp'), end: text.length }] }]);
  expect(damage).toMatchObject({
    words: { count: 2, of: 22 },
    common: { count: 1, of: 16 },
    worst: ['lamp'],
  });
});
