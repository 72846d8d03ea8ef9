import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { DeskView } from '../../../routes/desk/index.js';
import type { BlindAttempt, FamilyRow, Verdict } from '../../../routes/signoff/index.js';
import { post, useGet } from '../../api.js';
import { useKeys } from '../../keys.js';
import { go } from '../../navigation.js';
import { needReviewer, refreshStatus, useStatus } from '../../status.js';
import { attempt, toast } from '../../toast.js';
import { Button, Dialog, Loaded, Notice } from '../../ui.js';
import { Desk } from '../desk/desk.js';
import { FormulaResults } from '../desk/formula-results.js';
import { Differences, explained } from '../desk/grade.js';
import { NO_PROGRESS, usePost, useWork } from '../desk/state.js';
import { Answer, Value } from '../desk/values.js';
import { plural } from '../desk/words.js';
import { RejectButton } from './reject.js';

const KINDS: Record<Verdict['kind'], string> = {
  solution: "It was the key's own answer",
  equivalent: "It was the key's answer, written another way",
  mutant: 'It was a planted near miss',
  heuristic: 'It was what a shortcut gives',
};

export function Judge({ family }: { family: string }): JSX.Element {
  const path = `signoff/families/${encodeURIComponent(family)}`;
  const [row, sampled] = [useGet<FamilyRow>(path), useGet<BlindAttempt>(`${path}/attempt`)];
  useEffect(row.reload, [JSON.stringify(useStatus().reviewer)]);
  const props = { path, row: row.data, onJudged: row.reload, onNext: sampled.reload };
  return <Loaded of={sampled}>{(blind) => <Opened key={blind.id} blind={blind} {...props} />}</Loaded>;
}

interface Props {
  path: string;
  blind: BlindAttempt;
  row?: FamilyRow;
  onJudged(): void;
  onNext(): void;
}

function Opened(props: Props): JSX.Element {
  const view = usePost<DeskView>('desk/open', { deskRef: { task: props.blind.task } });
  return <Loaded of={view}>{(data) => <Judging {...props} view={data} />}</Loaded>;
}

function Judging({ path, blind, row, view, onJudged, onNext }: Props & { view: DeskView }): JSX.Element {
  const [given, setGiven] = useState<Verdict & { right: boolean }>();
  const work = useWork({ task: blind.task }, ...useState(NO_PROGRESS));
  const item = view.items.find(({ id }) => id === blind.item);
  const judge = (right: boolean) => (): unknown =>
    attempt(async () => {
      if (!(await needReviewer())) return;
      setGiven({ ...(await post<Verdict>(`${path}/verdict`, { attempt: blind.id, right })), right });
      onJudged();
      await refreshStatus();
    });
  useKeys(given ? { n: onNext } : { r: judge(true), w: judge(false) });
  const actions = (
    <>
      <RejectButton task={blind.task} onDone={onNext} />
      {row && <SignButton path={path} row={row} />}
    </>
  );
  return (
    <Desk {...{ view, work, item, actions }} title={view.title} answer={blind.writes}>
      <section class="card desk-card" aria-label="Answer to judge">
        <h3>The item</h3>
        <Value value={item?.facts} />
        <h3>Someone's answer</h3>
        <Answer calls={blind.writes} />
        {item?.facts.cells && (
          <FormulaResults deskRef={work.deskRef} log={blind.writes} item={item} isJudged />
        )}
        {given && !given.verifierSays && <Differences given={blind.writes} expected={given.expected} />}
        {given && !given.verifierSays && <h3>The key's answer</h3>}
        {given && !given.verifierSays && <Answer calls={given.expected} />}
      </section>
      {given ? (
        <>
          <Notice tone={given.right === given.verifierSays ? 'good' : 'bad'}>
            <b>{given.right === given.verifierSays ? 'The verifier agrees: ' : 'The verifier disagrees: '}</b>
            {given.verifierSays
              ? 'it marks this right. '
              : `it marks this wrong. ${explained(given.reason)} `}
            {`${KINDS[given.kind]}${given.kind === 'solution' ? '' : `: ${given.name}`}. `}
            {given.right !== given.verifierSays && 'If the verifier is at fault, reject the task.'}
          </Notice>
          <Button kind="primary" keys="n" onClick={onNext}>
            Next answer
          </Button>
        </>
      ) : (
        <div class="row">
          <b class="grow">Is this answer right?</b>
          <Button keys="r" onClick={judge(true)}>
            Right
          </Button>
          <Button keys="w" onClick={judge(false)}>
            Wrong
          </Button>
        </div>
      )}
      {row && (
        <p class="muted small" role="status">
          {row.signed
            ? 'You have signed this family. Further verdicts count towards its agreement.'
            : `You have judged ${row.judged}. It takes ${row.needed} to sign this family.`}
        </p>
      )}
    </Desk>
  );
}

function SignButton({ path, row }: { path: string; row: FamilyRow }): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const { reviewer } = useStatus();
  const { agreed, judged } = reviewer?.kind === 'model' ? row.models : row.people;
  const sign = async (): Promise<void> => {
    await post(`${path}/signature`);
    toast('Signed. The report shows it after the next rebuild.');
    go('signoff');
    await refreshStatus();
  };
  return (
    <>
      <Button kind="primary" disabled={row.judged < row.needed} onClick={() => setAsking(true)}>
        Sign family
      </Button>
      {isAsking && (
        <Dialog title={`Sign off: ${row.title}`} onClose={() => setAsking(false)}>
          <p>{`You vouch for the way its ${plural(row.tasks, 'task')} are graded. The verifier agreed with ${agreed} of ${judged} verdicts, and the report will say so.`}</p>
          <Notice tone={reviewer?.kind === 'model' ? 'warn' : 'info'}>
            {reviewer?.kind === 'model'
              ? "A model's review is shown as model-labelled. It does not count where a recipe needs a person's signature."
              : `The lab sees your role, "${reviewer?.role}", with any name in it replaced. It never sees your name.`}
          </Notice>
          <div class="row">
            <span class="grow" />
            <Button onClick={() => setAsking(false)}>Cancel</Button>
            <Button kind="primary" onClick={() => attempt(sign)}>
              Sign
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
