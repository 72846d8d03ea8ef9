import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { useKeys } from './keys.js';
import { href, usePath } from './navigation.js';
import { ReviewerDialog } from './reviewer-dialog.js';
import { SCREENS } from './screens/index.js';
import { askReviewer, reviewerQuestion, startRebuild, useStatus } from './status.js';
import { attempt, Toast } from './toast.js';
import { Button, Notice } from './ui.js';

function RebuildControl(): JSX.Element {
  const { rebuild, pending } = useStatus();
  const start = (): unknown => attempt(startRebuild);
  useKeys({ R: start });
  if (rebuild.state === 'running') {
    const { stage, done, total } = rebuild.progress;
    return (
      <div class="rebuild" data-state="running">
        <b>Rebuilding</b>
        {total ? <progress value={done} max={total} /> : <progress key="unknown" />}
        <span class="small muted">{stage}</span>
      </div>
    );
  }
  return (
    <div class="rebuild" data-state={rebuild.state}>
      <span class="small muted">
        {pending === 0
          ? 'No decision is waiting.'
          : `${pending === 1 ? '1 decision is' : `${pending} decisions are`} not in the pack yet.`}
      </span>
      <Button
        kind={pending > 0 ? 'primary' : undefined}
        keys="⇧R"
        aria-keyshortcuts="Shift+R"
        onClick={start}
      >
        Rebuild
      </Button>
    </div>
  );
}

export function Shell(): JSX.Element {
  const [id, ...path] = usePath();
  const screen = SCREENS.find((candidate) => candidate.id === id) ?? SCREENS[0];
  const { reviewer, batch, rebuild } = useStatus();
  const onAnswer = reviewerQuestion.use();
  useEffect(() => {
    document.title = `${screen?.title ?? 'Workbench'} · Deskwork`;
  }, [screen]);
  return (
    <div class="shell">
      <aside class="sidebar">
        <div class="brand">
          Deskwork <span class="small muted">Batch {batch}</span>
        </div>
        <nav class="grow" aria-label="Screens">
          {SCREENS.map((each) => (
            <a key={each.id} href={href(each.id)} aria-current={each === screen ? 'page' : undefined}>
              {each.title}
            </a>
          ))}
        </nav>
        <RebuildControl />
        <button type="button" class="reviewer" title="Who is reviewing" onClick={askReviewer}>
          <b>{reviewer?.name ?? 'Who is reviewing?'}</b>
          <span class="small muted">
            {reviewer ? `${reviewer.role}${reviewer.kind === 'model' ? ' (a model)' : ''}` : 'Nobody yet'}
          </span>
        </button>
      </aside>
      <main>
        {rebuild.state === 'failed' && <Notice tone="bad">The rebuild failed. {rebuild.error}</Notice>}
        {rebuild.state === 'done' &&
          rebuild.warnings.map((warning) => (
            <Notice key={warning} tone="warn">
              {warning}
            </Notice>
          ))}
        {screen && <screen.View key={screen.id} path={path} />}
      </main>
      {onAnswer && <ReviewerDialog onAnswer={onAnswer} />}
      <Toast />
    </div>
  );
}
