import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { post } from '../../api.js';
import { needReviewer, refreshStatus } from '../../status.js';
import { attempt, toast } from '../../toast.js';
import { Button, Dialog, Field } from '../../ui.js';

export function RejectButton({ task, onDone }: { task: string; onDone(): void }): JSX.Element {
  const [note, setNote] = useState<string>();
  const reject = async (): Promise<void> => {
    await post('signoff/rejections', { task, note });
    setNote(undefined);
    toast('Rejected. It leaves the pack at the next rebuild.');
    onDone();
    await refreshStatus();
  };
  return (
    <>
      <Button kind="danger" onClick={async () => (await needReviewer()) && setNote('')}>
        Reject task
      </Button>
      {note !== undefined && (
        <Dialog title="Reject this task" onClose={() => setNote(undefined)}>
          <p>
            It leaves the pack at the next rebuild, and its items stay out of later batches. You can take this
            back under Sign off.
          </p>
          <Field
            label="What is wrong with it?"
            hint="For you and your colleagues. The lab sees only how many were rejected."
          >
            <textarea
              rows={3}
              maxLength={2000}
              value={note}
              onInput={(event) => setNote(event.currentTarget.value)}
            />
          </Field>
          <div class="row">
            <span class="grow" />
            <Button onClick={() => setNote(undefined)}>Cancel</Button>
            <Button kind="danger" onClick={() => attempt(reject)}>
              Reject
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
