import {
  areaOf,
  nodesOf,
  parseFormula,
  printFormula,
  unlessRefused,
} from '../../../../../verifiers/formulas/syntax.js';
import { type SheetCell, Workbook } from '../../../../../verifiers/formulas/workbook.js';
import { moved, patternOf, STEPS } from '../../../../../verifiers/jobs/audit/oddities.js';
import { cornerOf, placeKey, placeName, sizeOf } from '../../../../model/areas.js';
import { groupBy, sum, unique } from '../../../../model/collections.js';
import { sha256 } from '../../../../model/ids.js';
import type { Fact, FactRow } from '../../../../model/job.js';
import type { WorldFile } from '../../../../model/world.js';
import { isWorkbookFormat, pathAs } from '../../../../runtime/desk/paths.js';
import { withEdits } from '../../../../runtime/world/edits.js';
import { Book, timeless } from '../../../derive/figures/sheets.js';
import type { MiningContext } from '../../../family.js';
import type { Dice } from '../../../generate/dice.js';
import { trainingHolds } from '../../../sides.js';
import { type AskableFile, askableFiles, trainingBooksElsewhere } from '../../sheet-choice.js';
import { type Auditable, bySubtlety, chooseFaults, type Fault, type Opening } from '../faults.js';
import { Carrier, type Rewrite } from './carrying.js';
import { type Run, runsOf } from './patterns.js';
import { FORMULA_SLIPS, slipsIn } from './slips.js';

type Kind = keyof typeof FORMULA_SLIPS | 'pasted-value';
/** What shows that a formula is wrong: its copies beside it, the same cells of other sheets, or a total's label. */
const DISTANCES = { copies: 1, sisters: 2, label: 3 };
type Shown = keyof typeof DISTANCES;

interface FormulaFault extends Fault {
  rewrites: Rewrite[];
  like: SheetCell[];
}

const FEWEST_RUNS = 4;
/** A half's workbooks give about so many audits each before the next workbook is opened. */
const AUDITS_OF_ONE = 3;
const MOST_OPENED = 40;
const MOST_VARIANTS = 5;
/** Each audit's proof passes over the whole workbook, so a workbook gives at most this many cells' worth. */
const CELLS_PROVEN = 150_000;

const sheetKeys = ({ tables }: WorldFile): string[] =>
  tables.map(({ name, columns }) =>
    [name, ...columns.slice(0, 3).map(({ name }) => name)].map(timeless).join('\t'),
  );

/** Enough workbooks for so many audits. Another version of a sheet is the same work, in whichever half it lies. */
export function workbooksOf(context: MiningContext, audits: number): Auditable[] {
  const files = context.world
    .filesUnder('')
    .filter(({ format, tables }) => isWorkbookFormat(format) && tables.length > 0);
  const seen = new Set<string>();
  for (const { file } of trainingBooksElsewhere(context))
    if (isWorkbookFormat(file.format)) for (const key of sheetKeys(file)) seen.add(key);
  const found: Auditable[] = [];
  let opened = 0;
  for (const askable of askableFiles(files, context)) {
    if (found.length * AUDITS_OF_ONE >= audits || opened === MOST_OPENED) break;
    const keys = sheetKeys(askable.file);
    const isNew = keys.map((key) => !seen.has(key));
    if (askable.isAskable && 2 * isNew.filter(Boolean).length > keys.length) {
      opened++;
      found.push(...auditableOf(askable, isNew, files, context));
    }
    for (const key of keys) seen.add(key);
  }
  return found;
}

