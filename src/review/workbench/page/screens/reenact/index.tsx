import type { JSX } from 'preact';
import type { ReenactList, Result } from '../../../routes/reenact/index.js';
import { del, useGet } from '../../api.js';
import { useKept } from '../../drafts.js';
import { href } from '../../navigation.js';
import type { Screen } from '../../screen.js';
import { refreshStatus } from '../../status.js';
import { Badge, Card, Loaded, Page } from '../../ui.js';
import { NO_PROGRESS } from '../desk/state.js';
import { sentence } from '../desk/words.js';
import { DeleteButton } from './delete.js';
import { type Draft, Record } from './record.js';
import { type OpenDeskRef, Setup } from './setup.js';

function Reenact(): JSX.Element {
  const [draft, setDraft] = useKept<Draft | undefined>('re-enactment draft', undefined);
  return draft ? (
    <Record
      draft={draft}
      onEdit={(change) => setDraft((last) => last && change(last))}
      onEnd={() => setDraft(() => undefined)}
    />
  ) : (
    <Start onStart={(desk) => setDraft(() => ({ ...NO_PROGRESS, desk, brief: desk.brief, ignored: [] }))} />
  );
}

function Start({ onStart }: { onStart(desk: OpenDeskRef): void }): JSX.Element {
  const list = useGet<ReenactList>('reenact');
  const remove = async (id: string): Promise<void> => {
    await del(`reenact/recordings/${id}`);
    list.reload();
    await refreshStatus();
  };
  return (
    <Page
      title="Re-enact"
      lead="Pick a day, write a brief and do the work at that day's desk. What you change becomes a task."
    >
      <Loaded of={list}>
        {(data) => (
          <div class="reenact">
            <Setup list={data} onStart={onStart} />
            <Card title="Recorded">
              {data.recordings.length + data.folders.length === 0 && (
                <p class="muted">Nothing yet. A recording is in every later batch.</p>
              )}
              {data.recordings.map(({ id, date, brief, by, outcome }) => (
                <article key={id} class="row">
                  <div class="grow">
                    <div class="clip">{brief}</div>
                    <div class="muted small">{`${date} · ${by.name}${by.kind === 'model' ? ', model-labelled' : ''}`}</div>
                    <Became outcome={outcome} />
                  </div>
                  <DeleteButton
                    label="Delete"
                    question="Delete this recording?"
                    onConfirm={() => remove(id)}
                  />
                </article>
              ))}
              {data.folders.map((outcome) => (
                <article key={outcome.id}>
                  <div class="clip">{`Folder ${outcome.folder}`}</div>
                  <Became outcome={outcome} />
                </article>
              ))}
            </Card>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function Became({ outcome }: { outcome?: Result }): JSX.Element {
  if (!outcome) return <Badge tone="info">Waiting for a rebuild</Badge>;
  const { task, reason, ungraded, isRejected } = outcome;
  if (isRejected)
    return (
      <div class="small">
        <Badge tone="bad">Rejected</Badge> <a href={href('signoff')}>Take that back under Sign off</a>
      </div>
    );
  return (
    <div class="small">
      <Badge tone={task ? 'good' : 'warn'}>{task ? 'Proven' : 'Set aside'}</Badge>{' '}
      {task && <a href={href('desk', task)}>Play it</a>}{' '}
      {reason && sentence(task ? `a part was set aside: ${reason}` : reason)}
      {ungraded.length > 0 && (
        <div class="muted desk-words">{`No check covers ${ungraded.slice(0, 20).join('; ')}.`}</div>
      )}
    </div>
  );
}

export const reenactScreen: Screen = {
  id: 'reenact',
  title: 'Re-enact',
  View: Reenact,
  css: `
.reenact { display: grid; grid-template-columns: minmax(0, 6fr) minmax(0, 5fr); gap: 12px; align-items: start; }
.reenact article { padding-top: 10px; border-top: 1px solid var(--line); }
.reenact input[type="date"] { justify-self: start; }
.reenact-kinds { display: grid; grid-template-columns: 1fr 1fr; gap: 2px 12px; margin: 0; padding: 0; border: 0; }
.reenact-kinds legend { padding: 0 0 3px; font-size: 13px; font-weight: 600; }
.reenact-hint { padding: 6px 0; font-size: 13px; }
.reenact-changes { display: grid; grid-template-columns: repeat(auto-fill, minmax(330px, 1fr)); gap: 12px; align-items: start; }
`,
};
