import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Ending, Step } from '../../../../../loop/eval/schema.js';
import type { CheckResult } from '../../../../../model/checks.js';
import type { RolloutDetail } from '../../../routes/rollouts/index.js';
import { useKeys } from '../../keys.js';
import { Badge, Button, Notice } from '../../ui.js';
import { CheckBadge, Differences, explained } from '../desk/grade.js';
import { DeskContext, useLabeller } from '../desk/state.js';
import { Answer, callsFor, ItemLine, Value } from '../desk/values.js';
import { isRecord, itemArgumentIn } from '../desk/words.js';

const ENDINGS: Record<Ending, string> = {
  finished: 'It handed the work in.',
  stopped: 'It stopped without handing in.',
  step_budget: 'It ran out of steps.',
  token_budget: 'It ran out of tokens.',
  context_full: 'Its context filled up.',
  endpoint_fault: "The model's server failed.",
  runtime_fault: 'The environment failed.',
};

/** A result keeps its ids, as the agent saw them. */
const AS_SENT = { labelOf: async () => undefined, selection: {} };

const itemOf = ({ arguments: given }: Step): unknown => isRecord(given) && given[itemArgumentIn(given) ?? ''];

/** One rollout: its checks, and its calls one at a time. */
export function Transcript({ rollout, answers }: RolloutDetail): JSX.Element {
  const { steps, checks } = rollout;
  const failed = checks.filter(({ status }) => status !== 'right');
  const [shown, show] = useState<CheckResult | number>(failed[0] ?? -1);
  const at = typeof shown === 'number' ? shown : -1;
  const [back, on] = [() => show(Math.max(at - 1, -1)), () => show(Math.min(at + 1, steps.length - 1))];
  useKeys({ ArrowLeft: back, ArrowRight: on });
  const list = useRef<HTMLElement>(null);
  useEffect(
    () => list.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' }),
    [shown],
  );
  const labelOf = useLabeller(answers && { task: rollout.task_id });
  const titleOf = ({ id }: CheckResult): JSX.Element | string =>
    id === 'scope' ? (
      'Nothing outside the queue changed'
    ) : (
      <ItemLine {...(answers?.items.find((item) => item.id === id) ?? { id, facts: {} })} />
    );
  const step = steps[at];
  return (
    <DeskContext.Provider value={{ labelOf, selection: {} }}>
      <div class="rollout-parts">
        <h3>{`Checks: ${failed.length} of ${checks.length} failed`}</h3>
        <nav class="list desk-queue" aria-label="Checks">
          {[...failed, ...checks.filter((check) => !failed.includes(check))].map((check) => (
            <button type="button" key={check.id} aria-current={shown === check} onClick={() => show(check)}>
              <span class="row small">
                <span class="grow clip">{titleOf(check)}</span>
                <CheckBadge status={check.status} />
              </span>
            </button>
          ))}
        </nav>
        <h3>Calls</h3>
        <nav class="list desk-found small" aria-label="Calls" ref={list}>
          <button type="button" aria-current={shown === -1} onClick={() => show(-1)}>
            The brief
          </button>
          {steps.map((one, position) => (
            <button
              type="button"
              key={position}
              aria-current={shown === position}
              onClick={() => show(position)}
            >
              <span class="row">
                <span class="grow clip mono">{`${position + 1} ${one.tool}`}</span>
                {one.error !== undefined ? (
                  <Badge tone="warn">{one.malformed ? 'Malformed' : 'Refused'}</Badge>
                ) : (
                  failed.some(({ id }) => id === itemOf(one)) && <Badge tone="bad">Failed item</Badge>
                )}
              </span>
            </button>
          ))}
        </nav>
      </div>
      <section class="card desk-card" aria-label="Detail">
        {rollout.fault && <Notice tone="warn">{`Masked, so it counts for nothing: ${rollout.fault}`}</Notice>}
        {typeof shown !== 'number' ? (
          <>
            <h2 class="clip">{titleOf(shown)}</h2>
            <Why check={shown} rollout={rollout} answers={answers} onStep={show} />
          </>
        ) : (
          <>
            <div class="row wrap" data-repeats>
              <h2 class="grow">{step ? `Call ${at + 1} of ${steps.length}: ${step.tool}` : 'The brief'}</h2>
              <Button keys="←" disabled={at < 0} onClick={back}>
                Back
              </Button>
              <Button keys="→" disabled={at === steps.length - 1} onClick={on}>
                Next call
              </Button>
            </div>
            {step ? <StepView step={step} /> : <p class="rollout-prose">{rollout.brief}</p>}
            {at === steps.length - 1 && (
              <p class="rollout-prose muted">
                {[rollout.final_text, ENDINGS[rollout.ending]].filter(Boolean).join('\n')}
              </p>
            )}
          </>
        )}
      </section>
    </DeskContext.Provider>
  );
}

