import type { IsoDate } from '../../../src/model/dates.js';
import { fullName, type Person } from '../business/cast.js';
import type { Folder, KnownAttachment } from '../folder.js';
import type { Random } from '../random.js';
import { formulasOf, pence } from '../render/formula-sheets.js';
import { renderWorkbook, type Sheet } from '../render/tables.js';
import { tightened } from '../render/tight-workbook.js';
import type { Truth } from '../truth.js';
import { COMPANY, STAFF } from './company.js';
import { mailboxOf, signed } from './letters.js';

export type Known = Required<Pick<Truth, 'formulas' | 'workbookChanges'>>;

/** Gives a sentence and the figure that it leads to. */
export type Wording = (name: string, heading: string, old: number, random: Random) => [string, number];

export const WORDINGS: Wording[] = [
  (name, heading, old, random) => {
    const value = pence(old * (1 + random.int(3, 19) / 100));
    return [`Please put the ${heading} for ${name} at £${value.toFixed(2)}.`, value];
  },
  (name, heading, old, random) => {
    const percent = random.int(2, 12);
    return [`For ${name}, the ${heading} goes up by ${percent}%.`, pence(old * (1 + percent / 100))];
  },
  (name, _, old, random) => {
    const value = pence(old * (1 - random.int(2, 9) / 100));
    return [`On ${name} we have gone from £${old.toFixed(2)} to £${value.toFixed(2)}.`, value];
  },
  (name, heading, old, random) => {
    const step = Math.max(1, Math.round((old * random.int(4, 15)) / 100));
    return [`Take £${step} off the ${heading} for ${name}.`, pence(old - step)];
  },
];

export class Office {
  readonly known: Known = { formulas: [], workbookChanges: [] };

  constructor(readonly folder: Folder) {}

  /** Returns the path of the attachment, or else of the message. */
  send(
    from: Person,
    date: IsoDate,
    subject: string,
    text: string,
    book?: { name: string; sheets: Sheet[]; isTight?: boolean },
    to: Person = from === STAFF.estimator ? STAFF.director : STAFF.estimator,
  ): string {
    const path = `Mail/Inbox/${date} ${subject}.eml`;
    const packed = (bytes: Buffer): Buffer => (book?.isTight ? tightened(bytes) : bytes);
    const attachments: KnownAttachment[] = (book ? [book] : []).map(({ name, sheets }) => ({
      name,
      type: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
      bytes: packed(renderWorkbook('xlsx', fullName(from), sheets)),
      facts: { format: 'xlsx', kind: 'table' },
    }));
    const body = signed(`Hello ${to.first},\n\n${text}`, from, COMPANY);
    this.folder.addMessage(path, {
      from: mailboxOf(from),
      to: [mailboxOf(to)],
      date,
      subject,
      body,
      attachments,
    });
    if (!book) return path;
    const file = `${path}/${book.name}`;
    this.known.formulas.push(...formulasOf(book.sheets).map((cell) => ({ file, ...cell })));
    return file;
  }
}
