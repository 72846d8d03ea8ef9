import type { Delivery } from '../../build/pseudonymise/delivery.js';
import type { Rescan } from '../../build/rescan/index.js';
import type { Entry } from '../../build/revise/estate.js';
import type { Selection } from '../../build/screen/selection.js';
import type { IsoDate } from '../../model/dates.js';
import type { DeliveredDocument } from '../../model/delivered.js';
import type { Split } from '../../model/linkage.js';
import type { Family } from '../../tasks/family.js';
import type { Outcome, Recording } from '../../workspace/recordings.js';
import type { StateFolder } from './folders.js';
import { deliveredWork } from './recordings.js';
import { statesOf } from './states.js';
import { type Performance, reenactedFamily } from './tasks/family.js';
import { caseOf, splitOn } from './tasks/sides.js';
import { worksOf } from './tasks/states/index.js';
import type { TypedText } from './typed-text.js';

const NO_HALF =
  'it falls in a half that the consent does not allow, joins the two halves, or has no delivered file';
const KEY = 'It belongs to the answer of a re-enactment, so no agent may read it.';
const MOST_NOTES = 10;

export interface ReenactmentParts {
  recordings: readonly Recording[];
  folders: readonly StateFolder[];
  selection: Selection;
  delivery: Delivery;
  rescan: Rescan;
  surrogates: ReadonlyMap<string, string>;
  wall(): TypedText;
}

/** A batch's re-enactments, from the desk and from folders, and what became of each. */
export class Reenactments {
  readonly #parts: ReenactmentParts;
  readonly #outcomes = new Map<Recording | StateFolder, Outcome>();
  /** Briefs and later states. They cross the wall like any document, but into keys and never into a world. */
  readonly #answers = new Set<Entry>();
  readonly #earlier: ReadonlySet<string>;

  constructor(parts: ReenactmentParts) {
    const { folders, selection, delivery, rescan } = parts;
    this.#parts = parts;
    this.#earlier = new Set(folders.flatMap(({ before }) => before.map(({ entry }) => entry.id)));
    for (const entry of folders.flatMap(({ briefs, after }) => [
      ...briefs,
      ...after.map((file) => file.entry),
    ])) {
      if (selection.excluded.has(entry)) continue;
      const [hit] = rescan.document(delivery.add(entry));
      const reason = `"${hit?.text}" still stood in it. If that names nobody, add it to never_replace in the consent file.`;
      selection.excluded.set(
        entry,
        hit ? { cause: 'rescan', reason } : { cause: 'reenactment', reason: KEY },
      );
      if (!hit) this.#answers.add(entry);
    }
  }

  /** Starts a round of linking and mining. Each of these folders is to be linked as one case. */
  begin(): readonly StateFolder[] {
    this.#outcomes.clear();
    return this.#parts.folders;
  }

  isUndated({ id }: Entry): boolean {
    return this.#earlier.has(id);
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
  settle(): Outcome[] {
    const { recordings, folders, selection } = this.#parts;
    for (const folder of folders) {
      const outcome = this.#outcomeOf(folder);
      if (!outcome.task) outcome.reason ??= this.#whyNone(folder);
      const told = folder.briefs[0] ?? folder.after[0]?.entry;
      if (told && this.#answers.has(told))
        selection.excluded.set(told, { cause: 'reenactment', reason: inWords(outcome) });
    }
    return [...folders, ...recordings].map((source) => {
      const outcome = this.#outcomeOf(source);
      return outcome.task || outcome.reason ? outcome : { ...outcome, reason: NO_HALF };
    });
  }

  #whyNone(folder: StateFolder): string {
    return folder.before.length === 0 ? 'it has no file in a folder named before' : NO_HALF;
  }

  #outcomeOf(source: Recording | StateFolder): Outcome {
    const named = 'id' in source ? { id: source.id } : { id: source.path, folder: source.path || './' };
    const outcome = this.#outcomes.get(source) ?? { ...named, ungraded: [] };
    this.#outcomes.set(source, outcome);
    return outcome;
  }

  #reporting(source: Recording | StateFolder): Omit<Performance, 'works'> {
    return {
      made: (task) => {
        this.#outcomeOf(source).task ??= task;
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
      this.#answers.has(entry) || !selection.excluded.has(entry) ? delivery.get(entry) : undefined;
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
