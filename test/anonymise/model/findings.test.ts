import { expect, it } from 'vitest';
import { buildLexicon, findSpans } from '../../../src/anonymise/index.js';
import { withNames } from '../../../src/anonymise/model/findings.js';
import { processFile } from '../../../src/build/read/process-file.js';

const read = async (text) => (await processFile({ bytes: new TextEncoder().encode(text), options: {} }))[0];

const marking =
  (pattern, type, shown = []) =>
  async (text) => {
    shown.push(text);
    return [...text.matchAll(pattern)].map(({ 0: name, index }) => ({
      start: index,
      end: index + name.length,
      type,
    }));
  };

async function added(text, findNames) {
  const analysed = await read(text);
  const { findings } = await withNames(analysed, findNames);
  return findings.slice(analysed.harvest.findings.length).map(({ start, end }) => text.slice(start, end));
}

it('teaches the estate what the model found in one document', async () => {
  const first = await read('We have ordered the tiles from Velvet Anchor again.');
  const second = await read('VELVET ANCHOR\n\nThe tiles are late.');
  const replaced = (taught) => {
    const estate = [taught, second.harvest].map((harvest) => ({ path: 'note.txt', harvest }));
    const spans = findSpans(
      { id: '2', ...second },
      second.harvest,
      buildLexicon(estate, { organisation: [] }),
    );
    return spans.map(({ start, end }) => second.document.text.slice(start, end));
  };
  const bare = { ...first, harvest: { ...first.harvest, findings: [], entities: [] } };
  expect(replaced(bare.harvest)).toEqual([]);
  expect(replaced(await withNames(bare, marking(/Velvet Anchor/g, 'ORG')))).toEqual(['VELVET ANCHOR']);
});

it('leaves figures, words that name nobody, and the letters of an e-mail address', async () => {
  const text =
    'The Bank in France paid Oakum 1,250.00 today. Write to zarvo@mill.test about the Invoice. ENJOY!';
  const everything = marking(/Bank|France|Oakum 1,250.00|zarvo|Invoice|ENJOY/g, 'ORG');
  expect(await added(text, everything)).toEqual(['Oakum']);
});

it('shows the model a repeated cell once, and marks it in every row', async () => {
  const rows = ['2024-03-01,To Oakum,10.00', '2024-03-02,To Oakum,12.00', '2024-03-03,To Oakum,14.00'];
  const shown = [];
  const text = `Date,Description,Amount\n${rows.join('\n')}\n`;
  expect(await added(text, marking(/Oakum/g, 'ORG', shown))).toEqual(['Oakum', 'Oakum', 'Oakum']);
  expect(shown.join().match(/\w+/g)).toEqual(['Date', 'Description', 'Amount', 'To', 'Oakum']);
});