function auditableOf(
  { file, subject }: AskableFile,
  isNew: boolean[],
  workbooks: WorldFile[],
  { world, evidence }: MiningContext,
): Auditable[] {
  const book = new Book(file, world);
  const { segments } = book;
  const document = evidence.document(file.id);
  if (!document || !segments.some(({ row }) => row?.cells.some(({ formula }) => formula))) return [];
  const carrier = new Carrier(book.workbook, segments);
  const isBarred = evidence.sideOf(subject) === 'heldout' ? trainingHolds(document, evidence) : () => false;
  const runs = runsOf(book, (cell) => !!isNew[cell.table] && !isBarred(carrier.rowId(cell)));
  const openings = runs.flatMap((run) => openingsIn(run, carrier));
  const usable = runs.filter(
    ({ isUnbroken, sisters, isTotal }) => isUnbroken || isTotal || sisters.length > 0,
  ).length;
  if (usable < FEWEST_RUNS) return [];
  const path = pathAs(file, 'xlsx');
  const cells = sum(segments.map(({ row }) => row?.cells.length ?? 0));
  const plant: Auditable['plant'] = (dice, settings) => {
    const faults = chooseFaults(
      openings,
      { ...settings, faults: Math.min(settings.faults, Math.ceil(usable / 2)) },
      dice,
    );
    const edits = carrier.edits(faults.flatMap(({ rewrites }) => rewrites));
    if (!edits) return undefined;
    let desk: Workbook | undefined;
    const planted = (): Workbook => {
      desk ??= new Workbook(
        book.workbook.sheets,
        withEdits(segments, edits).flatMap(({ row }) => row ?? []),
      );
      return desk;
    };
    return {
      faults: faults.map((fault) => ({ ...fault, rows: factsOf(fault, file.id, carrier, planted) })),
      edits,
      traits: { book: 'workbook' },
      brief:
        `Audit the workbook "${path}". Slips may have been made in its formulas, on any sheet. Find them and mend each in its ` +
        'own cell, so that the workbook is right and stays right when its inputs change. Its labels and its typed inputs are ' +
        'right. Like cells, in a line or on sheets of one layout, are worked out alike, and a total adds what its label says. ' +
        'Changing a sound cell counts against you. Keep every cell at its address, and hand in the workbook with its formulas.',
      deliverables: [{ path, document: file.id, kind: 'table', byFormulas: true }],
      // Any other workbook may be a version of this one, which a plain comparison would give the answer from.
      concealed: unique([...workbooks.map(({ id }) => id), ...evidence.copiesOf(file.id)]).filter(
        (id) => id !== file.id,
      ),
      decoys: { tried: 0, explained: 0 },
      audit: { open: [], unbooked: [], carried: [], entryRows: 1 },
    };
  };
  const cases = subject.case ? [subject.case] : [];
  return [
    {
      name: file.id,
      secret: sha256(segments.map(({ text }) => text).join('\n')),
      capacity: Math.max(AUDITS_OF_ONE, Math.min(Math.ceil(usable / 2), Math.floor(CELLS_PROVEN / cells))),
      plant(dice, settings) {
        const made = plant(dice, settings);
        return made && { ...made, faults: made.faults.map((fault) => ({ ...fault, cases })) };
      },
    },
  ];
}

function openingsIn(run: Run, carrier: Carrier): Opening<FormulaFault>[] {
  const formula = run.cells[0]?.source.formula ?? '';
  if (!run.isUnbroken && !run.isTotal && run.sisters.length === 0) return [];
  const kinds = (Object.keys(FORMULA_SLIPS) as (keyof typeof FORMULA_SLIPS)[]).filter(
    (kind) => slipsIn(formula, kind).length > 0,
  );
  const ways: [Shown, Kind[]][] = [
    ['copies', run.isUnbroken ? [...kinds, 'pasted-value'] : []],
    ['sisters', run.sisters.length > 0 ? kinds : []],
    ['label', run.isTotal ? kinds.filter((kind) => kind === 'short-range' || kind === 'wrong-row') : []],
  ];
  return ways.flatMap(([shown, own]) =>
    own.map((kind) => ({
      kind,
      distance: DISTANCES[shown],
      slip: (dice, subtlety) => slipIn(run, kind, shown, carrier, dice, subtlety),
    })),
  );
}

