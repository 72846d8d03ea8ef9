import type { JSX } from 'preact';
import type { Rehearsal } from '../../../routes/reenact/rehearsal.js';
import { post } from '../../api.js';
import { refreshStatus } from '../../status.js';
import { attempt, toast } from '../../toast.js';
import { Button, Card, Field, Loaded, Notice, Page } from '../../ui.js';
import { DeskContext, useLabeller, usePost } from '../desk/state.js';
import { Answer, Named } from '../desk/values.js';
import { isId, plural, sentence } from '../desk/words.js';
import type { Props } from './record.js';

export function Confirm({ draft, onEdit, onEnd, onBack }: Props & { onBack(): void }): JSX.Element {
  const { desk, log, brief, ignored } = draft;
  const rehearsal = usePost<Rehearsal>('reenact/rehearsal', { desk, log, ignored });
  const labelOf = useLabeller(desk);
  const setBrief = (typed: string): void => onEdit((last) => ({ ...last, brief: typed }));
  const setIgnored = (ids: string[]): void => onEdit((last) => ({ ...last, ignored: ids }));
  const save = async (): Promise<void> => {
    await post('reenact/recordings', { desk: { ...desk, brief }, log, ignored });
    toast('Saved. It joins the pack at the next rebuild.');
    onEnd();
    await refreshStatus();
  };
  const actions = (
    <>
      <Button onClick={onBack}>Back to the desk</Button>
      <Button
        kind="primary"
        disabled={!brief.trim() || !rehearsal.fresh || !rehearsal.data?.proof.passed}
        onClick={() => attempt(save)}
      >
        Save as a task
      </Button>
    </>
  );
  return (
    <DeskContext.Provider value={{ labelOf, selection: {} }}>
      <Page
        title="Which changes matter?"
        lead="Each ticked change becomes a check that an agent must pass. Memos and notes are never graded."
        actions={actions}
      >
        <Loaded of={rehearsal}>
          {({ changes, proof }) => (
            <>
              {proof.passed ? (
                <Notice tone="good">
                  <b>It passes the proof. </b>
                  {`With ${plural(proof.items, 'item')} in its queue, your work scores 1 and doing nothing scores 0. All ${proof.trials} trials came out as they must.`}
                </Notice>
              ) : (
                <Notice tone="bad">
                  <b>This makes no task yet. </b>
                  {sentence(proof.reason)}
                </Notice>
              )}
              <Field
                label="Brief"
                hint="Could a colleague get every ticked change right from this and the documents alone?"
              >
                <textarea
                  rows={2}
                  maxLength={8000}
                  value={brief}
                  onInput={(event) => setBrief(event.currentTarget.value)}
                />
              </Field>
              <div class="reenact-changes">
                {changes.map(({ id, item, calls, problem }) => (
                  <Card key={id}>
                    <label class="row">
                      <input
                        type="checkbox"
                        disabled={problem !== undefined}
                        checked={!problem && !ignored.includes(id)}
                        onChange={(event) =>
                          setIgnored(
                            event.currentTarget.checked
                              ? ignored.filter((other) => other !== id)
                              : [...ignored, id],
                          )
                        }
                      />
                      <b class="clip">
                        <Named id={isId(item) ? item : (draft.desk.workbook ?? item)} />
                      </b>
                    </label>
                    {problem && <Notice tone="warn">{`It is left out: ${problem}.`}</Notice>}
                    <Answer calls={calls} />
                  </Card>
                ))}
              </div>
            </>
          )}
        </Loaded>
      </Page>
    </DeskContext.Provider>
  );
}
