import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { describe, expect, it, vi } from 'vitest';
import { desk, grade } from '../../../src/pack/desks.js';
import { CellComparer } from '../../../src/runtime/desk/changes/cells.js';
import { inDeskColumns } from '../../../src/runtime/desk/changes/columns.js';
import { scratch } from '../../build/folders.js';
import { smallJobs } from '../../support/small-jobs.js';

vi.stubEnv('DESKWORK_CACHE', scratch());
const { pack, jobs } = smallJobs();

/** Grades a job's folder after `work`, which is given the deliverable's path and the folder. */
async function graded(name, work = (_file: string, _folder: string): unknown => undefined, solved = true) {
  const [{ task }, folder] = [jobs[name], scratch()];
  await desk(pack, { task: task.id, out: folder, solved });
  work(join(folder, task.deliverables[0]), folder);
  return grade(pack, { task: task.id, folder });
}
const rewrite = (file, change) => writeFileSync(file, change(readFileSync(file, 'utf8')));
function inSheet(file, change, part = 'xl/worksheets/sheet1.xml') {
  const parts = unzipSync(readFileSync(file));
  writeFileSync(file, zipSync({ ...parts, [part]: strToU8(change(strFromU8(parts[part]))) }));
}
const fill = (formulas) => (file) =>
  inSheet(file, (xml) =>
    xml.replace(
      /(<row r="([23])">.*?)<\/row>/g,
      (_, row, n) => `${row}<c r="E${n}">${formulas(n)}</c></row>`,
    ),
  );

it.each(Object.keys(jobs))('%s scores 1 when solved and 0 when untouched', async (name) => {
  expect(await graded(name)).toMatchObject({ reward: 1, success: true });
  const untouched = await graded(name, undefined, false);
  expect(untouched.reward).toBe(0);
  expect(untouched.checks.find(({ id }) => id === 'scope').status).toBe('right');
});

it.each([
  [
    'other order and names',
    'amount,PARTY,Date\n-7.00,Müller Fictions,2025-03-04\n1234.50,Future Fictions,2025-03-14',
  ],
  ['day numbers', 'Date|Party|Amount\n45730|Future Fictions|1234.5\n45720|Müller Fictions|-7'],
  [
    'semicolons',
    'Date;Party;Amount\r\n14.03.2025;Future Fictions;1.234,50\r\n04.03.2025;Müller Fictions;-7\r\n',
  ],
  [
    'month first',
    'Date\tParty\tAmount\r3/14/2025\tFuture Fictions\t$1,234.50\r3/4/25\tMüller Fictions\t(7.00)\r',
  ],
  [
    'a frame',
    ',Date,Party,Amount\n0,2025-03-14 00:00:00,Future Fictions,1.2345e3\n1,2025-03-04 00:00:00,Müller Fictions,-7.0',
  ],
  [
    'a title and notes',
    'March\n\nDate,Party,Amount,Why\n14 Mar 2025,Future Fictions,1234.5,x\n\n4 Mar 2025,Müller Fictions,-7,y',
  ],
])('takes a list with %s, in any encoding', async (_, text) => {
  for (const encoding of ['utf8', 'utf16', 'windows-1252'])
    expect((await graded('newCsv', (file) => writeFileSync(file, iconv.encode(text, encoding)))).reward).toBe(
      1,
    );
});

it.each([
  ['744496e7', '7.44E+12', true],
  ['744496e7', '7.45E+12', false],
  ['1:12', '01:12:00 AM', true],
  ['1:12', '01:12:00 PM', false],
  ['12345678901234567890', '1.2345678901234567e+19', true],
  ['12345678901234567890', '12345678901234567891', false],
  ['01/10/2025', '01/10/25', true],
  ['01/10/2025', '10/01/25', false],
  ['true', '1.0', true],
  ['12.5%', '0.125', true],
])('%s saved as %s is the same: %s', (was, is, same) => {
  expect(new CellComparer([], []).same({ column: 0, text: was }, { column: 0, text: is })).toBe(same);
});

