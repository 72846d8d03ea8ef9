import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { attempt } from '../../toast.js';
import { Button, Dialog } from '../../ui.js';

export function DeleteButton(props: {
  label: string;
  question: string;
  onConfirm(): Promise<void>;
}): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button kind="danger" onClick={() => setAsking(true)}>
        {props.label}
      </Button>
      {isAsking && (
        <Dialog title={props.question} onClose={() => setAsking(false)}>
          <p>The brief and the recorded work cannot be brought back.</p>
          <div class="row">
            <span class="grow" />
            <Button onClick={() => setAsking(false)}>Keep it</Button>
            <Button kind="danger" onClick={() => attempt(props.onConfirm)}>
              {props.label}
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
