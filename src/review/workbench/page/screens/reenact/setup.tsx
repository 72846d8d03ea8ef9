import type { JSX } from 'preact';
import type { DeskRef } from '../../../routes/desk/desk-ref.js';
import type { Morning, ReenactList } from '../../../routes/reenact/index.js';
import { useGet } from '../../api.js';
import { useKept } from '../../drafts.js';
import { Button, Card, Field } from '../../ui.js';
import { plural } from '../desk/words.js';

export type OpenDeskRef = Extract<DeskRef, { date: string }>;

export function Setup({
  list,
  onStart,
}: {
  list: ReenactList;
  onStart(desk: OpenDeskRef): void;
}): JSX.Element {
  const blank: OpenDeskRef = { date: list.cut ?? list.to ?? '', brief: '', tools: [] };
  const [desk, update] = useKept('new re-enactment', blank);
  const setDesk = (next: OpenDeskRef): void => update(() => next);
  const morning = useGet<Morning>(desk.date ? 'reenact/morning' : undefined, { date: desk.date });
  const { data, error } = morning;
  const half =
    data?.split === 'train'
      ? 'The task goes to the training half.'
      : `The task is held out, so work only on what began${list.cut ? ` on or after ${list.cut}` : ' in that half'}.`;
  const lacks = !data?.documents
    ? 'Pick a day on which there were documents.'
    : !desk.brief.trim()
      ? 'Write the brief.'
      : desk.tools.length === 0 && !desk.workbook && 'Tick a kind of work, or pick a workbook.';
  const start = (event: Event): void => {
    event.preventDefault();
    if (lacks) return;
    setDesk(blank);
    onStart(desk);
  };
  return (
    <Card title="New re-enactment">
      <form class="stack" onSubmit={start}>
        <Field
          label="Day"
          hint={
            error ??
            (data
              ? `${plural(data.documents, 'document')} had arrived by that morning. ${half}`
              : 'The desk shows what had arrived by that morning.')
          }
        >
          <input
            type="date"
            min={list.from}
            value={desk.date}
            onInput={(event) => setDesk({ ...desk, date: event.currentTarget.value, workbook: undefined })}
          />
        </Field>
        <Field
          label="Brief"
          hint="What you would tell a new colleague: the goal and any house rules, not the answers. Real names in it are replaced."
        >
          <textarea
            rows={4}
            maxLength={8000}
            value={desk.brief}
            onInput={(event) => setDesk({ ...desk, brief: event.currentTarget.value })}
          />
        </Field>
        <fieldset class="reenact-kinds">
          <legend>Kinds of work</legend>
          {list.kinds.map(({ title, tools }) => {
            const others = desk.tools.filter((tool) => !tools.some((own) => own === tool));
            return (
              <label key={title} class="row">
                <input
                  type="checkbox"
                  checked={others.length < desk.tools.length}
                  onChange={(event) =>
                    setDesk({ ...desk, tools: event.currentTarget.checked ? [...others, ...tools] : others })
                  }
                />
                {title}
              </label>
            );
          })}
        </fieldset>
        <Field label="Workbook to change">
          <select
            value={desk.workbook ?? ''}
            onChange={(event) => setDesk({ ...desk, workbook: event.currentTarget.value || undefined })}
          >
            <option value="">None</option>
            {data?.workbooks.map(({ id, path }) => (
              <option key={id} value={id}>
                {path}
              </option>
            ))}
          </select>
        </Field>
        <div class="row">
          <Button type="submit" kind="primary" disabled={Boolean(lacks)}>
            Sit down at the desk
          </Button>
          <span class="muted small">{lacks}</span>
        </div>
      </form>
    </Card>
  );
}