it('leaves the columns alone where the headings stand twice', () => {
  const row = (index, from) => ({
    index,
    cells: ['Due', 'Paid'].map((text, at) => ({ column: from + at, text })),
  });
  const rows = [row(0, 4), row(1, 1)];
  expect(inDeskColumns(rows[1], rows)).toEqual({ rows, header: 1 });
});

it('reads a date in the order of its book, where no day is over 12', () => {
  const [was, is] = [{ text: '01/10/2025', value: '2025-10-01' }, { text: '02/10/25' }].map((cell) => ({
    column: 0,
    ...cell,
  }));
  const { saved } = new CellComparer([{ index: 0, cells: [was] }], [{ index: 0, cells: [is] }]);
  expect(saved.plainValue(is)).toBe('2025-10-02');
});

it('names a date that can be read in two ways', async () => {
  const { success, checks } = await graded('newCsv', (file) =>
    rewrite(file, (text) => text.replace('2025-03-04', '04/03/2025')),
  );
  expect([success, checks.at(-1).reason]).toEqual([false, expect.stringContaining('YYYY-MM-DD')]);
});

it('takes rows and entries in any order', async () => {
  const reversed = (text, by) => text.trimEnd().split(by).reverse().join(by);
  const sorted = (file) =>
    rewrite(file, (text) => text.replace(/(?<=\n).*/s, (rows) => reversed(rows, '\n')));
  expect((await graded('register', sorted)).reward).toBe(1);
  const retyped = (file) =>
    rewrite(file, (text) => reversed(text, '\n\n').replace(/ {2,}/g, '\t').replaceAll('\n', '\r\n'));
  expect((await graded('journal', retyped)).reward).toBe(1);
});

describe('a formula without a saved result', () => {
  it('is worked out', async () => {
    expect(
      (
        await graded(
          'cells',
          fill((n) => `<f>C${n}+C${n}</f>`),
          false,
        )
      ).reward,
    ).toBe(1);
    expect(
      (
        await graded(
          'cells',
          fill((n) => `<f>C${n}*3</f>`),
          false,
        )
      ).reward,
    ).toBe(0);
    const shared = (n) =>
      n === '2' ? '<f t="shared" si="0" ref="E2:E3">2*C2</f>' : '<f t="shared" si="0"/>';
    expect((await graded('cells', fill(shared), false)).reward).toBe(1);
  });

  it('is our fault if we lack its function, and wrong if it reaches outside or is malformed', async () => {
    await expect(
      graded(
        'cells',
        fill(() => '<f>_xlfn.GROUPBY(C2)</f>'),
        false,
      ),
    ).rejects.toThrow(/no fair score/);
    expect(
      (
        await graded(
          'cells',
          fill((n) => `<f>_xlfn.GROUPBY(C2)</f><v>${n === '2' ? 600.4 : 0.4}</v>`),
          false,
        )
      ).reward,
    ).toBe(1);
    for (const formula of ['WEBSERVICE(B2)', '[1]Cash!C2', 'app|topic!A0', 'SUM(C2', 'E2+E3'])
      expect(
        (
          await graded(
            'cells',
            fill(() => `<f>${formula}</f>`),
            false,
          )
        ).reward,
      ).toBe(0);
  });
});

it.each([
  ['missing', /not there/, (file) => rmSync(file)],
  ['empty', /damaged/, (file) => writeFileSync(file, '')],
  ['cut short', /damaged/, (file) => truncateSync(file, 900)],
  ['without its end', /damaged/, (file) => inSheet(file, (xml) => xml.slice(0, -40))],
  ['huge', /far larger/, (file) => truncateSync(file, 2 ** 32)],
  ['a zip bomb', /far larger/, (file) => inSheet(file, (xml) => xml + ' '.repeat(17 << 20))],
  [
    'a zip bomb that hides its size',
    /damaged/,
    (file) => {
      inSheet(file, (xml) => xml + ' '.repeat(1 << 20));
      const zip = readFileSync(file);
      zip.writeUInt32LE(100, zip.lastIndexOf('xl/worksheets/sheet1.xml') - 22);
      writeFileSync(file, zip);
    },
  ],
  [
    'a folder',
    /not a plain file/,
    (file) => {
      rmSync(file);
      mkdirSync(file);
    },
  ],
  [
    'a pipe',
    /not a plain file/,
    (file) => {
      rmSync(file);
      execFileSync('mkfifo', [file]);
    },
  ],
  [
    'a link',
    /link/,
    (file) => {
      renameSync(file, `${file}.real`);
      symlinkSync(`${file}.real`, file);
    },
  ],
  [
    'behind a link',
    /link/,
    (_, folder) => {
      renameSync(join(folder, 'Books'), join(folder, 'Real'));
      symlinkSync('Real', join(folder, 'Books'));
    },
  ],
])('a deliverable that is %s scores 0, with the reason', async (_, reason, work) => {
  expect(await graded('workbook', work)).toMatchObject({
    reward: 0,
    checks: [{ id: 'Books/cash.xlsx', reason: expect.stringMatching(reason) }],
  });
});

