import { addDays, type IsoDate } from '../../../../src/model/dates.js';
import { nth, Random } from '../../random.js';
import { pence } from '../../render/formula-sheets.js';
import { STAFF } from '../company.js';
import { type Office, WORDINGS, type Wording } from '../workbook-mail.js';
import { type Design, type Row, sheetsOf } from './design.js';
import { ESTIMATING } from './estimating.js';
import { FINANCE } from './finance.js';
import { WORKSHOP } from './workshop.js';

const ASKERS = [STAFF.buyer, STAFF.foreman, STAFF.director, STAFF.bookkeeper, STAFF.fitter];
const REASONS = [
  'I have had the new figures over the phone.',
  'We were working from last year’s numbers.',
  'I checked this against the paperwork.',
  'Sorry, I should have told you last week.',
  'This was agreed at the production meeting.',
  'I spotted this on the printout.',
  'One for when you next have the sheet open.',
];

const MORE_WORDINGS: Wording[] = [
  (name, heading, old, random) => {
    const value = pence(old * (1 + random.int(2, 14) / 100));
    return [`The ${heading} for ${name} is now £${value.toFixed(2)}.`, value];
  },
  (name, heading, old, random) => {
    const percent = random.int(2, 9);
    return [`Reduce the ${heading} for ${name} by ${percent}%.`, pence(old * (1 - percent / 100))];
  },
  (name, heading, old, random) => {
    const step = pence((old * random.int(4, 15)) / 100);
    return [`Add £${step.toFixed(2)} on top of the ${heading} for ${name}.`, pence(old + step)];
  },
];

/** Colleagues ask for changes to money figures, each to other rows. */
function revise(office: Office, design: Design, rows: Row[], issued: IsoDate, workbook: string): void {
  const random = new Random(`${design.title} ${issued}`);
  const waiting = [...rows];
  const next = (): Row => nth(waiting.splice(random.int(0, waiting.length - 1), 1), 0);
  const askers = ASKERS.filter((person) => person !== design.keeper);
  for (const days of [1, 3, 7, 9, 10]) {
    const asked = Array.from({ length: random.int(1, 2) }, () => {
      const [row, input] = [next(), random.pick(design.inputs.filter(({ isMoney }) => isMoney))];
      const [name, column] = [String(row[0]), design.inputs.indexOf(input) + 1];
      const wording = random.pick([...WORDINGS, ...MORE_WORDINGS]);
      const [sentence, value] = wording(
        name.toLowerCase(),
        input.heading.toLowerCase(),
        Number(row[column]),
        random,
      );
      row[column] = value;
      return { sentence, change: { workbook, name, heading: input.heading, value } };
    });
    const source = office.send(
      random.pick(askers),
      addDays(issued, days),
      `${design.title} - ${nth(asked, 0).change.name.toLowerCase()}`,
      `${random.pick(REASONS)}\n\n${asked.map(({ sentence }) => sentence).join(' ')}`,
      undefined,
      design.keeper,
    );
    office.known.workbookChanges.push(...asked.map(({ change }) => ({ source, ...change })));
  }
}

/** The workbooks that the workshop, the estimator and the bookkeeper keep beside the books. */
export function addWorkingPapers(office: Office): void {
  for (const design of [...WORKSHOP, ...ESTIMATING, ...FINANCE]) {
    const { title, keeper, issued } = design;
    const random = new Random(title);
    const rows = design.names
      .split(',')
      .map((name) => [name, ...design.inputs.map((input) => input.draw(random))]);
    for (const [round, date] of issued.entries()) {
      const subject = issued.length > 1 ? `${title} v${round + 1}` : title;
      const note =
        round === 0 ? design.note : `${subject} is attached, and replaces the one of ${issued[round - 1]}.`;
      const book = { name: `${subject}.xlsx`, sheets: sheetsOf(design, rows), isTight: true };
      const workbook = office.send(keeper, date, subject, note, book, STAFF.director);
      if (round < issued.length - 1) revise(office, design, rows, date, workbook);
    }
  }
}
