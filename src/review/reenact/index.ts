import type { Delivery } from '../../build/pseudonymise/delivery.js';
import type { Reenacted } from '../../build/review.js';
import type { Exclusion } from '../../build/scope/files.js';
import type { Selection } from '../../build/screen/selection.js';
import { withhold } from '../../build/screen/selection.js';
import type { MinedHalf } from '../../build/tasks/index.js';
import { groupBy, obtained } from '../../model/collections.js';
import type { IsoDate } from '../../model/dates.js';
import type { DeliveredDocument } from '../../model/delivered.js';
import type { Split } from '../../model/linkage.js';
import type { Entry } from '../../model/private/entry.js';
import { HalfMiner } from '../../pack/half-miner.js';
import { counted } from '../../pack/report/figures.js';
import type { Family } from '../../tasks/family.js';
import { itemOf } from '../../tasks/proof/calls.js';
import { caseOf, splitOn } from '../../tasks/sides.js';
import type { Outcome, Recording } from '../../workspace/recordings.js';
import type { StateFolder } from './folders.js';
import { deliveredWork } from './recordings.js';
import { statesOf } from './states.js';
import { type Performance, reenactedFamily } from './tasks/family.js';
import { worksOf } from './tasks/states/index.js';
import type { TypedText } from './typed-text.js';

const NO_HALF =
  'it falls in a half that the consent does not allow, joins the two halves, or has no delivered file';
const KEY = 'It belongs to the answer of a re-enactment, so no agent may read it.';
const MOST_NOTES = 10;

interface ReenactmentParts {
  recordings: readonly Recording[];
  folders: readonly StateFolder[];
  selection: Selection;
  delivery: Delivery;
  surrogates: ReadonlyMap<string, string>;
  wall(): TypedText;
}

/** Briefs and later states are pseudonymised like any document, but go into keys and never into a world. */
export function withholdAnswers(selection: Selection, folders: readonly StateFolder[]): Selection {
  const answers = folders.flatMap(({ briefs, after }) => [...briefs, ...after.map(({ entry }) => entry)]);
  const kept = answers.filter((entry) => !selection.excluded.has(entry));
  return withhold(
    selection,
    kept.map((entry) => [entry, { cause: 'reenactment', reason: KEY }]),
  );
}

/** Makes and proves the tasks of re-enactments. They follow each half's other families. */
export function reenact(mined: MinedHalf[], parts: ReenactmentParts): Reenacted {
  const reenactments = new Reenactments(parts);
  const halves = mined.map((half) => {
    const families = reenactments.families(half.options.split, half.options.cut);
    if (families.length === 0) return half;
    const miner = new HalfMiner(half.directory, half.options);
    try {
      const proposed = families.map((family) => ({ family, result: miner.propose(family) }));
      return { ...half, families: [...half.families, ...proposed] };
    } finally {
      miner.close();
    }
  });
  const { outcomes, selection } = reenactments.settle();
  return { halves, selection, outcomes, warnings: warningsOf(outcomes) };
}

function warningsOf(outcomes: readonly Outcome[]): string[] {
  const where = 'Your report and the workbench say which.';
  const lost = [...groupBy(outcomes, ({ reason }) => reason)];
  const partial = outcomes.filter(({ ungraded }) => ungraded.length > 0).length;
  return [
    ...lost.map(([reason, same]) => `${counted(same.length, 're-enactment')} set aside: ${reason}. ${where}`),
    ...(partial > 0
      ? [`${counted(partial, 're-enactment')} made changes that no check covers. ${where}`]
      : []),
  ];
}

/** Notes what becomes of each re-enactment, from the desk or from a folder, while its family is mined. */
class Reenactments {
  readonly #parts: ReenactmentParts;
  readonly #outcomes = new Map<Recording | StateFolder, Outcome>();

  constructor(parts: ReenactmentParts) {
    this.#parts = parts;
  }

