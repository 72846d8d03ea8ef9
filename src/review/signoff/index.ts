import type { Review, SignedOff } from '../../build/review.js';
import type { MinedHalf } from '../../build/tasks/index.js';
import { unique } from '../../model/collections.js';
import { REENACTED } from '../../tasks/families/reenacted.js';
import { RecordingStore } from '../../workspace/recordings.js';
import { WITHDRAWN } from '../../workspace/reviewer.js';
import { SignoffStore } from '../../workspace/signoff.js';
import { reviewersIn } from '../decisions/sealing.js';
import { withJobFiles } from '../job-files.js';
import { stateFolders } from '../reenact/folders.js';
import { reenact, withholdAnswers } from '../reenact/index.js';
import { withOriginals } from '../reenact/recordings.js';
import { TypedText } from '../reenact/typed-text.js';
import { SignoffGate } from './gate.js';

/** Reads the work that people re-enacted and their verdicts on tasks, once for all rounds of a build. */
export const readExpertWork: Review['readExpertWork'] = (batch) => {
  const { output, workspace, consent, recipe, key, estate, lexicon, surrogates, delivery } = batch;
  const decisions = new SignoffStore(output.private).decisions.all();
  const recordings = withOriginals(new RecordingStore(output.private), () => workspace.surrogates());
  const authors = [...decisions, ...recordings].map(({ by }) => by);
  const people = [...authors, ...reviewersIn(output.private)].filter(
    ({ kind, name }) => kind === 'person' && name !== WITHDRAWN,
  );
  let typed: TypedText | undefined;
  const wall = (): TypedText => {
    typed ??= new TypedText({ key, lexicon, surrogates }, unique(people.map(({ name }) => name)));
    return typed;
  };
  const folders = consent.source === 'reenacted-workflow' ? stateFolders(estate) : [];
  const newGate = (): SignoffGate => new SignoffGate(decisions, recipe.requireSignOff);
  return {
    selection: withholdAnswers(batch.selection, folders),
    expertWork: {
      folders,
      judges: (family) => newGate().concerns(family),
      reenact({ halves, selection }) {
        const done = reenact(halves, { recordings, folders, selection, delivery, surrogates, wall });
        const written = withJobFiles(done.halves, recipe.jobTexts ?? [], batch);
        return { ...done, halves: written.halves, warnings: [...done.warnings, ...written.warnings] };
      },
      signOff: ({ halves }) => signOff(halves, newGate(), wall),
    },
  };
};

function signOff(mined: MinedHalf[], gate: SignoffGate, wall: () => TypedText): SignedOff {
  const halves = mined.map((half) => ({
    ...half,
    families: half.families.map(({ family, result }) => {
      const { split } = half.options;
      if ('proven' in result) return { family, result, reasons: gate.withhold(split, family, result.proven) };
      gate.passed(split, family, result.summary.tasks);
      return { family, result };
    }),
  }));
  const signoff = {
    required: gate.required,
    families: gate.families(({ role }) => wall().cross(role) ?? 'A role that is withheld'),
    reenacted: {
      byPeople: gate.delivered(REENACTED.person.id),
      byModels: gate.delivered(REENACTED.model.id),
    },
  };
  return { halves, signoff, heldTasks: gate.held(), signoffCount: gate.decisions.length };
}
