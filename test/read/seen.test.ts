import * as XLSX from '@e965/xlsx';
import { unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { formatNumber } from '../../src/read/markup/numbering.js';
import { joinPieces } from '../../src/read/superscripts.js';
import { docx, grid, multipart, odf, pptx, read, readAll, wordParagraph, workbook, zip } from './builders.js';
import { LETTER, pictureOf } from './pdf/make.js';

const textOf = async (file) => (await read(file)).text.trim();
const linesOf = async (file) => (await textOf(file)).split(/\n+/);
const page = (body, css = '') => `<html><head><style>${css}</style></head><body>${body}</body></html>`;
const run = (text, properties = '') => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
const paragraph = (runs, properties = '') => `<w:p><w:pPr>${properties}</w:pPr>${runs}</w:p>`;

describe('HTML', () => {
  it.each([
    ['<span hidden>Ada</span>'],
    ['<span style="DISPLAY : None !important">Ada</span>'],
    ['<span style="visibility:hidden">Ada</span>'],
    ['<span style="opacity:0">Ada</span>'],
    ['<span style="font-size:0"><b style="font-size:2em">Ada</b></span>'],
    ['<span style="max-height:0;overflow:hidden">Ada</span>'],
    ['<span style="position:absolute;left:-9999px">Ada</span>'],
    ['<font color="white">Ada</font>'],
    ['<span style="background:#000">Ada</span>'],
    ['<s>Ada</s>'],
    ['<b>Ada</b>', '@media (prefers-color-scheme: light) { b { display: none } }'],
    ['<b>Ada</b>', ':root { --shown: none } b { display: var(--shown, inline) }'],
    ['<link rel="stylesheet" href="site.css"><b class="d-none">Ada</b>'],
    ['<span class="x Old">Ada</span>', '.old { text-decoration: line-through }'],
    ['<i id="a"><b>Ada</b></i>', '<!-- #a > b { display: none } b { display: inline } -->'],
    [
      '<b class="small">Ada</b>',
      'p { color: } } .small{display:none} @media (max-width:600px){.small{display:block}}',
    ],
  ])('leaves out %s %s', async (body, css?) => {
    expect(await textOf(page(`Dear ${body}reader`, css))).toBe('Dear reader');
  });

  it.each([
    ['<b style="visibility:hidden"><i style="visibility:visible">Ada</i></b>'],
    ['<b style="font-size:0"><i style="font-size:14px">Ada</i></b>'],
    ['<table bgcolor="navy"><tr><td style="color:#fff">Ada</td></tr></table>'],
    ['<b style="color:#fff;background:url(band.png)">Ada</b>'],
    ['<b style="background:yellow">Ada</b>'],
    ['<b class="hidden">Ada</b>'],
    ['<link rel="stylesheet" href="site.css"><b class="d-none d-md-block">Ada</b>'],
    ['<b class="a" style="display:inline">Ada</b>', '.a{display:none}'],
    ['<b>Ada</b>', '@media print { b{display:none} } b:hover, b::after, b:odd-one { display:none }'],
  ])('keeps %s %s', async (body, css?) => {
    expect(await textOf(page(body, css))).toBe('Ada');
  });

  it.each([
    '<p>Dear <span style="display:none">Ada</span>reader</p>',
    '<ul><li>Dear reader</li><li hidden>Ada</li></ul>',
    'Dear <span style="display:none">Ada</span>reader<br>',
  ])('knows the fragment %s for a page', async (fragment) => {
    expect(await textOf(fragment)).toBe('Dear reader');
  });

  it("drops a preheader that the message's plain version repeats", async () => {
    const html = 'Content-Type: text/html\n\n<div style="display:none">Preview</div><p>Your order</p>';
    const text = await textOf(
      multipart(['Content-Type: text/plain\n\nPreview\nYour order', html], 'alternative'),
    );
    expect(text).toMatch(/\n\nYour order$/);
  });

  it('numbers lists, by their attributes and by counters', async () => {
    const list =
      '<ol start="4"><li><p>Term</p><ol type="a"><li>One<li hidden>None<li>Two</ol><li value="9">End</ol><ul><li>Dot</ul>';
    expect(await linesOf(page(list))).toEqual(['4. Term', 'a. One', 'b. Two', '9. End', 'Dot']);
    const css =
      'ol{counter-reset:n;list-style:none} li::before{counter-increment:n;content:counters(n,".") " "}';
    const nested = '<ol><li>A<ol><li>B<li>C</ol><li>D<ol><li>E</ol></ol>';
    expect(await linesOf(page(nested, css))).toEqual(['1 A', '1.1 B', '1.2 C', '2 D', '2.1 E']);
  });
});

it.each([
  ['$49', '99', '', '$49.99'],
  ['1.299', '95', ' € each', '1.299,95 € each'],
  ['49€', '99', '', '49.99 €'],
  ['Total 12', '.50', '', 'Total 12.50'],
  ['$1,200.00', '12', '', '$1,200.00¹²'],
  ['$500', '1', '', '$500¹'],
  ['agreed in 2019', '14', '', 'agreed in 2019¹⁴'],
  ['at 10', '30', ' sharp', 'at 10³⁰ sharp'],
  ['1', 'st', ' May', '1st May'],
])('reads %s with a raised %s', (before, raised, after, wanted) => {
  expect(joinPieces([{ text: before }, { text: raised, raised: true }, { text: after }])).toBe(wanted);
});

it('spells numbers as lists do', () => {
  const spelt = [
    [14, 'upperRoman'],
    [28, 'lowerLetter'],
    [28, 'lowerAlpha'],
    [12, 'ordinal'],
    [23, 'ordinal'],
  ];
  expect(spelt.map(([value, format]) => formatNumber(value, format))).toEqual([
    'XIV',
    'bb',
    'ab',
    '12th',
    '23rd',
  ]);
});

describe('Word', () => {
  const styles = `<w:style w:styleId="Quiet"><w:rPr><w:vanish/></w:rPr></w:style>
    <w:style w:styleId="Aside"><w:basedOn w:val="Quiet"/></w:style>
    <w:style w:styleId="Clause"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>`;

  it('leaves out hidden, struck and blacked-out text, and the notes that hang on it', async () => {
    const body = [
      paragraph(run('Ada'), '<w:pStyle w:val="Aside"/>'),
      paragraph(run('Shown', '<w:vanish w:val="0"/>') + run('Ada'), '<w:pStyle w:val="Aside"/>'),
      paragraph(
        [
          '<w:rStyle w:val="Aside"/>',
          '<w:dstrike/>',
          '<w:color w:val="FFFFFF"/>',
          '<w:highlight w:val="black"/>',
        ]
          .map((properties) => run('Ada', properties))
          .join('') + run('Lit', '<w:highlight w:val="yellow"/>'),
      ),
      paragraph(run('Band', '<w:color w:val="FFFFFF"/>'), '<w:shd w:val="clear" w:fill="000080"/>'),
      paragraph('<w:r><w:rPr><w:vanish/></w:rPr><w:footnoteReference w:id="2"/></w:r>'),
    ].join('');
    const notes = `<w:footnote w:id="2">${wordParagraph('Ada')}</w:footnote>`;
    expect(
      await linesOf(
        docx(body, [
          ['styles', styles],
          ['footnotes', notes],
        ]),
      ),
    ).toEqual(['Shown', 'Lit', 'Band']);
  });

  it('numbers clauses through styles, levels and restarts', async () => {
    const level = (at, format, text, more = '') =>
      `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/>${more}</w:lvl>`;
    const numbering = `<w:abstractNum w:abstractNumId="7">${level(0, 'upperRoman', 'Article %1')}${level(1, 'decimal', '%1.%2', '<w:isLgl/>')}${level(2, 'lowerLetter', '(%3)')}</w:abstractNum>
      <w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>
      <w:num w:numId="2"><w:abstractNumId w:val="7"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="5"/></w:lvlOverride></w:num>`;
    const clause = (at, id = 1) =>
      paragraph(run('x'), `<w:numPr><w:ilvl w:val="${at}"/><w:numId w:val="${id}"/></w:numPr>`);
    const styled = paragraph(run('x'), '<w:pStyle w:val="Clause"/>');
    const body = [
      styled,
      clause(1),
      clause(2),
      clause(2),
      styled,
      clause(1),
      clause(2),
      clause(0, 0),
      clause(0, 2),
    ].join('');
    expect(
      (
        await linesOf(
          docx(body, [
            ['styles', styles],
            ['numbering', numbering],
          ]),
        )
      ).join('|'),
    ).toBe('Article I x|1.1 x|(a) x|(b) x|Article II x|2.1 x|(a) x|x|Article V x');
  });

  it('reads the shown part of a picture as a document of its own, and no logo', async () => {
    const picture = (id, inches, crop = '') =>
      paragraph(
        `<w:r><pic:pic><a:blip r:embed="${id}"/><a:srcRect ${crop}/><a:ext cx="${inches * 914400}" cy="${inches * 457200}"/></pic:pic></w:r>`,
      );
    const file = docx(wordParagraph('Claim') + picture('a', 5, 'b="59000"') + picture('b', 1), [], {
      'word/_rels/document.xml.rels':
        '<Relationships><Relationship Id="a" Target="media/a.png"/><Relationship Id="b" Target="media/b.png"/></Relationships>',
      'word/media/a.png': await pictureOf(LETTER),
      'word/media/b.png': await pictureOf(LETTER),
    });
    const [claim, ...pictures] = await readAll(file);
    expect([claim.text.trim(), ...pictures.map(({ path }) => path)]).toEqual(['Claim', 'a.png']);
    expect(pictures[0].text).toContain('Invoice number 20417');
    expect(pictures[0].text).not.toContain('Total');
  });
});

it('leaves out hidden and struck RTF, and counts its lists', async () => {
  const lists = String.raw`{\*\listtable{\list{\listlevel\levelnfc4\levelstartat2{\leveltext\'03(\'00);}{\levelnumbers\'02;}}\listid8}}{\*\listoverridetable{\listoverride\listid8\ls1}}`;
  const body = String.raw`\pard\ls1 One{\v Ada}\par {\listtext (c)\tab}Two \strike 5\strike0 $6{\super 50}\par Three\par\pard End`;
  expect(await linesOf(`{\\rtf1${lists}${body}}`)).toEqual(['(b) One', '(c) Two $6.50', '(d) Three', 'End']);
});

it('leaves out hidden OpenDocument text, and numbers its lists', async () => {
  const styles = `<style:style style:name="Q" style:family="text"><style:text-properties text:display="none"/></style:style>
    <text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="."/>
    <text:list-level-style-number text:level="2" style:num-format="a" text:display-levels="2"/></text:list-style>`;
  const item = (text, more = '') => `<text:list-item><text:p>${text}</text:p>${more}</text:list-item>`;
  const body = `<text:list text:style-name="L">${item('A<text:span text:style-name="Q">da</text:span>', `<text:list>${item('B')}</text:list>`)}</text:list>
    <text:section text:display="none"><text:p>Ada</text:p></text:section>
    <text:list text:style-name="L" text:continue-numbering="true">${item('C')}</text:list><text:list text:style-name="L">${item('D')}</text:list>`;
  expect(await linesOf(odf('text', body, {}, styles))).toEqual(['1. A', '1.a B', '2. C', '1. D']);
});

it("leaves out a Word table's hidden row, and text in its highlight's colour", async () => {
  const row = `<w:tbl><w:tr><w:trPr><w:hidden/></w:trPr><w:tc>${wordParagraph('Ada')}</w:tc></w:tr></w:tbl>`;
  const grey = run('Ada', '<w:color w:val="808080"/><w:highlight w:val="darkGray"/>');
  expect(await textOf(docx(row + paragraph(run('Dear reader') + grey)))).toBe('Dear reader');
});

it('leaves out hidden slides', async () => {
  const parts = unzipSync(pptx(['One', 'Ada', 'Three']));
  const hidden = Buffer.from(parts['ppt/slides/slide2.xml'])
    .toString()
    .replace('<p:sld>', '<p:sld show="0">');
  expect(await linesOf(zip({ ...parts, 'ppt/slides/slide2.xml': hidden }))).toEqual(['One', 'Three']);
  const style =
    '<style:style style:name="H" style:family="drawing-page"><style:drawing-page-properties presentation:visibility="hidden"/></style:style>';
  const pages =
    '<draw:page><text:p>One</text:p></draw:page><draw:page draw:style-name="H"><text:p>Ada</text:p></draw:page>';
  expect(await linesOf(odf('presentation', pages, {}, style))).toEqual(['One']);
});

it('leaves out what lies off a slide, under a box or in the colour of its ground', async () => {
  const fill = (colour) => (colour ? `<a:solidFill><a:srgbClr val="${colour}"/></a:solidFill>` : '');
  const shape = (x, text, ink?, ground?) =>
    `<p:sp><p:spPr><a:xfrm><a:off x="${x}" y="0"/><a:ext cx="50" cy="50"/></a:xfrm><a:prstGeom prst="rect"/>${fill(ground)}</p:spPr>
    <p:txBody><a:p><a:r><a:rPr>${fill(ink)}</a:rPr><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`;
  const shapes = [
    shape(-200, 'Ada'),
    shape(0, 'Ada', 'FFFFFF'),
    shape(100, 'Ada', '000000', '000000'),
    shape(200, 'Ada') + shape(200, 'One', 'FFFFFF', '000080'),
    shape(300, '', '', '000080') + shape(300, 'Two', 'FFFFFF'),
  ];
  const parts = unzipSync(pptx(['']));
  const slides = zip({
    ...parts,
    'ppt/presentation.xml': `${Buffer.from(parts['ppt/presentation.xml'])}<p:sldSz cx="900" cy="600"/>`,
    'ppt/slides/slide1.xml': `<p:sld><p:bg><p:bgPr>${fill('FFFFFF')}</p:bgPr></p:bg><p:spTree>${shapes.join('')}</p:spTree></p:sld>`,
  });
  expect(await linesOf(slides)).toEqual(['One', 'Two']);
});

describe('hidden rows and columns', () => {
  const sheetWith = (...formulas) => ({
    ...XLSX.utils.aoa_to_sheet(
      [
        ['Rent', 100, 'Ada', 7],
        ['Ada', 20, 'Ada', 8],
        ['Light', 3, 'Ada', 9],
      ].concat([formulas.map((f) => ({ t: 'n', v: 1, f }))]),
    ),
    '!rows': [{}, { hidden: true }],
    '!cols': [{}, {}, { hidden: true }, { hidden: true }],
  });
  const formulasOf = (document) => document.tables[0].rows.at(-1).cells.map(({ formula }) => formula);

  it('keeps only the numbers that visible formulas need', async () => {
    const document = await read(workbook('xlsx', { Costs: sheetWith('SUM(A1:B3)', 'B3*D3') }));
    expect(grid(document)).toEqual([['Rent', '100'], ['20'], ['Light', '3', '9'], ['1', '1']]);
    expect(formulasOf(document)).toEqual(['SUM(A1:B3)', 'B3*D3']);
  });

  it('leaves out a masked value and one that a merged cell covers', async () => {
    const sheet = XLSX.utils.aoa_to_sheet([
      [
        'Rent',
        'Ada',
        { t: 'n', v: 7, z: '"***"' },
        { t: 's', v: 'Ada', z: ';;;"***"' },
        { t: 'n', v: 8, z: '[h]' },
      ],
    ]);
    const document = await read(
      workbook('xlsx', { Costs: { ...sheet, '!merges': [XLSX.utils.decode_range('A1:B1')] } }),
    );
    expect(grid(document)).toEqual([['Rent', expect.stringMatching(/\d/)]]);
  });

  it('keeps the result alone of a formula that would need hidden text', async () => {
    const document = await read(
      workbook('xlsx', { Costs: sheetWith('SUMIF(C1:C3,"x",D1:D3)', 'SUBTOTAL(109,B1:B3)') }),
    );
    expect(grid(document)).toEqual([
      ['Rent', '100'],
      ['Light', '3'],
      ['1', '1'],
    ]);
    expect(formulasOf(document)).toEqual([undefined, 'SUBTOTAL(109,B1:B3)']);
  });

  it('takes a cell whose font is lost on its fill as hidden', async () => {
    const parts = unzipSync(workbook('xlsx', { Costs: [['Ada', 'Ada', 'Head', 'Rent']] }));
    const formats = [
      [0, 0],
      [1, 0],
      [0, 1],
      [1, 1],
    ].map(([font, fill]) => `<xf numFmtId="0" fontId="${font}" fillId="${fill}"/>`);
    const styles = `<styleSheet><fonts><font></font><font><color theme="0"/></font></fonts><fills><fill><patternFill patternType="none"/></fill>
      <fill><patternFill patternType="solid"><fgColor rgb="FF000000"/></patternFill></fill></fills><cellXfs>${formats.join('')}</cellXfs></styleSheet>`;
    const sheet = Buffer.from(parts['xl/worksheets/sheet1.xml'])
      .toString()
      .replace(/r="([ABC])1"/g, (address, column) => `${address} s="${' ABC'.indexOf(column)}"`);
    expect(
      grid(await read(zip({ ...parts, 'xl/styles.xml': styles, 'xl/worksheets/sheet1.xml': sheet }))),
    ).toEqual([['Head', 'Rent']]);
  });

  it('follows OpenDocument too', async () => {
    const row = (visibility, ...texts) =>
      `<table:table-row table:visibility="${visibility}">${texts.map((text) => `<table:table-cell><text:p>${text}</text:p></table:table-cell>`).join('')}</table:table-row>`;
    const sheet = `<table:table table:name="A"><table:table-column/><table:table-column table:visibility="collapse"/>${row('visible', 'Rent', 'Ada')}${row('filter', 'Ada')}</table:table>`;
    expect(grid(await read(odf('spreadsheet', sheet)))).toEqual([['Rent']]);
  });
});