it.each(['register', 'journal'])('a %s with far too many lines scores 0', async (name) => {
  const { checks } = await graded(name, (file) => appendFileSync(file, '1\n'.repeat(250_000)));
  expect(checks).toMatchObject([{ reason: expect.stringContaining('far larger') }]);
});

it('lets scratch files and saving again cost nothing', async () => {
  const { reward } = await graded('workbook', (_, folder) => {
    writeFileSync(join(folder, 'Books/notes.py'), 'print(1)');
    symlinkSync('nowhere', join(folder, 'link'));
    rmSync(join(folder, 'BRIEF.md'));
    rewrite(join(folder, 'Mail/1.eml'), (text) => text.replaceAll('\r\n', '\n'));
    rewrite(join(folder, 'Books/old log.csv'), (text) =>
      `\ufeff${text}`.replace('0042', '42.0').replace('None', '').replace('03/02/2025', '2025-02-03'),
    );
    inSheet(join(folder, 'Books/copy.xls.xlsx'), (xml) => xml.replace(/<\/f><v>[^<]*<\/v>/g, '</f>'));
  });
  expect(reward).toBe(1);
});

it.each([
  ['Books/old log.csv', (file) => rewrite(file, (text) => text.replace('-0.50', '0.50'))],
  ['Books/old log.csv', (file) => rewrite(file, (text) => text.replace('03/02', '02/03'))],
  ['Books/old log.csv', (file) => appendFileSync(file, 'one more\n')],
  ['Books/copy.xls.xlsx', (file) => inSheet(file, (xml) => xml.replace('Acorn', 'Oak'))],
  [
    'Books/copy.xls.xlsx',
    (file) => inSheet(file, (xml) => xml.replace(/<f>C2\*2<\/f><v>[^<]*<\/v>/, '<f>C3*2</f>')),
  ],
  ['Books/main.journal', (file) => rewrite(file, (text) => text.replace('100', '101'))],
  ['Mail/1 attachments/bill.jpg.pdf', (file) => appendFileSync(file, ' ')],
  ['Mail/1.eml', (file) => rmSync(file)],
])('closes the gate when %s is changed', async (path, change) => {
  const { reward, checks } = await graded('workbook', (_, folder) => change(join(folder, path)));
  expect([reward, checks.at(-1).id]).toEqual([0, path]);
});

it("closes the gate when a deliverable's earlier rows are changed or lost", async () => {
  expect(
    (await graded('register', (file) => rewrite(file, (text) => text.replace('1000', '1001')))).reward,
  ).toBe(0);
  expect(
    (await graded('register', (file) => rewrite(file, (text) => text.replace(/.*Acorn.*\n/, '')))).reward,
  ).toBe(0);
  expect(
    (await graded('journal', (file) => rewrite(file, (text) => text.replace('$100', '$101')))).reward,
  ).toBe(0);
});

it('refuses an unknown job, a folder that is in use, and a folder that is not there', async () => {
  const task = jobs.workbook.task.id;
  await expect(desk(pack, { task: 'task', out: scratch() })).rejects.toMatchObject({ exitCode: 2 });
  await expect(desk(pack, { task, out: join(pack, 'job') })).rejects.toMatchObject({ exitCode: 2 });
  expect(() => grade(pack, { task, folder: join(pack, 'none') })).toThrow(/not a folder/);
});
