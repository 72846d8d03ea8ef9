import type { EstateDocument } from '../../../../extract/revision.js';
import { groupBy, unique } from '../../../../model/collections.js';
import { textAt } from '../../../../model/content.js';
import { daysBetween, type IsoDate, latest } from '../../../../model/dates.js';
import type { Extraction } from '../../../../model/extraction.js';
import { unpacked } from '../../../../model/packed.js';
import { isMisdated, type Witness } from '../../../../model/records.js';
import { findDates } from '../../../../text/dates.js';
import { isTrade, type TradeRecord } from '../../records.js';
import { placeOf } from '../paper/layout/spots.js';
import type { Stated } from './mentions.js';
import { daysOf, type NamedPeriod, namedPeriod } from './paths.js';
import { FAR_DAYS, FEWEST_NEIGHBOURS, farFrom } from './strays.js';

/** A document that holds papers. Its extraction is a copy of its own, which the functions here change. */
export class PaperFile {
  readonly extraction: Extraction;
  readonly papers: TradeRecord[];
  readonly named?: NamedPeriod;
  changed = false;

  constructor(readonly of: EstateDocument) {
    this.extraction = unpacked(of.extraction());
    this.papers = this.extraction.records.filter(isTrade);
    this.named = namedPeriod(of.path);
  }

  confirm(paper: TradeRecord, stated: Stated, witness: Witness): void {
    for (const name of ['number', 'date', 'total'] as const) {
      const field = stated[name] ? paper[name] : undefined;
      if (!field || field.confirmedBy.includes(witness)) continue;
      field.confirmedBy = [...field.confirmedBy, witness];
      this.changed = true;
    }
  }

  /** After a paper's date has changed. */
  redate(warning?: string): void {
    const dates = this.papers.map((paper) => paper.date?.value);
    // A file with a misdated paper in it cannot be placed in time at all.
    this.extraction.date = this.papers.some(isMisdated) ? undefined : latest(dates);
    if (warning) this.extraction.warnings.push(warning);
    this.changed = true;
  }
}

/** These are independent of the paper's own text, so they outweigh its neighbours. */
const OUTSIDE: readonly Witness[] = ['path', 'other_document', 'embedded_xml', 'reviewer'];

const isBorneOut = ({ date }: TradeRecord): boolean => OUTSIDE.some((one) => date?.confirmedBy.includes(one));

/**
 * Where the paper prints the day that its file's name gives, but in an order that we could not tell or took
 * wrongly, the name settles it. The name is then the only thing that says so, and the date stays unconfirmed.
 */
export function settleByName(file: PaperFile): void {
  const { papers, named, extraction } = file;
  const [paper, other] = papers;
  const [day, rival] = unique(named?.days ?? []);
  if (!paper || other || !day || rival || isBorneOut(paper)) return;
  const { date, due } = paper;
  if (date?.confirmedBy.includes('structure') || due?.value === day || (date && !date.at)) return;
  const document = file.of.document();
  const within = date?.at ?? { start: 0, end: document.text.length };
  const printed = findDates(textAt(document, within)).find((written) => daysOf(written).includes(day));
  if (!printed) return;
  const at = { start: within.start + printed.start, end: within.start + printed.end };
  paper.date = { kind: 'date', value: day, at, ...placeOf(document, at), confirmedBy: [] };
  // The due date was read in the order that has just proved wrong.
  if (date) paper.due = undefined;
  extraction.warnings = extraction.warnings.filter((warning) => !warning.startsWith('The date was left out'));
  file.redate();
}

const isFarOutside = ({ from, to }: NamedPeriod, day: IsoDate): boolean =>
  Math.max(daysBetween(day, from), daysBetween(to, day)) > FAR_DAYS;

/** Marks the dates that are far from what their file's name says, from the rest of their folder or from the estate. */
export function markStrayPapers(
  files: readonly PaperFile[],
  isFarFromEstate: (day: IsoDate) => boolean,
): void {
  for (const folder of groupBy(files, ({ of }) => of.path.slice(0, of.path.lastIndexOf('/') + 1)).values()) {
    const dated = folder.flatMap((file) =>
      file.papers.flatMap((paper) => {
        const { date } = paper;
        return date ? { file, paper, date, belied: file.named && isFarOutside(file.named, date.value) } : [];
      }),
    );
    const count = (belied: boolean): number => dated.filter((one) => one.belied === belied).length;
    // Names may give the day of scanning, and four digits may be a number, so the folder must show what they mean.
    const isHabit = count(false) > Math.max(1, count(true));
    const isOtherHabit = count(true) > Math.max(1, count(false));
    const isFar = farFrom(dated.map(({ date }) => date.value));
    for (const { file, paper, date, belied } of dated) {
      const causes: [unknown, string][] = [
        [
          belied && (file.named?.days.length ? !isOtherHabit : isHabit),
          'what the name of its file or folder says',
        ],
        [belied !== false && isFar(date.value), 'the other papers of its folder'],
        [
          belied !== false && dated.length < FEWEST_NEIGHBOURS && isFarFromEstate(date.value),
          'everything else in the estate',
        ],
      ];
      const cause = causes.find(([holds]) => holds)?.[1];
      if (!cause || isBorneOut(paper)) continue;
      date.stray = true;
      file.redate(
        `The date ${date.value} is far from ${cause}, so the paper makes no task. Confirm or correct it in the workbench.`,
      );
    }
  }
}
