import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../../model/errors.js';
import { post } from './api.js';
import { refreshStatus, reviewerQuestion, useStatus } from './status.js';
import { Button, Dialog, Field, Notice } from './ui.js';

export function ReviewerDialog({ onAnswer }: { onAnswer: (answered: boolean) => void }): JSX.Element {
  const [draft, setDraft] = useState(useStatus().reviewer ?? { name: '', role: '', kind: 'person' });
  const [error, setError] = useState<string>();
  const edit = (field: string) => (event: { currentTarget: { value: string } }) =>
    setDraft({ ...draft, [field]: event.currentTarget.value });
  const close = (answered: boolean): void => {
    reviewerQuestion.set(undefined);
    onAnswer(answered);
  };
  const save = (event: Event): void => {
    event.preventDefault();
    post('reviewer', draft)
      .then(refreshStatus)
      .then(
        () => close(true),
        (failure) => setError(messageOf(failure)),
      );
  };
  return (
    <Dialog title="Who is reviewing?" onClose={() => close(false)}>
      <form class="stack" onSubmit={save}>
        <Field label="Name" hint="Kept with each decision. It stays on this machine.">
          <input required maxLength={120} value={draft.name} onInput={edit('name')} />
        </Field>
        <Field label="Role" hint="The lab sees this: bookkeeper, say, or data protection officer.">
          <input required maxLength={120} value={draft.role} onInput={edit('role')} />
        </Field>
        <Field label="Reviewed by" hint="A model's review is reported as model-labelled.">
          <select value={draft.kind} onChange={edit('kind')}>
            <option value="person">A person</option>
            <option value="model">A model</option>
          </select>
        </Field>
        {error && <Notice tone="bad">{error}</Notice>}
        <div class="row">
          <Button kind="primary" type="submit">
            Save
          </Button>
          <Button onClick={() => close(false)}>Cancel</Button>
        </div>
      </form>
    </Dialog>
  );
}
