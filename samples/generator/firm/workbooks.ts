import { addDays, type IsoDate } from '../../../src/model/dates.js';
import type { Folder } from '../folder.js';
import { nth, Random } from '../random.js';
import { pence, sheetOf } from '../render/formula-sheets.js';
import type { Sheet } from '../render/tables.js';
import { STAFF } from './company.js';
import { type Known, Office, WORDINGS } from './workbook-mail.js';
import {
  doorEstimate,
  hireRates,
  jobCosting,
  type Line,
  overheadBudget,
  priceList,
} from './workbook-models.js';
import { addWorkingPapers } from './working-papers/index.js';

/** A workbook that goes round again every few weeks, with the changes that colleagues asked for in between. */
interface Series {
  title: string;
  issued: IsoDate[];
  /** The heading of the names, and then each typed column with its least and greatest value in hundredths. */
  key: string;
  columns: [heading: string, least: number, most: number][];
  names: string[];
  /** One joins with each version. */
  newcomers: string[];
  sheets(lines: readonly Line[]): Sheet[];
}

const SERIES: Series[] = [
  {
    title: 'Counter prices',
    issued: ['2025-02-03', '2025-03-03', '2025-04-07', '2025-06-02'],
    key: 'Product',
    columns: [
      ['Cost', 300, 9000],
      ['Markup', 25, 65],
    ],
    names:
      'Oak threshold,Oak threshold strip,Pine skirting,Pine architrave,Ash handrail,Loft hatch,Window board,Stair spindle,Newel cap,Picture rail,Shelf bracket,Door lining,Garden gate,Meter cupboard,Coat rack,Radiator cover'.split(
        ',',
      ),
    newcomers: ['Boot bench', 'Plate rack', 'Log store'],
    sheets: priceList,
  },
  {
    title: 'Overheads budget',
    issued: ['2025-07-07', '2025-08-04', '2025-09-01'],
    key: 'Heading',
    columns: [
      ['Budget', 150_000, 900_000],
      ['Committed', 100_000, 700_000],
    ],
    names:
      'Blade sharpening,Dust extraction,Skip collection,Protective clothing,Showroom samples,Trade shows,Yard upkeep,Window cleaning,Alarm monitoring,Forklift servicing,Sample photography,Workshop heating,Abrasives,Packing materials'.split(
        ',',
      ),
    newcomers: ['Roof repairs', 'Signwriting'],
    sheets: overheadBudget,
  },
  {
    title: 'Equipment recharges',
    issued: ['2025-11-03', '2025-11-24', '2025-12-15'],
    key: 'Equipment',
    columns: [
      ['Day rate', 900, 9500],
      ['Delivery', 1200, 6000],
    ],
    names:
      'Floor sander,Edge sander,Scaffold tower,Mitre saw,Plunge saw,Site heater,Dehumidifier,Door lifter,Laser level,Nail gun,Spray booth,Dust screen,Panel trolley,Work light'.split(
        ',',
      ),
    newcomers: ['Glass lifter', 'Stair climber'],
    sheets: hireRates,
  },
];

const ASKERS = [STAFF.buyer, STAFF.foreman, STAFF.director];
const OPENINGS = [
  'Something for the next issue.',
  'Before you send it round again:',
  'I went through the figures this morning.',
  'A quick one.',
  'This came up at the meeting.',
];

function newLine(name: string, { columns }: Series, random: Random): Line {
  return {
    name,
    figures: Object.fromEntries(
      columns.map(([heading, least, most]) => [heading, random.int(least, most) / 100]),
    ),
  };
}

/** Four messages and a table ask for changes; one more figure is changed on somebody's word. */
function revise(office: Office, series: Series, lines: Line[], round: number, workbook: string): void {
  const random = new Random(`${series.title} ${round}`);
  const waiting = lines
    .map((line) => ({ line, draw: random.next() }))
    .sort((a, b) => a.draw - b.draw)
    .map(({ line }) => line);
  const next = (): Line => waiting.pop() ?? nth(lines, 0);
  const day = (days: number): IsoDate => addDays(nth(series.issued, round), days);
  const priced = series.columns.filter(([, , most]) => most > 100).map(([heading]) => heading);
  const record = (source: string, line: Line, headings: string[]): void => {
    for (const heading of headings)
      office.known.workbookChanges.push({
        source,
        workbook,
        name: line.name,
        heading,
        value: line.figures[heading] ?? 0,
      });
  };

  for (const [at, days] of [1, 3, 8, 10].entries()) {
    const asked = Array.from({ length: 1 + (at % 2) }, (_, more) => {
      const [line, heading] = [next(), random.pick(priced)];
      const wording = nth(WORDINGS, at + more + round);
      const [sentence, value] = wording(
        line.name.toLowerCase(),
        heading.toLowerCase(),
        line.figures[heading] ?? 0,
        random,
      );
      line.figures[heading] = value;
      return { line, heading, sentence };
    });
    const aside = at === 2 ? [`${next().name} stays as it is.`] : [];
    const text = [random.pick(OPENINGS), [...asked.map(({ sentence }) => sentence), ...aside].join(' ')].join(
      '\n\n',
    );
    const source = office.send(
      nth(ASKERS, at + round),
      day(days),
      `${series.title} - ${asked[0]?.line.name.toLowerCase()}`,
      text,
    );
    for (const { line, heading } of asked) record(source, line, [heading]);
  }

  const [changed, same, added] = [next(), next(), newLine(nth(series.newcomers, round), series, random)];
  const heading = nth(priced, round);
  changed.figures[heading] = pence((changed.figures[heading] ?? 0) * 1.06);
  const headings = series.columns.map(([name]) => name).reverse();
  const rows = [same, added, changed].map((line) => [
    line.name,
    ...headings.map((name) => line.figures[name]),
  ]);
  const book = {
    name: `Checked figures ${day(15)}.xlsx`,
    sheets: [sheetOf('Checked', [[series.key, ...headings], ...rows])],
  };
  const source = office.send(
    STAFF.buyer,
    day(15),
    `${series.title} - checked figures ${round + 1}`,
    `I checked three lines for issue ${round + 2}, and one is new. Please take them in.`,
    book,
  );
  record(source, changed, [heading]);
  record(source, added, headings);
  lines.splice(random.int(1, lines.length - 1), 0, added);

  const unasked = next();
  unasked.figures[heading] = pence((unasked.figures[heading] ?? 0) + 1);
}

/** The estimator's workbooks. They go round by mail, which is all that dates them. */
export function addWorkbooks(folder: Folder): Known {
  const office = new Office(folder);
  const circulate = (date: IsoDate, title: string, sheets: Sheet[]): string =>
    office.send(STAFF.estimator, date, title, `Here is the workbook as it stands on ${date}.`, {
      name: `${title}.xlsx`,
      sheets,
    });
  for (const series of SERIES) {
    const random = new Random(series.title);
    const lines = series.names.map((name) => newLine(name, series, random));
    for (const [round, date] of series.issued.entries()) {
      const workbook = circulate(date, `${series.title} issue ${round + 1}`, series.sheets(lines));
      if (round < series.issued.length - 1) revise(office, series, lines, round, workbook);
    }
  }
  circulate('2025-05-13', 'Staircase costing', jobCosting());
  circulate('2025-11-18', 'Door estimate', doorEstimate());
  addWorkingPapers(office);
  return office.known;
}