  families(split: Split, cut: IsoDate | undefined): Family[] {
    const { recordings, folders } = this.#parts;
    return (['person', 'model'] as const).flatMap((kind) => {
      const performances = [
        ...(kind === 'person' ? folders.map((folder) => this.#fromFolder(folder)) : []),
        ...recordings.filter(({ by }) => by.kind === kind).map((recording) => this.#fromDesk(recording)),
      ];
      return performances.length > 0 ? [reenactedFamily(kind, performances, { split, cut })] : [];
    });
  }

  /** Call it once both halves are mined. The operator's report shows a folder's outcome beside its brief. */
  settle(): Pick<Reenacted, 'outcomes' | 'selection'> {
    const { recordings, folders, selection } = this.#parts;
    const told = folders.flatMap((folder): [Entry, Exclusion][] => {
      const outcome = this.#outcomeOf(folder);
      if (!outcome.task) outcome.reason ??= this.#whyNone(folder);
      const brief = folder.briefs[0] ?? folder.after[0]?.entry;
      return brief && this.#isAnswer(brief)
        ? [[brief, { cause: 'reenactment', reason: inWords(outcome) }]]
        : [];
    });
    const outcomes = [...folders, ...recordings].map((source) => {
      const outcome = this.#outcomeOf(source);
      return outcome.task || outcome.reason ? outcome : { ...outcome, reason: NO_HALF };
    });
    return { outcomes, selection: withhold(selection, told) };
  }

  #isAnswer(entry: Entry): boolean {
    return this.#parts.selection.excluded.get(entry)?.cause === 'reenactment';
  }

  #whyNone(folder: StateFolder): string {
    return folder.before.length === 0 ? 'it has no file in a folder named before' : NO_HALF;
  }

  #outcomeOf(source: Recording | StateFolder): Outcome {
    const named = 'id' in source ? { id: source.id } : { id: source.path, folder: source.path || './' };
    return obtained(this.#outcomes, source, () => ({ ...named, ungraded: [] }));
  }

  #reporting(source: Recording | StateFolder): Omit<Performance, 'works'> {
    return {
      made: (task, unfounded) => {
        const outcome = this.#outcomeOf(source);
        outcome.task ??= task;
        for (const call of unfounded)
          outcome.ungraded.push(
            `${call.tool} on ${call.arguments.cell ?? itemOf(call)}, whose value does not follow from the desk`,
          );
      },
      setAside: (reason) => {
        this.#outcomeOf(source).reason = reason;
      },
    };
  }

  #fromDesk(recording: Recording): Performance {
    const { wall, surrogates } = this.#parts;
    return {
      ...this.#reporting(recording),
      works: ({ split, cut, world }) =>
        (splitOn(recording.date, cut) ?? recording.split) === split
          ? [deliveredWork(recording, { world, wall: wall(), surrogates })]
          : [],
    };
  }

  #fromFolder(folder: StateFolder): Performance {
    const { selection, delivery } = this.#parts;
    const crossed = (entry: Entry): DeliveredDocument | undefined =>
      this.#isAnswer(entry) || !selection.excluded.has(entry) ? delivery.get(entry) : undefined;
    return {
      ...this.#reporting(folder),
      works: (half) => {
        const first = folder.before.find(({ entry }) => half.world.file(entry.id))?.entry.id;
        if (!first || half.evidence.sideOf({ case: caseOf(first, half) }) !== half.split) return [];
        const { states, ungraded } = statesOf(folder, crossed);
        const found = worksOf(states, half.world);
        this.#outcomeOf(folder).ungraded = [...ungraded, ...found.ungraded];
        return found.works;
      },
    };
  }
}

function inWords({ task, reason, ungraded }: Outcome): string {
  const more = ungraded.length > MOST_NOTES ? `, and ${ungraded.length - MOST_NOTES} more` : '';
  return [
    task && `Its re-enactment made ${task}.`,
    reason && `${task ? 'A part of it' : 'Its re-enactment'} made no task: ${reason}.`,
    ungraded.length > 0 && `No check covers ${ungraded.slice(0, MOST_NOTES).join('; ')}${more}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
