import type { Assembly } from '../../build/assemble.js';
import { Rescan } from '../../build/rescan/index.js';
import type { DeskMining } from '../../build/tasks/index.js';
import { unique } from '../../model/collections.js';
import type { IsoDate } from '../../model/dates.js';
import type { Split } from '../../model/linkage.js';
import { counted } from '../../pack/report/figures.js';
import type { Signoff } from '../../pack/report/signoff.js';
import { REENACTED } from '../../tasks/families/reenacted.js';
import { type Outcome, RecordingStore } from '../../workspace/recordings.js';
import { WITHDRAWN } from '../../workspace/reviewer.js';
import { type Decision, SignoffStore } from '../../workspace/signoff.js';
import { reviewersIn } from '../decisions/sealing.js';
import { stateFolders } from '../reenact/folders.js';
import { Reenactments } from '../reenact/index.js';
import { withOriginals } from '../reenact/recordings.js';
import { TypedText } from '../reenact/typed-text.js';
import { SignoffGate } from './gate.js';

type Batch = Pick<
  Assembly,
  'output' | 'consent' | 'recipe' | 'key' | 'estate' | 'lexicon' | 'selection' | 'delivery'
>;

/** What people add to a batch: the work that they re-enacted, and their verdicts on the tasks. */
export class DeskWork {
  readonly reenactments: Reenactments;
  readonly #batch: Batch;
  readonly #decisions: Decision[];
  readonly #wall: () => TypedText;
  readonly #gate: SignoffGate;
  #outcomes: Outcome[] = [];

  /** `surrogates` are this batch's, and `earlier` gives those of the last pack. */
  constructor(batch: Batch, surrogates: Map<string, string>, earlier: () => ReadonlyMap<string, string>) {
    const { output, consent, key, estate, lexicon, selection, delivery } = batch;
    this.#batch = batch;
    this.#decisions = new SignoffStore(output.private).decisions.all();
    this.#gate = new SignoffGate(this.#decisions, batch.recipe.requireSignOff);
    const recordings = withOriginals(new RecordingStore(output.private), earlier);
    const authors = [...this.#decisions, ...recordings].map(({ by }) => by);
    const people = [...authors, ...reviewersIn(output.private)].filter(
      ({ kind, name }) => kind === 'person' && name !== WITHDRAWN,
    );
    let wall: TypedText | undefined;
    this.#wall = () => {
      wall ??= new TypedText({ key, lexicon, surrogates }, unique(people.map(({ name }) => name)));
      return wall;
    };
    const folders = consent.source === 'reenacted-workflow' ? stateFolders(estate) : [];
    this.reenactments = new Reenactments({
      ...{ recordings, folders, selection, delivery, surrogates },
      rescan: new Rescan(lexicon),
      wall: this.#wall,
    });
  }

  mining(split: Split, cut: IsoDate | undefined): DeskMining {
    return {
      recorded: this.reenactments.families(split, cut),
      withhold: (family, proven) => this.#gate.withhold(split, family, proven),
      concerns: (family) => this.#gate.concerns(family.id),
      passed: (family, tasks) => this.#gate.passed(split, family, tasks),
    };
  }

  /** Call it once both halves are mined. */
  facts(): Signoff {
    const gate = this.#gate;
    this.#outcomes = this.reenactments.settle();
    return {
      required: gate.required,
      families: gate.families(({ role }) => this.#wall().cross(role) ?? 'A role that is withheld'),
      reenacted: {
        byPeople: gate.delivered(REENACTED.person.id),
        byModels: gate.delivered(REENACTED.model.id),
      },
    };
  }

  warnings(): string[] {
    const lost = this.#outcomes.filter(({ reason }) => reason);
    const partial = this.#outcomes.filter(({ ungraded }) => ungraded.length > 0).length;
    const where = 'Your report and the workbench say which.';
    return [
      ...unique(lost.map(({ reason }) => reason)).map((reason) => {
        const same = lost.filter((outcome) => outcome.reason === reason).length;
        return `${counted(same, 're-enactment')} set aside: ${reason}. ${where}`;
      }),
      ...(partial > 0
        ? [`${counted(partial, 're-enactment')} made changes that no check covers. ${where}`]
        : []),
    ];
  }

  /** Keeps what the workbench needs to know of the pack with this digest. */
  record(pack: string): void {
    const directory = this.#batch.output.private;
    const store = new SignoffStore(directory);
    store.held.set(this.#gate.held().map((held) => ({ pack, ...held })));
    store.taken.set(this.#decisions.length > 0 ? [{ pack, count: this.#decisions.length }] : []);
    new RecordingStore(directory).outcomes.set(this.#outcomes);
  }
}
