import { sum, unique } from '../../../model/collections.js';
import { Dice } from '../../generate/dice.js';
import type { JobDraft, Maker } from '../../jobs/maker.js';
import { levelsAt } from '../../settings.js';
import { type Auditable, baselinesOf, type Settings } from './faults.js';
import { ledgersOf } from './ledger/index.js';
import { workbooksOf } from './workbook/index.js';

const AUDITS = { train: 18, heldout: 6 };
const SCALES = {
  faults: [3, 5, 8, 12, 20, 32],
  subtlety: [0, 0.25, 0.5, 0.75, 1],
  distance: [1, 2, 3],
  habitOnly: ['any', 'one'],
} as const;
/** One fault would be found by luck too often. */
const FEWEST_FAULTS = 2;
const LEVELS = 5;
/** More faults are given only on request, since each one that an agent finds tells it what else to look for. */
const USUAL_SCALES = { ...SCALES, faults: [3, 5, 8] } as const;
/** The severity of a half's audits of long books, in turn. Strong models pass the gentler ones, so those are few. */
const LONG_SEVERITIES = [1, 1, 0.25, 1, 1, 1, 1, 1, 1, 1, 0.5, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 0.75];

export const audit: Maker = {
  id: 'audit',
  title: 'Audit the book',
  divides: 'period',
  needs: 'a ledger or a register whose entries other records confirm, or a workbook with copied formulas',
  settings: SCALES,
  *make(context, catalogue) {
    const options = context.generate?.audit ?? {};
    const { seed = '', tasks = AUDITS[context.split ?? 'train'] } = options;
    const ledgers = ledgersOf(context, catalogue);
    const workbooks = workbooksOf(
      context,
      tasks - Math.min(tasks / 2, sum(ledgers.map(({ capacity }) => capacity))),
    );
    const books = [...ledgers, ...workbooks];
    const seen = new Set<string>();
    for (let round = 0; round < 2 * tasks; round++)
      for (const book of books.filter(({ capacity }) => round < capacity)) {
        if (seen.size === tasks) return;
        const { isLong } = book;
        // Each short book passes through all levels, whatever the number of books.
        const level = isLong
          ? (LONG_SEVERITIES[seen.size % LONG_SEVERITIES.length] ?? 1)
          : ((round + books.indexOf(book)) % LEVELS) / (LEVELS - 1);
        const scales = options.settings?.faults ? SCALES : USUAL_SCALES;
        const settings = {
          ...levelsAt(scales, level, options.settings),
          weights: options.weights?.slips ?? {},
        };
        const draft = draftOf(book, [seed, `${context.split} ${round}`], settings);
        const places = draft?.subjects.toSorted().join();
        if (!draft || places === undefined) context.drop('too few of its slips would leave evidence');
        else if (seen.size < seen.add(places).size) yield draft;
      }
  },
};

function draftOf(
  book: Auditable,
  draw: [seed: string, round: string],
  settings: Settings,
): JobDraft | undefined {
  const name = [book.name, ...draw, JSON.stringify(settings)];
  const planted = book.plant(new Dice([book.secret, ...name].join('\0')), settings);
  if (!planted || planted.faults.length < FEWEST_FAULTS) return undefined;
  const { edits, faults: unnamed, traits, ...rest } = planted;
  const faults = unnamed.map((fault, at) => {
    const named = { id: `fault-${at + 1}`, kind: fault.kind, distance: fault.distance };
    return {
      ...fault,
      rows: fault.rows.map((row, line) => ({
        ...row,
        id: line > 0 ? `${named.id}.${line}` : named.id,
        fault: named,
      })),
    };
  });
  const weights = Object.entries(settings.weights).map(([kind, weight]) => [`weight of ${kind}`, weight]);
  return {
    ...rest,
    name,
    origin: 'injected',
    view: { hide: planted.concealed, show: [], edits },
    rows: faults.flatMap(({ rows }) => rows),
    subjects: unique(faults.flatMap(({ subjects }) => subjects)),
    cases: faults.flatMap(({ cases }) => cases),
    lazy: {},
    baselines: baselinesOf(faults),
    settings: {
      ...traits,
      // A period may have room for fewer than were asked for, and `hard` rests on this level.
      faults: SCALES.faults.findLast((level) => level <= faults.length) ?? SCALES.faults[0],
      subtlety: settings.subtlety,
      distance: settings.distance,
      habitOnly: faults.some(({ isHabitOnly }) => isHabitOnly) ? settings.habitOnly : 'any',
      ...Object.fromEntries(weights),
    },
  };
}