function StepView({ step }: { step: Step }): JSX.Element {
  return (
    <>
      {step.reasoning && <p class="rollout-prose muted">{step.reasoning}</p>}
      {step.text && <p class="rollout-prose">{step.text}</p>}
      <h3>Arguments</h3>
      <pre class="desk-write">{step.malformed ? String(step.arguments) : JSON.stringify(step.arguments)}</pre>
      <h3>Result</h3>
      {step.error === undefined ? (
        <DeskContext.Provider value={AS_SENT}>
          <div class="rollout-result">
            <Value value={step.result} />
          </div>
        </DeskContext.Provider>
      ) : (
        <Notice tone="warn">{step.error}</Notice>
      )}
    </>
  );
}

function Why(props: {
  check: CheckResult;
  rollout: RolloutDetail['rollout'];
  answers: RolloutDetail['answers'];
  onStep(at: number): void;
}): JSX.Element {
  const { check, rollout, answers, onStep } = props;
  const queued = new Set<unknown>(rollout.checks.map(({ id }) => id));
  // A job's checks are on rows, and its calls write whole files.
  const isJob = answers?.items.every(({ id }) => !queued.has(id));
  const isAbout = (step: Step): boolean =>
    isJob
      ? Boolean(itemOf(step))
      : check.id === 'scope'
        ? Boolean(itemOf(step)) && !queued.has(itemOf(step))
        : itemOf(step) === check.id;
  const resultOf = ({ result }: Step): Record<string, unknown> => (isRecord(result) ? result : {});
  const undone = new Set(rollout.steps.flatMap((step) => resultOf(step).undone ?? []));
  const own = [...rollout.steps.entries()].filter(([, step]) => isAbout(step));
  const standing = own.flatMap(([, step]) =>
    resultOf(step).write && !undone.has(resultOf(step).write ?? '') && isRecord(step.arguments)
      ? [{ tool: step.tool, arguments: step.arguments }]
      : [],
  );
  return (
    <>
      <Notice tone={check.status === 'right' ? 'good' : 'bad'}>
        {check.status === 'right' ? 'It passed.' : explained(check.reason)}{' '}
        {check.status === 'missing' && ENDINGS[rollout.ending]}
      </Notice>
      <Value value={answers?.items.find(({ id }) => id === check.id)?.facts ?? {}} />
      {answers && !isJob && check.status === 'wrong' && check.id !== 'scope' && (
        <Differences given={standing} expected={callsFor(check.id, answers.solution)} />
      )}
      <div class="rollout-answers">
        <div class="desk-answer">
          <h3>The agent's answer</h3>
          <Answer calls={standing} />
          <div class="row wrap small">
            {own.map(([at]) => (
              <button
                type="button"
                key={at}
                class="desk-link"
                onClick={() => onStep(at)}
              >{`Call ${at + 1}`}</button>
            ))}
          </div>
        </div>
        {check.id !== 'scope' && (
          <div class="desk-answer">
            <h3>The key's answer</h3>
            {answers ? (
              <Answer calls={isJob ? answers.solution : callsFor(check.id, answers.solution)} />
            ) : (
              <p class="muted">This eval played another pack than the latest, so its key is not here.</p>
            )}
          </div>
        )}
      </div>
    </>
  );
}