function slipIn(
  run: Run,
  kind: Kind,
  shown: Shown,
  carrier: Carrier,
  dice: Dice,
  subtlety: number,
): FormulaFault | undefined {
  const { workbook } = carrier;
  const { length } = run.cells;
  // Within a run the slip takes less than a third, and has sound copies on both sides.
  const size = kind === 'pasted-value' ? 1 : 1 + dice.below(Math.max(1, Math.floor((length - 1) / 3)));
  const from = 1 + dice.below(Math.max(1, length - size - 1));
  const cells = shown === 'copies' ? run.cells.slice(from, from + size) : run.cells;
  const like = {
    copies: () =>
      run.cells.filter((cell, at) => !cells.includes(cell) && at >= from - 2 && at <= from + size + 1),
    sisters: () =>
      run.sisters.flatMap((table) => cells.flatMap((cell) => workbook.cell({ ...cell, table }) ?? [])),
    label: () => [],
  }[shown]();

  const around = cells.flatMap((cell) =>
    STEPS.flatMap((step) => [-1, 1].flatMap((times) => workbook.cell(moved(cell, step, times)) ?? [])),
  );
  const nearby = new Set(around.map((cell) => patternOf(workbook.formulaAt(cell))));
  const variants = dice
    .shuffled(kind === 'pasted-value' ? pastedOver(cells, run) : rewritesOf(cells, kind, workbook))
    .filter(([first]) => !nearby.has(patternOf(first?.tree)))
    .slice(0, MOST_VARIANTS)
    .flatMap((rewrites) => {
      const results = carrier.results(rewrites);
      const moves = cells.map((cell) => Math.abs(Number(results?.get(cell)) - Number(cell.saved)));
      const size = sum(moves) / (sum(cells.map(({ saved }) => Math.abs(Number(saved)))) || 1);
      // A result that turns to zero, or from it, would catch the eye before its formula is read.
      const looksAlike = cells.every((cell) => (results?.get(cell) === 0) === (cell.saved === 0));
      return sum(moves) >= 0.01 && looksAlike ? { rewrites, size } : [];
    });
  const chosen = bySubtlety(variants, ({ size }) => size, subtlety, dice);
  return (
    chosen && {
      rewrites: chosen.rewrites,
      like,
      edits: [],
      rows: [],
      uses: [...run.cells, ...like].map((cell) => String(placeKey(cell))),
      script: shown === 'copies' ? "gives each cell its neighbours' formula" : undefined,
      subjects: cells.map((cell) => carrier.rowId(cell)),
      cases: [],
    }
  );
}

/** The results of other copies, as when a value is pasted in the wrong place or has gone stale. */
function pastedOver(cells: readonly SheetCell[], run: Run): Rewrite[][] {
  return unique(run.cells.map(({ saved }) => Number(saved))).map((value) =>
    cells.map((cell) => ({ cell, tree: { kind: 'literal', value } })),
  );
}

function rewritesOf(
  cells: readonly SheetCell[],
  kind: keyof typeof FORMULA_SLIPS,
  workbook: Workbook,
): Rewrite[][] {
  const texts = cells.map(({ source }) => slipsIn(source.formula ?? '', kind));
  return (texts[0] ?? []).flatMap((_, way) => {
    const rewrites = cells.flatMap((cell, at): Rewrite[] => {
      const formula = texts[at]?.[way];
      const tree = formula && unlessRefused(() => parseFormula(formula, cell, workbook.sheets));
      // Nobody points a formula at a heading and leaves it so.
      const readsWords = (tree ? nodesOf(tree) : []).some((node) => {
        const area = node.kind === 'reference' && areaOf(node, cell);
        return (
          kind !== 'wrong-sign' &&
          area &&
          sizeOf(area) === 1 &&
          typeof workbook.saved(cornerOf(area)) === 'string'
        );
      });
      return tree && !readsWords ? [{ cell, tree, formula }] : [];
    });
    const isUniform = unique(rewrites.map(({ tree }) => patternOf(tree))).length === 1;
    return rewrites.length === cells.length && isUniform ? [rewrites] : [];
  });
}

function factsOf(
  { rewrites, like }: FormulaFault,
  document: string,
  carrier: Carrier,
  planted: () => Workbook,
): FactRow[] {
  const factOf = ({ cell }: Rewrite): Fact[] => {
    const { table, column, source } = cell;
    const [tree, formula = ''] = [carrier.workbook.formulaAt(cell), source.formula];
    if (!tree) return [];
    const own = { column, formula, text: `=${formula}`, state: 'graded' } as const;
    const place = { document, table, cell: placeName(cell) };
    if (like.length === 0) {
      const value = String(planted().onSavedValues(tree, cell));
      return [
        { ...own, type: 'number', value, places: 2, derivation: { op: 'recalculate', ...place, formula } },
      ];
    }
    const shown = like
      .filter((other) => other.table === table || placeName(other) === place.cell)
      .slice(0, 4);
    const derivation = {
      op: 'copied',
      ...place,
      like: shown.map((other) => ({ table: other.table, cell: placeName(other) })),
    } as const;
    return [
      { ...own, type: 'text', value: `=${printFormula(tree, cell, carrier.workbook.sheets)}`, derivation },
    ];
  };
  return [...groupBy(rewrites, ({ cell }) => carrier.rowId(cell))].map(([row, own]) => ({
    id: row,
    document,
    table: own[0]?.cell.table ?? 0,
    row,
    facts: own.flatMap(factOf),
  }));
}
