import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { CheckResult } from '../../../../../model/checks.js';
import type { DeskView, HandedIn } from '../../../routes/desk/index.js';
import { post } from '../../api.js';
import { useKept } from '../../drafts.js';
import { useKeys } from '../../keys.js';
import { go, href } from '../../navigation.js';
import { needReviewer, refreshStatus } from '../../status.js';
import { attempt } from '../../toast.js';
import { Badge, Button, Loaded, Notice } from '../../ui.js';
import { RejectButton } from '../signoff/reject.js';
import { Actions, FinishButton, unentered, Writes } from './actions.js';
import { Desk } from './desk.js';
import { FormulaResults } from './formula-results.js';
import { CheckBadge, Differences, explained, Grade } from './grade.js';
import { NO_PROGRESS, usePost, useWork } from './state.js';
import { Answer, callsFor, ItemLine, Value } from './values.js';

/** A job is checked row by row, so its file is as good as its worst row. */
function ofWholeJob({ score: { checks } }: HandedIn): CheckResult | undefined {
  return (
    checks.find(({ status }) => status === 'wrong') ??
    checks.find(({ status }) => status === 'missing') ??
    checks[0]
  );
}

export function Play({ task }: { task: string }): JSX.Element {
  return (
    <Loaded of={usePost<DeskView>('desk/open', { deskRef: { task } })}>
      {(view) => <Playing task={task} view={view} />}
    </Loaded>
  );
}

function Playing({ task, view }: { task: string; view: DeskView }): JSX.Element {
  const [progress, update] = useKept(`progress ${task}`, NO_PROGRESS);
  const { log } = progress;
  const [at, setAt] = useState(0);
  const [graded, setGraded] = useState<HandedIn>();
  const work = useWork({ task }, progress, update);
  const made = work.standing.map(({ call }) => call);
  const { items } = view;
  const item = items[at];
  useKeys({ j: () => setAt(Math.min(at + 1, items.length - 1)), k: () => setAt(Math.max(at - 1, 0)) });
  // A queue's open items have no check, and a job's files have none of their own.
  const isJob = !graded?.score.checks.some((check) => items.some(({ id }) => id === check.id));
  const checkOf = (id: string): CheckResult | undefined =>
    graded &&
    (graded.score.checks.find((check) => check.id === id) ?? (isJob ? ofWholeJob(graded) : undefined));
  const handIn = async (): Promise<void> => {
    if (!(await needReviewer())) return;
    setGraded(await post<HandedIn>('desk/hand-in', { task, log }));
    await refreshStatus();
  };
  const done = items.filter(({ id }) => callsFor(id, made).length > 0).length;
  const check = item && checkOf(item.id);
  const actions = (
    <>
      <RejectButton task={task} onDone={() => go('desk', 'family', view.family)} />
      {graded ? (
        <>
          <Button onClick={() => setGraded(undefined)}>Keep working</Button>
          <a class="button primary" href={href('signoff', view.family)}>
            Sign off this family
          </a>
        </>
      ) : (
        <FinishButton work={work} onFinish={() => attempt(handIn)}>
          Hand in
        </FinishButton>
      )}
    </>
  );
  return (
    <Desk {...{ view, work, item, actions }} title={view.title}>
      {graded && <Grade {...graded} />}
      <h3>{`Queue: ${done} of ${items.length} done`}</h3>
      <nav class="list desk-queue" aria-label="Queue">
        {items.map((one, position) => {
          const status = checkOf(one.id)?.status;
          return (
            <button type="button" key={one.id} aria-current={position === at} onClick={() => setAt(position)}>
              <span class="row small">
                <span class="grow clip">
                  <ItemLine {...one} />
                </span>
                {status ? (
                  <CheckBadge status={status} />
                ) : unentered(work).some((form) => form.item === one.id) ? (
                  <Badge tone="warn">Not entered</Badge>
                ) : (
                  callsFor(one.id, made).length > 0 && <Badge tone="info">Done</Badge>
                )}
              </span>
            </button>
          );
        })}
      </nav>
      {item && (
        <section class="card desk-card" aria-label="Item">
          <Value value={item.facts} />
          {item.facts.cells && <FormulaResults deskRef={work.deskRef} log={log} item={item} />}
          {check && graded ? (
            <>
              {check.reason && <Notice tone="bad">{explained(check.reason)}</Notice>}
              {check.status === 'wrong' && check.id === item.id && (
                <Differences given={callsFor(item.id, made)} expected={callsFor(item.id, graded.solution)} />
              )}
              <h3>Your answer</h3>
              <Answer calls={callsFor(item.id, made)} />
              {check.status !== 'right' && <h3>The key's answer</h3>}
              {check.status !== 'right' && <Answer calls={callsFor(item.id, graded.solution)} />}
            </>
          ) : (
            <>
              <Writes item={item.id} work={work} />
              <Actions key={item.id} item={item.id} tools={view.tools} work={work} />
            </>
          )}
        </section>
      )}
    </Desk>
  );
}
